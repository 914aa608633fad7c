--TEST--
OPcache is there, and off
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message]\n"; });
var_dump(extension_loaded('Zend OPcache'), extension_loaded('opcache'), opcache_get_status(), opcache_reset());
var_dump(opcache_invalidate(__FILE__, true), opcache_is_script_cached(__FILE__), opcache_compile_file(__FILE__));
var_dump(opcache_is_script_cached_in_file_cache(__FILE__), opcache_jit_blacklist(fn() => 1));
var_dump(array_keys(opcache_get_configuration()), opcache_get_configuration()['directives']['opcache.enable_cli']);
--EXPECT--
bool(true)
bool(false)
bool(false)
bool(false)
[Zend OPcache has not been properly started, can't compile file]
bool(false)
bool(false)
bool(false)
bool(false)
NULL
array(3) {
  [0]=>
  string(10) "directives"
  [1]=>
  string(7) "version"
  [2]=>
  string(9) "blacklist"
}
bool(false)
