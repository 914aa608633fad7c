--TEST--
Cannot re-assign $this
--INI--
fatal_error_backtraces=0
--FILE--
<?php
foreach ($a as $this);
--EXPECTF--
Fatal error: Cannot re-assign $this in %s on line 2
