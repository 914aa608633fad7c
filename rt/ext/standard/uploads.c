#include "rt/ext/standard/uploads.h"

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/surroundings.h"
#include "standard_stubs.h"

static void remove_all(void *state) {
    Array **paths = state;
    ARRAY_FOR_EACH(entry, *paths ? *paths : &empty_array) disk_unlink(entry.key.string->bytes);
    array_release(*paths);
    *paths = NULL;
}

static StateKey uploads_key = {.size = sizeof(Array *), .finish = remove_all};

static Array **uploads(void) { return request_state(&uploads_key); }

void uploads_add(String *path) { table_set(uploads(), path, &uploads_key); }
void uploads_remove_all(void) { remove_all(uploads()); }

bool php_is_uploaded_file(String *filename) { return table_find(*uploads(), filename); }

// A temporary file is private, and what is moved gets the usual permissions.
static bool rename_upload(const String *from, const String *to) {
    enum { READ_AND_WRITE_FOR_ALL = 0666 };
    if (wrapper_scheme_length(to->bytes) || disk_rename(from->bytes, to->bytes) != 0) return false;
    uint32_t mask = platform_exchange_umask(MODE_ALL_BUT_OWNER);
    platform_exchange_umask(mask);
    String *real = disk_system_path(to->bytes, true);
    if (real) platform_set_permissions(real->bytes, READ_AND_WRITE_FOR_ALL & ~mask);
    string_release(real);
    return true;
}

static bool copy_upload(String *from, String *to) {
    String *basedir = ini_entries[INI_OPEN_BASEDIR].value;
    ini_entries[INI_OPEN_BASEDIR].value = NULL;  // which the temporary file need not lie in
    Stream *source = stream_open(from, "rb", OPEN_REPORTING_ERRORS, NULL);
    ini_entries[INI_OPEN_BASEDIR].value = basedir;
    Stream *target = source ? stream_open(to, "wb", OPEN_REPORTING_ERRORS, NULL) : NULL;
    bool is_copied = target && stream_copy(source, target, UNLIMITED) >= 0;
    stream_close(source);
    stream_close(target);
    if (is_copied) disk_unlink(from->bytes);
    return is_copied;
}

bool php_move_uploaded_file(String *from, String *to) {
    if (!php_is_uploaded_file(from) || (!wrapper_scheme_length(to->bytes) && !basedir_allows(to->bytes))) return false;
    bool is_moved = rename_upload(from, to) || copy_upload(from, to);
    stat_cache_clear();
    if (is_moved)
        array_remove(*uploads(), key_name(from));
    else
        builtin_warning("Unable to move \"%s\" to \"%s\"", from->bytes, to->bytes);
    return is_moved;
}
