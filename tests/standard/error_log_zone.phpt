--TEST--
The error log's times are in the default zone
--FILE--
<?php
date_default_timezone_set('Asia/Kolkata');
ini_set('error_log', $file = tempnam(sys_get_temp_dir(), 'log'));
error_log('noted');
preg_match('/\[(.*) (.*)\]/', file_get_contents($file), $stamp);
var_dump($stamp[2], abs(strtotime($stamp[1]) - time()) < 600);
unlink($file);
--EXPECT--
string(12) "Asia/Kolkata"
bool(true)
