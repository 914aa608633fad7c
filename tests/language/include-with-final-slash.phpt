--TEST--
A file cannot be included as if it were a folder
--FILE--
<?php
if (isset($is_again)) return 'ran';
$is_again = true;
// Windows itself drops a final dot from a path.
foreach (['', '/', PHP_OS_FAMILY == 'Windows' ? '\\' : '/.', '//'] as $ending) var_dump(@include __FILE__ . $ending);
--EXPECT--
string(3) "ran"
bool(false)
bool(false)
bool(false)
