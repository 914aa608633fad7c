<?php

function print_r(mixed $value, bool $return = false): string|true {}
function var_export(mixed $value, bool $return = false): ?string {}
