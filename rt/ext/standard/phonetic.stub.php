<?php

#[Pure] function soundex(string $string): string {}
function metaphone(string $string, int $max_phonemes = 0): string {}
