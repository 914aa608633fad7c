--TEST--
"continue" targeting switch is equivalent to "break"
--FILE--
<?php
switch (1) { case 1: continue; }
--EXPECTF--
Warning: "continue" targeting switch is equivalent to "break" in %s on line 2
