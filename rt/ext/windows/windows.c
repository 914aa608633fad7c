// rt/ext/windows/windows.c: the builtins that PHP has only on Windows.
#include "rt/ext/api.h"
#include "rt/ext/standard/stream/stream.h"
#include "rt/platform/windows_only.h"
#include "windows_stubs.h"

#define VERSION(name, field) \
    Value compute_PHP_WINDOWS_VERSION_##name(void) { return value_int(windows_version().field); }
VERSION(MAJOR, major)
VERSION(MINOR, minor)
VERSION(BUILD, build)
VERSION(PLATFORM, platform)
VERSION(SP_MAJOR, service_pack_major)
VERSION(SP_MINOR, service_pack_minor)
VERSION(SUITEMASK, suites)
VERSION(PRODUCTTYPE, product_type)

// The program's own is always UTF-8.
int64_t php_sapi_windows_cp_get(String *kind) {
    enum { UTF8_CODE_PAGE = 65001 };
    bool is_for_console = string_is_caseless(kind, "oem");
    return is_for_console || string_is_caseless(kind, "ansi") ? windows_code_page(is_for_console) : UTF8_CODE_PAGE;
}

bool php_sapi_windows_cp_is_utf8(void) { return true; }

bool php_sapi_windows_vt100_support(Value handle, Value enable) {
    Stream *stream = resource_argument(handle, 1, &stream_resource);
    int descriptor = stream ? stream_descriptor(stream, DESCRIPTOR_FOR_IO, true) : -1;
    return enable.tag == TAG_NULL ? windows_console_has_escapes(descriptor)
                                  : windows_console_set_escapes(descriptor, enable.tag == TAG_TRUE);
}
