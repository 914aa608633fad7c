<?php

function sprintf(string $format, mixed ...$values): string {}
function printf(string $format, mixed ...$values): int {}
function vprintf(string $format, array $values): int {}
function vsprintf(string $format, array $values): string {}
