--TEST--
Running out of memory inside an output handler is a fatal error
--INI--
memory_limit=16M
fatal_error_backtraces=0
--FILE--
<?php
ob_start(fn($text) => str_repeat($text, 1 << 28));
echo 'lost';
?>
--EXPECTF--
Fatal error: str_repeat(): Cannot use output buffering in output buffering display handlers in %s on line 2
