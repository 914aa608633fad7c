--TEST--
Switch statements may only contain one default clause
--INI--
fatal_error_backtraces=0
--FILE--
<?php
switch (1) { default: default: }
--EXPECTF--
Fatal error: Switch statements may only contain one default clause in %s on line 2
