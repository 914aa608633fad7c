<?php

function pack(string $format, mixed ...$values): string {}
function unpack(string $format, string $string, int $offset = 0): array|false {}
