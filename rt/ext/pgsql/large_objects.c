// rt/ext/pgsql/large_objects.c: PgSql\Lob, and the functions on large objects.
#include <libpq/libpq-fs.h>
#include <limits.h>

#include "rt/core/files/disk.h"
#include "rt/ext/pgsql/link.h"
#include "rt/ext/standard/stream/plain.h"

typedef struct Lob {
    Link *link;
    int descriptor;
} Lob;

// The server closes the descriptor when the transaction ends.
static void destroy(Object *object) { link_release(NATIVE(Lob, object)->link); }

const ObjectHandlers handlers_PgSql_Lob = {NATIVE_SIZE(Lob), .destroy = destroy, .compare = compare_never,
                                           .refuses_new =
                                               "Cannot directly construct PgSql\\Lob, use pg_lo_open() instead"};

// By OID.

// How many arguments come before the others: one if the connection was given.
static uint32_t shift(void) {
    return builtin_argument_count() && value_is_instance(request.frame->arguments[0], CLASS(PgSql_Connection));
}

// Refuses the call unless it has between `least` and `most` arguments after any connection.
static Link *link_before(uint32_t least, uint32_t most) {
    uint32_t count = builtin_argument_count() - shift();
    if (count >= least && count <= most) return link_of(shift() ? request.frame->arguments[0].object : NULL);
    throw_error(CLASS(ArgumentCountError), "Requires %u or %u arguments, %u given", least, least + 1,
                builtin_argument_count());
    return NULL;
}

static Value argument_after_link(uint32_t index) {
    return index + shift() < builtin_argument_count() ? request.frame->arguments[index + shift()] : VALUE_NULL;
}

// InvalidOid after throwing.
static Oid read_oid(Value value) {
    if (value.tag != TAG_STRING && value.tag != TAG_INT) {
        throw_error(CLASS(TypeError), "OID value must be of type string|int, %s given", value_name(value));
        return InvalidOid;
    }
    bool is_digits = value.tag == TAG_INT || strspn(value.string->bytes, "0123456789") == value.string->length;
    int64_t number = is_digits ? value_to_int(value) : 0;
    if (number > 0 && number <= UINT32_MAX) return (Oid)number;
    throw_error(CLASS(ValueError), "Invalid OID value passed");
    return InvalidOid;
}

static Oid read_optional_oid(Value value) { return value.tag == TAG_NULL ? InvalidOid : read_oid(value); }

Value php_pg_lo_create(UNUSED Value connection, Value oid) {
    if (oid.tag && !shift())
        throw_argument_error(CLASS(TypeError), 1, "must be of type PgSql\\Connection when the connection is provided");
    HELD Link *link = link_before(0, 2);
    Oid wanted = link ? read_optional_oid(argument_after_link(0)) : InvalidOid;
    if (!link || has_thrown()) return VALUE_NULL;
    Oid made = lo_create(link->server, wanted);
    if (made != InvalidOid) return value_int(made);
    builtin_warning("Unable to create PostgreSQL large object");
    return VALUE_FALSE;
}

bool php_pg_lo_unlink(UNUSED Value connection, UNUSED Value oid) {
    HELD Link *link = link_before(1, 1);
    Oid wanted = link ? read_oid(argument_after_link(0)) : InvalidOid;
    if (wanted == InvalidOid) return false;
    if (lo_unlink(link->server, wanted) >= 0) return true;
    builtin_warning("Unable to delete PostgreSQL large object %u", wanted);
    return false;
}

static bool has_once(const String *mode, char letter) {
    return strchr(mode->bytes, letter) && strchr(mode->bytes, letter) == strrchr(mode->bytes, letter);
}

Value php_pg_lo_open(UNUSED Value connection, UNUSED Value oid, UNUSED Value mode) {
    HELD Link *link = link_before(1, 2);
    Oid wanted = link ? read_oid(argument_after_link(0)) : InvalidOid;
    const String *letters = builtin_argument_count() > shift() + 1 ? string_argument(shift() + 1) : LITERAL("");
    if (wanted == InvalidOid || !letters) return VALUE_NULL;
    bool reads = has_once(letters, 'r'), writes = has_once(letters, 'w');
    if (!reads && !writes) {
        throw_error(CLASS(ValueError), "Mode must be one of 'r', 'r+', 'w', or 'w+'");
        return VALUE_NULL;
    }
    int access = has_once(letters, '+') || (reads && writes) ? INV_READ | INV_WRITE : reads ? INV_READ : INV_WRITE;
    int descriptor = lo_open(link->server, wanted, access);
    if (descriptor < 0) {
        builtin_warning("Unable to open PostgreSQL large object");
        return VALUE_FALSE;
    }
    Object *object = object_new(CLASS(PgSql_Lob));
    *NATIVE(Lob, object) = (Lob){link_retain(link), descriptor};
    return value_object(object);
}

// The path for libpq to open; NULL if it may not.
static String *path_argument(uint32_t index) {
    const String *path = string_argument(index);
    return path && argument_is_path(path, index + 1) && basedir_allows(path->bytes)
               ? disk_system_path(path->bytes, true)
               : NULL;
}

Value php_pg_lo_import(UNUSED Value connection, UNUSED Value filename, UNUSED Value oid) {
    HELD Link *link = link_before(1, 2);
    Oid wanted = link ? read_optional_oid(argument_after_link(1)) : InvalidOid;
    String *path = link && !has_thrown() ? path_argument(shift()) : NULL;
    Oid made = path ? lo_import_with_oid(link->server, path->bytes, wanted) : InvalidOid;
    string_release(path);
    return made == InvalidOid ? VALUE_FALSE : value_int(made);
}

bool php_pg_lo_export(UNUSED Value connection, UNUSED Value oid, UNUSED Value filename) {
    HELD Link *link = link_before(2, 2);
    Oid wanted = link ? read_oid(argument_after_link(0)) : InvalidOid;
    String *path = wanted == InvalidOid ? NULL : path_argument(shift() + 1);
    bool is_written = path && lo_export(link->server, wanted, path->bytes) >= 0;
    string_release(path);
    return is_written;
}

// Open ones.

bool php_pg_lo_close(Object *object) {
    const Lob *lob = NATIVE(Lob, object);
    bool is_closed = lo_close(lob->link->server, lob->descriptor) >= 0;
    if (!is_closed) builtin_warning("Unable to close PostgreSQL large object descriptor %d", lob->descriptor);
    return is_closed;
}

Value php_pg_lo_read(Object *object, int64_t length) {
    if (length < 0) throw_argument_error(CLASS(ValueError), 2, "must be greater or equal than 0");
    const Lob *lob = length < 0 ? NULL : NATIVE(Lob, object);
    if (!lob) return VALUE_NULL;
    String *bytes = string_allocate((size_t)length);
    int count = lo_read(lob->link->server, lob->descriptor, bytes->bytes, bytes->length);
    if (count >= 0) return value_string(string_resize(bytes, (size_t)count));
    string_release(bytes);
    return VALUE_FALSE;
}

Value php_pg_lo_write(Object *object, String *data, Value length) {
    int64_t size = length.tag == TAG_INT ? length.integer : (int64_t)data->length;
    if ((size_t)size > data->length)
        throw_argument_error(CLASS(ValueError), 3,
                             size < 0 ? "must be greater than or equal to 0"
                                      : "must be less than or equal to the length of argument #2 ($buf)");
    const Lob *lob = has_thrown() ? NULL : NATIVE(Lob, object);
    int count = lob ? lo_write(lob->link->server, lob->descriptor, data->bytes, (size_t)size) : -1;
    return count < 0 ? VALUE_FALSE : value_int(count);
}

int64_t php_pg_lo_read_all(Object *object) {
    char piece[8192];
    int64_t total = 0;
    const Lob *lob = NATIVE(Lob, object);
    for (int count; (count = lo_read(lob->link->server, lob->descriptor, piece, sizeof piece)) > 0; total += count)
        output_write(piece, (size_t)count);
    return total;
}

bool php_pg_lo_seek(Object *object, int64_t offset, int64_t whence) {
    if (whence != SEEK_SET && whence != SEEK_CUR && whence != SEEK_END)
        throw_argument_error(CLASS(ValueError), 3, "must be one of PGSQL_SEEK_SET, PGSQL_SEEK_CUR, or PGSQL_SEEK_END");
    const Lob *lob = has_thrown() ? NULL : NATIVE(Lob, object);
    return lob && lo_lseek64(lob->link->server, lob->descriptor, offset, (int)whence) >= 0;
}

int64_t php_pg_lo_tell(Object *object) {
    const Lob *lob = NATIVE(Lob, object);
    return lo_tell64(lob->link->server, lob->descriptor);
}

bool php_pg_lo_truncate(Object *object, int64_t size) {
    const Lob *lob = NATIVE(Lob, object);
    return lo_truncate64(lob->link->server, lob->descriptor, size) >= 0;
}
