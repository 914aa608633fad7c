// rt/ext/phar/building.c: filling an archive from a folder or an iterator.
#include "rt/core/files/disk.h"
#include "rt/core/files/path.h"
#include "rt/ext/phar/objects.h"
#include "rt/ext/spl/file_info.h"
#include "rt/ext/standard/stream/plain.h"

typedef struct Building {
    Archive *archive;
    const char *iterator_name;
    String *base;  // absolute; NULL if the keys are the names
    Array *sources;
} Building;

static bool refuse(const Building *building, Class *class, const char *format, ...) PRINTF_LIKE(3);
static bool refuse(const Building *building, Class *class, const char *format, ...) {
    SCOPED String *what = FORMAT_REST(format);
    if (!has_thrown()) throw_error(class, "Iterator %s returned %s", building->iterator_name, what->bytes);
    return false;
}

static bool has_name_as_key(const Building *building, Value key) {
    return (key.tag == TAG_STRING && !string_has_nul(key.string)) ||
           refuse(building, CLASS(UnexpectedValueException), "an invalid key (must return a string)");
}

static bool add_stream(Building *building, String *name, Stream *source, String *origin) {
    if (name_is_magic(name->bytes)) return true;
    if (!phar_put(building->archive, name, source, NULL)) return false;
    array_set(building->sources, key_string(name), value_string(string_retain(origin)));
    return true;
}

// Links are followed, so that none brings in a file from outside the base.
static String *whole_path(String *path) {
    if (wrapper_scheme_length(path->bytes)) return string_retain(path);
    String *real = phar_slashed(disk_realpath(path->bytes));
    return real ? real : phar_slashed(disk_absolute_path(path->bytes));
}

static bool add_file(Building *building, Value key, String *path) {
    Class *class = CLASS(UnexpectedValueException);
    SCOPED String *whole = whole_path(path);
    const char *rest = !building->base || !whole     ? NULL
                       : building->base->length == 1 ? whole->bytes
                                                     : path_after(whole->bytes, building->base->bytes);
    if (building->base && !rest)
        return refuse(building, class, "a path \"%s\" that is not in the base directory \"%s\"",
                      (whole ? whole : path)->bytes, building->base->bytes);
    if (rest ? !*rest : !has_name_as_key(building, key)) return !has_thrown();
    if (!wrapper_scheme_length(path->bytes) && !basedir_allows(path->bytes))
        return refuse(building, class, "a path \"%s\" that open_basedir prevents opening", path->bytes);
    Stream *source = string_has_nul(path) ? NULL : stream_open(path, "rb", 0, NULL);
    if (!source) return refuse(building, class, "a file that could not be opened \"%s\"", path->bytes);
    SCOPED String *name = rest ? string_from_c(rest + 1) : string_retain(key.string);
    bool is_added = add_stream(building, name, source, whole ? whole : path);
    stream_close(source);
    return is_added;
}

static bool add_described_file(Building *building, Object *info) {
    if (!building->base)
        return throw_error(CLASS(BadMethodCallException),
                           "Iterator %s returns an SplFileInfo object, so base directory must be specified",
                           building->iterator_name),
               false;
    Value path = method_call(info, "getPathname", NO_ARGUMENTS);
    bool is_added =
        path.tag == TAG_STRING
            ? file_fact(path.string, FACT_IS_DIRECTORY).tag == TAG_TRUE || add_file(building, VALUE_NULL, path.string)
            : refuse(building, CLASS(UnexpectedValueException), "an SplFileInfo object without a path");
    value_release(path);
    return is_added;
}

static bool add(Value key, Value value, void *context) {
    Building *building = context;
    if (value.tag == TAG_STRING) return add_file(building, key, value.string);
    if (value_is_instance(value, CLASS(SplFileInfo))) return add_described_file(building, value.object);
    if (value.tag != TAG_RESOURCE)
        return refuse(building, CLASS(UnexpectedValueException),
                      "an invalid value (must return a string, a stream, or an SplFileInfo object)");
    if (!stream_of(value)) return refuse(building, CLASS(BadMethodCallException), "an invalid stream handle");
    return has_name_as_key(building, key) && add_stream(building, key.string, stream_of(value), LITERAL("[stream]"));
}

static Array *build(Archive *archive, Object *iterator, String *base) {
    Building building = {archive, iterator->class->name->bytes, base && base->length ? whole_path(base) : NULL,
                         array_new_hashed(0)};
    iterable_for_each(value_object(iterator), true, add, &building);
    string_release(building.base);
    if (!has_thrown() && phar_commit(archive)) return building.sources;
    array_release(building.sources);
    return NULL;
}

Array *php_Phar__buildFromIterator(Object *self, Object *iterator, String *base) {
    Archive *archive = phar_object_to_change(self, CLASS(UnexpectedValueException),
                                             "Cannot write out phar archive, phar is read-only");
    return archive ? build(archive, iterator, base) : NULL;
}

// NULL for NULL, or after throwing.
static Object *wrap(Class *class, OWNED Object *inner, Value argument) {
    Object *outer =
        inner ? object_construct(class, argument.tag ? 2 : 1, (Value[]){value_object(inner), argument}) : NULL;
    object_release(inner);
    return outer;
}

Array *php_Phar__buildFromDirectory(Object *self, String *folder, String *pattern) {
    Archive *archive = phar_object_to_change(self, CLASS(UnexpectedValueException),
                                             "Cannot write to archive - write operations restricted by INI setting");
    if (!archive) return NULL;
    Value flags = value_int(CONSTANT_FilesystemIterator__SKIP_DOTS | CONSTANT_FilesystemIterator__UNIX_PATHS);
    Object *files = wrap(CLASS(RecursiveIteratorIterator),
                         object_construct(CLASS(RecursiveDirectoryIterator), ARGUMENTS(value_string(folder), flags)),
                         VALUE_UNDEFINED);
    if (pattern->length) files = wrap(CLASS(RegexIterator), files, value_string(pattern));
    Array *sources = files ? build(archive, files, folder) : NULL;
    object_release(files);
    return sources;
}
