<?php

#[OpensUrl] function get_meta_tags(#[Path] string $filename, bool $use_include_path = false): array|false {}
function output_reset_rewrite_vars(): bool {}
function output_add_rewrite_var(string $name, string $value): bool {}
