--TEST--
readline keeps a history, and its variables
--FILE--
<?php
foreach (['one two', 'é', 'one two'] as $line) readline_add_history($line);
$file = tempnam(sys_get_temp_dir(), 'history');
var_dump(readline_write_history($file), readline_clear_history(), readline_list_history(), readline_read_history($file));
echo json_encode(readline_list_history()), "\n";
unlink($file);
var_dump(readline_read_history($file), readline_write_history("$file/inside"), readline_callback_handler_remove());
readline_info('readline_name', 'mine');
readline_info('line_buffer', 'typed');
var_dump(readline_info('READLINE_NAME'), readline_info('line_buffer'), readline_info('unknown'));
--EXPECT--
bool(true)
bool(true)
array(0) {
}
bool(true)
["one two","\u00e9","one two"]
bool(false)
bool(false)
bool(false)
string(4) "mine"
string(5) "typed"
NULL
