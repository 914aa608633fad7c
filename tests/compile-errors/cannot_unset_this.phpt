--TEST--
Cannot unset $this
--INI--
fatal_error_backtraces=0
--FILE--
<?php
unset($this);
--EXPECTF--
Fatal error: Cannot unset $this in %s on line 2
