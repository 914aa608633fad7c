--TEST--
Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead
--FILE--
<?php
switch (1) { case 1; default; }
--EXPECTF--
Deprecated: Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead in %s on line 2

Deprecated: Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead in %s on line 2
