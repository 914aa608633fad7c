--TEST--
mb_output_handler() heeds a Content-Type that the command line never sends
--FILE--
<?php
mb_http_output('ISO-8859-1');
header('Content-Type: image/png');
ob_start();
ob_start('mb_output_handler');
echo "é";
ob_end_flush();
echo bin2hex(ob_get_clean()), "\n";
--EXPECT--
c3a9
