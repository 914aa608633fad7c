// rt/ext/intl/data.c: ICU looks for each item of its data as a file, before it looks in the package that is linked in.
// Here that package is empty, and ICU's way to map a file is replaced by one that unpacks the item on first use.
// ICU keeps pointers into an item for good, so what is loaded lasts as long as the process.
#include "rt/ext/intl/data.h"

#include <stdlib.h>
#include <unicode/putil.h>
#include <unicode/uclean.h>
#include <unicode/udata.h>
#include <zstd.h>

#include "rt/core/files/disk.h"
#include "rt/core/memory/outside.h"
#include "rt/ext/api.h"

#define DATA_FOLDER PRIVATE_FOLDER "/.icu"
#define ITEM_PREFIX DATA_FOLDER "/" U_ICUDATA_NAME "/"

// libraries/pack_icu.py defines these two tables, each sorted by name.
typedef struct Language {
    char name[8];
    const char *items;  // NULL if the language is not linked
} Language;

typedef struct Item {
    char name[40];
    unsigned language, offset, stored_size, size;
} Item;

extern const Language icu_languages[];
extern const Item icu_items[];
extern const unsigned icu_language_count, icu_item_count;

// ICU exports these, and declares them in a header that it does not install.
void UDataMemory_init(UDataMemory *memory);
void UDataMemory_setData(UDataMemory *memory, const void *bytes);

_Alignas(16) const struct {
    uint16_t header_size;
    uint8_t magic[2];
    UDataInfo description;
    char padding[8];
    uint32_t item_count, reserved;
} U_ICUDATA_ENTRY_POINT = {
    .header_size = 32,
    .magic = {0xDA, 0x27},
    .description = {sizeof(UDataInfo), 0, U_IS_BIG_ENDIAN, U_CHARSET_FAMILY, U_SIZEOF_UCHAR, 0, "ToCP", {1}, {0}},
};

// A path that ICU has asked for, with what is there.
typedef struct Loaded {
    struct Loaded *next;
    char *path;
    _Alignas(16) char bytes[];
} Loaded;

static PER_PROCESS Loaded *newest_loaded;

static void *allocate(UNUSED const void *context, size_t size) { return outside_resize(NULL, size); }
static void *reallocate(UNUSED const void *context, void *block, size_t size) { return outside_resize(block, size); }
static void release(UNUSED const void *context, void *block) { free(block); }

// It runs only in a program that links ICU, and sees to it that no data on the machine takes the place of ours.
__attribute__((constructor)) static void prepare_library(void) {
    u_setMemoryFunctions(NULL, allocate, reallocate, release, &(UErrorCode){U_ZERO_ERROR});
    u_setDataDirectory(DATA_FOLDER);
}

static int compare_with_name(const void *name, const void *row) { return strcmp(name, row); }

bool intl_data_has_language(const char *language) {
    const Language *found = bsearch(language, icu_languages, icu_language_count, sizeof *found, compare_with_name);
    return *language && found && found->items;
}

static Loaded *unpack_item(const char *name) {
    const Item *item = bsearch(name, icu_items, icu_item_count, sizeof *item, compare_with_name);
    const char *stored = item ? icu_languages[item->language].items : NULL;
    Loaded *loaded = stored ? outside_resize(NULL, sizeof *loaded + item->size) : NULL;
    if (!loaded || ZSTD_decompress(loaded->bytes, item->size, stored + item->offset, item->stored_size) == item->size)
        return loaded;
    outside_note_failure();  // the data is sound, so it was Zstandard that found no memory
    free(loaded);
    return NULL;
}

// A program's own bundle, which may have been shipped in the executable.
static Loaded *read_file(const char *path) {
    String *contents = disk_read_file(path);
    Loaded *loaded = contents ? calloc(1, sizeof *loaded + sizeof U_ICUDATA_ENTRY_POINT + contents->length) : NULL;
    if (loaded) memcpy(loaded->bytes, contents->bytes, contents->length);
    string_release(contents);
    return loaded;
}

static const Loaded *load(const char *path) {
    for (const Loaded *loaded = newest_loaded; loaded; loaded = loaded->next)
        if (loaded->path && strcmp(loaded->path, path) == 0) return loaded;
    Loaded *loaded = NULL;
    if (strncmp(path, ITEM_PREFIX, strlen(ITEM_PREFIX)) == 0)
        loaded = unpack_item(path + strlen(ITEM_PREFIX));
    else if (strncmp(path, DATA_FOLDER, strlen(DATA_FOLDER)) != 0)
        loaded = read_file(path);
    if (!loaded) return NULL;
    loaded->path = strdup(path);
    loaded->next = newest_loaded;
    return newest_loaded = loaded;
}

UBool uprv_mapFile(UDataMemory *memory, const char *path, UErrorCode *status) {
    if (U_FAILURE(*status)) return false;
    UDataMemory_init(memory);
    const Loaded *loaded = load(path);
    if (loaded) UDataMemory_setData(memory, loaded->bytes);
    return loaded != NULL;
}

void uprv_unmapFile(UNUSED UDataMemory *memory) {}
