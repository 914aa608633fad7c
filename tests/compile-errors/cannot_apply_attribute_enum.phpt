--TEST--
Cannot apply #[\Attribute] to enum A
--INI--
fatal_error_backtraces=0
--FILE--
<?php
#[Attribute] enum A {}
--EXPECTF--
Fatal error: Cannot apply #[\Attribute] to enum A in %s on line 2
