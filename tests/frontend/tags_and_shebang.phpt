--TEST--
A shebang line is skipped but counted, and a close tag takes one newline
--FILE--
#!/usr/bin/env php
a <?= __LINE__, "b" ?>
c
<?php // comment ?>
d <?php __halt_compiler(); never parsed (
--EXPECT--
a 2bc
d
