--TEST--
Arrow functions on the right hand side of |> must be parenthesized
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a |> fn($x) => $x;
--EXPECTF--
Fatal error: Arrow functions on the right hand side of |> must be parenthesized in %s on line 2
