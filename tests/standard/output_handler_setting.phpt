--TEST--
output_handler takes the place of output_buffering, and rules out compression
--INI--
output_buffering=100
output_handler=ob_iconv_handler
--FILE--
<?php
echo json_encode(ob_get_status(true)), "\n";
ob_end_flush();
ini_set('fatal_error_backtraces', '0');
ini_set('zlib.output_compression', '1');
echo "not reached\n";
--EXPECT--
[{"name":"ob_iconv_handler","type":0,"flags":112,"level":0,"chunk_size":0,"buffer_size":16384,"buffer_used":0}]

Fatal error: ini_set(): Cannot use both zlib.output_compression and output_handler together!! in Unknown on line 0
