--TEST--
Cannot apply #[\AllowDynamicProperties] to trait A
--INI--
fatal_error_backtraces=0
--FILE--
<?php
#[AllowDynamicProperties] trait A {}
--EXPECTF--
Fatal error: Cannot apply #[\AllowDynamicProperties] to trait A in %s on line 2
