--TEST--
ob_iconv_handler converts, and it and ob_gzhandler refuse to work inside their rivals
--INI--
output_encoding=ISO-8859-1
--FILE--
<?php
ob_start();
ob_start();
ob_start('ob_iconv_handler');
$status = ob_get_status();
echo 'é';
ob_end_flush();
ob_start('mb_output_handler');
echo 'ü';
ob_end_flush();
echo bin2hex(ob_get_clean()), ' ', json_encode($status), "\n";
foreach (['ob_iconv_handler', 'ob_gzhandler', 'mb_output_handler'] as $outer) {
    foreach (['ob_iconv_handler', 'ob_gzhandler'] as $inner) {
        ob_start($outer);
        ob_start($inner);
        echo json_encode(ob_list_handlers()), "\n";
        while (ob_get_level() > 1) ob_end_flush();
    }
}
--EXPECTF--
e9fc {"name":"ob_iconv_handler","type":0,"flags":112,"level":2,"chunk_size":0,"buffer_size":16384,"buffer_used":0}

Warning: ob_start(): Output handler 'ob_iconv_handler' cannot be used twice in %s on line 15

Notice: ob_start(): Failed to create buffer in %s on line 15
["default output handler","ob_iconv_handler"]
["default output handler","ob_iconv_handler","ob_gzhandler"]
["default output handler","ob_gzhandler","ob_iconv_handler"]

Warning: ob_start(): Output handler 'ob_gzhandler' cannot be used twice in %s on line 15

Notice: ob_start(): Failed to create buffer in %s on line 15
["default output handler","ob_gzhandler"]

Warning: ob_start(): Output handler 'ob_iconv_handler' conflicts with 'mb_output_handler' in %s on line 15

Notice: ob_start(): Failed to create buffer in %s on line 15
["default output handler","mb_output_handler"]

Warning: ob_start(): Output handler 'ob_gzhandler' conflicts with 'mb_output_handler' in %s on line 15

Notice: ob_start(): Failed to create buffer in %s on line 15
["default output handler","mb_output_handler"]
