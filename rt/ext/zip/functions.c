// rt/ext/zip/functions.c: the deprecated zip_open() and its kin, which read an archive from first entry to last.
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/zip/archive.h"

// It is counted, since its entries point into it and may outlive its resource.
typedef struct Directory {
    zip_t *zip;
    uint64_t next;
    uint32_t holders;
} Directory;

typedef struct Listed {
    Directory *directory;
    zip_file_t *file;
    zip_stat_t facts;
} Listed;

static void release_directory(void *data) {
    Directory *directory = data;
    if (--directory->holders) return;
    zip_discard(directory->zip);
    heap_free(directory);
}

static void close_listed(void *data) {
    Listed *listed = data;
    zip_fclose(listed->file);
    release_directory(listed->directory);
    heap_free(listed);
}

static const ResourceKind directory_kind = {"Zip Directory", release_directory},
                          listed_kind = {"Zip Entry", close_listed};

Value php_zip_open(String *path) {
    if (!zip_argument_is_filled(path, 1) || !basedir_allows(path->bytes)) return VALUE_FALSE;
    int status;
    zip_t *zip = zip_open_path(path->bytes, 0, &status);
    if (!zip) return value_int(status);
    Directory *directory = heap_allocate(sizeof(Directory));
    *directory = (Directory){zip, .holders = 1};
    return value_resource(resource_new(&directory_kind, directory));
}

void php_zip_close(Value zip) {
    if (resource_argument(zip, 1, &directory_kind)) resource_close(zip.resource);
}

Value php_zip_read(Value zip) {
    Directory *directory = resource_argument(zip, 1, &directory_kind);
    Listed listed = {.directory = directory};
    if (!directory || zip_stat_index(directory->zip, directory->next, 0, &listed.facts) != 0 ||
        !(listed.file = zip_fopen_index(directory->zip, directory->next, 0)))
        return VALUE_FALSE;
    directory->next++;
    directory->holders++;
    return value_resource(resource_new(&listed_kind, memcpy(heap_allocate(sizeof listed), &listed, sizeof listed)));
}

static Listed *listed_argument(Value entry) { return resource_argument(entry, 1, &listed_kind); }

bool php_zip_entry_open(Value zip, Value entry, UNUSED String *mode) {
    return resource_argument(entry, 2, &listed_kind) && resource_argument(zip, 1, &directory_kind);
}

bool php_zip_entry_close(Value entry) {
    if (listed_argument(entry)) resource_close(entry.resource);
    return true;
}

Value php_zip_entry_read(Value entry, int64_t length) {
    enum { USUAL_LENGTH = 1024 };
    const Listed *listed = listed_argument(entry);
    return listed ? value_string(zip_read_text(listed->file, length > 0 ? (uint64_t)length : USUAL_LENGTH))
                  : VALUE_FALSE;
}

Value php_zip_entry_name(Value entry) {
    return listed_argument(entry) ? value_from_c(listed_argument(entry)->facts.name) : VALUE_FALSE;
}

Value php_zip_entry_compressedsize(Value entry) {
    return listed_argument(entry) ? value_int((int64_t)listed_argument(entry)->facts.comp_size) : VALUE_FALSE;
}

Value php_zip_entry_filesize(Value entry) {
    return listed_argument(entry) ? value_int((int64_t)listed_argument(entry)->facts.size) : VALUE_FALSE;
}

Value php_zip_entry_compressionmethod(Value entry) {
    static const char *const names[] = {"stored",   "shrunk",    "reduced",  "reduced",   "reduced",  "reduced",
                                        "imploded", "tokenized", "deflated", "deflatedX", "implodedX"};
    const Listed *listed = listed_argument(entry);
    return listed && listed->facts.comp_method < LENGTH_OF(names) ? value_from_c(names[listed->facts.comp_method])
                                                                  : VALUE_FALSE;
}
