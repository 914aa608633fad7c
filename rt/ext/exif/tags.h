// rt/ext/exif/tags.h: the names that PHP gives to tags, and the makers whose notes it reads.
#pragma once

#include "base/memory.h"
#include "rt/ext/api.h"

typedef struct TagName {
    uint16_t number;
    const char *name;
} TagName;

typedef struct TagTable {
    const TagName *names;  // sorted by number
    size_t count;
} TagTable;

extern const TagTable exif_main_tags, exif_gps_tags, exif_interop_tags;

// NULL if it has none.
const char *exif_tag_name(const TagTable *table, int64_t number);

typedef enum ByteOrder { ORDER_UNKNOWN, ORDER_INTEL, ORDER_MOTOROLA } ByteOrder;

typedef struct Maker {
    const char *make;
    TagTable tags;
    const char *signature;  // which starts the note; as in PHP, it counts only as far as a NUL
    size_t signature_size, header_size;
    ByteOrder order;       // unknown for that of the file
    bool has_own_offsets;  // they count from the start of the note
} Maker;

// NULL if the note is of no kind that is known.
const Maker *exif_maker(const String *make, const String *note);
