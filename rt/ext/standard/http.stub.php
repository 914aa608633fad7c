<?php

function http_get_last_response_headers(): ?array {}
function http_clear_last_response_headers(): void {}
#[OpensUrl] function get_headers(#[Path] string $url, bool $associative = false, $context = null): array|false {}
