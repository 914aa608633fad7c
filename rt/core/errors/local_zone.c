#include "rt/core/errors/local_zone.h"

// Not in the header, which would make the definition weak too. On Windows the linker might then not choose it.
#pragma weak default_zone_offset

ZoneOffset local_zone_at(int64_t timestamp) {
    return default_zone_offset ? default_zone_offset(timestamp) : (ZoneOffset){.zone_name = "UTC"};
}
