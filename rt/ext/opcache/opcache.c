// rt/ext/opcache/opcache.c: tusk has no cache of opcodes, so these answer as PHP's do while its cache is off.
#include "opcache_stubs.h"
#include "rt/ext/api.h"

bool php_opcache_reset(void) { return false; }
Value php_opcache_get_status(UNUSED bool include_scripts) { return VALUE_FALSE; }
bool php_opcache_invalidate(UNUSED String *filename, UNUSED bool force) { return false; }
void php_opcache_jit_blacklist(UNUSED Object *closure) {}
bool php_opcache_is_script_cached(UNUSED String *filename) { return false; }
bool php_opcache_is_script_cached_in_file_cache(UNUSED String *filename) { return false; }

bool php_opcache_compile_file(UNUSED String *filename) {
    raise_notice("Zend OPcache has not been properly started, can't compile file");
    return false;
}

Value php_opcache_get_configuration(void) {
    Array *directives = array_new_hashed(0), *version = array_new_hashed(0), *configuration = array_new_hashed(0);
    array_set_c(directives, "opcache.enable", VALUE_FALSE);
    array_set_c(directives, "opcache.enable_cli", VALUE_FALSE);
    array_set_c(version, "version", value_retain(constant_PHP_VERSION.value));
    array_set_c(version, "opcache_product_name", value_from_c("Zend OPcache"));
    array_set_c(configuration, "directives", value_array(directives));
    array_set_c(configuration, "version", value_array(version));
    array_set_c(configuration, "blacklist", value_array(array_new(0)));
    return value_array(configuration);
}
