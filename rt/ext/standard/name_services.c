#include "rt/ext/standard/name_services.h"

#include <nss.h>

#include "rt/core/values/value.h"

void name_services_prepare(void) {
    static const char *const in_files[] = {"passwd", "group", "initgroups", "services", "protocols"};
    static bool is_prepared;
    if (is_prepared) return;
    is_prepared = true;
    for (size_t i = 0; i < LENGTH_OF(in_files); i++) __nss_configure_lookup(in_files[i], "files");
    __nss_configure_lookup("hosts", "files dns");
}
