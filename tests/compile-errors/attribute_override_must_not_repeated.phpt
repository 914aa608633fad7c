--TEST--
Attribute "Override" must not be repeated
--INI--
fatal_error_backtraces=0
--FILE--
<?php
#[DelayedTargetValidation, Override, Override] class A {}
--EXPECTF--
Fatal error: Attribute "Override" must not be repeated in %s on line 2
