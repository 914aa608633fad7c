// rt/ext/fileinfo/database.c: unpacks the built-in database on first use.
#include "rt/ext/fileinfo/database.h"

#include <stdlib.h>
#include <zlib.h>

#include "rt/ext/api.h"

// libmagic puts a foreign byte order right in place, each time that it is given the bytes. So it is given them once.
magic_t fileinfo_builtin_database(void) {
    static PER_PROCESS_ZEROED magic_t loaded;
    if (loaded) return loaded;

    uLongf unpacked_size = fileinfo_database_size;
    size_t size = fileinfo_database_size;
    void *bytes = malloc(size);
    magic_t magic = magic_open(MAGIC_NONE);
    if (!bytes || !magic || uncompress(bytes, &unpacked_size, fileinfo_packed, fileinfo_packed_size) != Z_OK ||
        magic_load_buffers(magic, &bytes, &size, 1)) {
        magic_close(magic);
        free(bytes);
        fatal_error("Cannot load the built-in magic database");
    }
    loaded = magic;
    return loaded;
}
