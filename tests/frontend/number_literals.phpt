--TEST--
Integers in every base, and those that overflow to floats
--FILE--
<?php
var_dump(1_000, 0x1F, 0b101, 017, 0o17, 1e3, .5, 1., 9223372036854775807, 9223372036854775808, 0xFFFFFFFFFFFFFFFF);
--EXPECT--
int(1000)
int(31)
int(5)
int(15)
int(15)
float(1000)
float(0.5)
float(1)
int(9223372036854775807)
float(9.223372036854776E+18)
float(1.8446744073709552E+19)
