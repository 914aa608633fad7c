<?php
// INI text, in each of the three modes. Two bars stand for a new line.

function fuzz(string $input): void
{
    foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
        parse_ini_string(str_replace('||', "\n", $input), $mode !== INI_SCANNER_RAW, $mode);
    }
    ini_parse_quantity($input);
}
