--TEST--
A handler may use the class of the file whose compilation it is told about
--FILE--
<?php
set_error_handler(function ($level, $message) {
    var_dump(class_exists(strtok($message, ':'), false));
});
$path = tempnam(sys_get_temp_dir(), 'old');
file_put_contents($path, '<?php class InFile { function f(int $unused = null) {} }');
require $path;
unlink($path);
eval('class InEval { function f(int $unused = null) {} }');
--EXPECT--
bool(true)
bool(false)
