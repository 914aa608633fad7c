<?php

function shuffle(array &$array): true {}
function str_shuffle(string $string): string {}
function array_rand(array $array, int $num = 1): array|string|int {}
function uniqid(string $prefix = "", bool $more_entropy = false): string {}
