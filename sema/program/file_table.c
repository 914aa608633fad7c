#include "sema/program/file_table.h"

#include <endian.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include "base/memory.h"
#include "sema/check/file_names.h"
#include "sema/ir/constants.h"
#include "sema/program/root.h"

// Decompressing takes about this much code, so compressing must save more.
enum { DECOMPRESSOR_SIZE = 256 << 10, COMPRESSION_LEVEL = 5, NANOSECONDS = 1000000000 };

typedef struct Table {
    const Program *program;
    Map by_path;  // to ShippedFile
    int64_t latest_time;
} Table;

// NULL if the path is taken, or leads through something that is no folder.
static ShippedFile *add(Table *table, Text path, uint32_t mode) {
    Text folder = path_folder(path);
    if (path.length > 1) add(table, folder, S_IFDIR | 0755);
    const ShippedFile *parent = map_get(&table->by_path, folder);
    if (map_has(&table->by_path, path) || (path.length > 1 && !(parent && S_ISDIR(parent->mode)))) return NULL;
    const ProgramOptions *options = table->program->options;
    ShippedFile *file = NEW(ShippedFile);
    *file = (ShippedFile){literal_intern(path), .mode = mode};
    if (options->root.bytes && path_within(path, text_of(PRIVATE_FOLDER)).bytes) file->flags = SHIPPED_PRIVATE;
    map_put(&table->by_path, path, file);
    return file;
}

static void set_contents(ShippedFile *file, Text contents) {
    file->bytes = contents.bytes;
    file->size = file->stored_size = contents.length;
    file->hash = shipped_hash(contents.bytes, contents.length);
}

// A file of the same size and time is taken for a true copy. Where the real time does not single out these contents,
// its fraction, which PHP does not show, is made from them.
static void set_time(const Table *table, ShippedFile *file, Text disk_path) {
    struct stat status = {0};
    lstat(disk_path.bytes, &status);
    struct timespec time = status.st_mtim, start = table->program->start_time;
    bool was_changed_since = time.tv_sec != start.tv_sec ? time.tv_sec > start.tv_sec : time.tv_nsec >= start.tv_nsec;
    bool is_telling =
        time.tv_nsec && time.tv_sec <= table->latest_time && !was_changed_since && !(file->flags & SHIPPED_PRIVATE);
    file->modified = time.tv_sec < table->latest_time ? time.tv_sec : table->latest_time;
    file->nanoseconds = is_telling ? (uint32_t)time.tv_nsec : (uint32_t)(file->hash % (NANOSECONDS - 1)) + 1;
}

// As it was written, if that still leads to the same place.
static Text link_target(const ProgramOptions *options, const Input *link) {
    char bytes[PATH_MAX];
    ssize_t length = readlink(link->disk_path.bytes, bytes, sizeof bytes);
    Text written = text_copy(bytes, length > 0 ? (size_t)length : 0);
    Text reached = path_as_seen(options, path_tidy(path_join(path_folder(link->disk_path), written)));
    bool still_leads = length > 0 && text_equal(reached, path_tidy(path_join(path_folder(link->path), written)));
    return still_leads ? written : path_as_seen(options, path_real(link->disk_path));
}

// A link from outside into the root lay on the builder's way to the project, and is no part of the program.
static void add_link(Table *table, const Input *link) {
    const ProgramOptions *options = table->program->options;
    if (!path_real(link->disk_path).bytes) return;
    Text target = link_target(options, link);
    if (options->root.bytes && path_within(target, options->root).bytes &&
        !path_within(link->path, options->root).bytes)
        return;
    ShippedFile *file = add(table, link->path, S_IFLNK | 0777);
    if (file) set_contents(file, target);
}

static bool is_pinned(const ProgramOptions *options, const Input *input) {
    VECTOR_FOR_EACH(mapping, &options->mappings) {
        if (!options->root.bytes && path_within(input->disk_path, mapping->from).bytes) return false;
    }
    bool is_own = options->is_in_place && path_within(input->disk_path, options->home).bytes;
    return options->embeds && !is_own && text_equal(input->path, input->disk_path) && path_is_of_system(input->path);
}

// What follows __halt_compiler() is there to be read, as a phar's contents are.
static bool is_withheld(const ProgramOptions *options, const Input *input) {
    return options->withholds_sources && input->file && !input->file->unit->halt_offset && !input->stub.bytes &&
           input->contents.length;
}

static void add_input(Table *table, const Input *input) {
    const ProgramOptions *options = table->program->options;
    if (input->path.bytes[0] != '/' || (!options->embeds && !input->file)) return;
    if (input->kind == INPUT_LINK) add_link(table, input);
    if (input->kind == INPUT_FOLDER) add(table, input->path, S_IFDIR | 0755);
    bool is_file = input->kind == INPUT_FILE && path_is_file(input->disk_path);
    ShippedFile *file = is_file ? add(table, input->path, S_IFREG | (input->is_executable ? 0755 : 0644)) : NULL;
    if (!file) return;
    set_contents(file, input->contents);
    set_time(table, file, input->disk_path);
    file->unit = input->file ? input->file->unit : NULL;
    if (is_pinned(options, input)) file->flags |= SHIPPED_PINNED;
    if (is_withheld(options, input)) file->flags |= SHIPPED_WITHHELD;
    if (!options->embeds || (file->flags & SHIPPED_WITHHELD)) file->stored_size = 0;
}

// Order.

// A slash sorts first, which puts what a folder holds just after it.
static int order_by_path(const void *left, const void *right) {
    const char *one = ((const ShippedFile *)left)->path->bytes, *other = ((const ShippedFile *)right)->path->bytes;
    while (*one && *one == *other) one++, other++;
    int first = *one == '/' ? 1 : *one ? (unsigned char)*one + 1 : 0;
    return first - (*other == '/' ? 1 : *other ? (unsigned char)*other + 1 : 0);
}

// Gives the index that follows the folder. The time of a real one changes when the executable is written there, so it
// gets that of the newest file in it.
static uint32_t link_tree(ShippedFile *files, uint32_t count, uint32_t top) {
    ShippedFile *folder = &files[top];
    uint32_t next = top + 1;
    while (next < count && path_within(text_of_string(files[next].path), text_of_string(folder->path)).bytes) {
        ShippedFile *child = &files[next];
        child->parent = top;
        next = link_tree(files, count, next);
        if (child->modified > folder->modified) folder->modified = child->modified;
        folder->flags |= child->flags & SHIPPED_PINNED;
    }
    return folder->end = next;
}

static void add_index(ShippedFiles *files) {
    for (files->mask = 1; files->mask < 2 * files->count;) files->mask = 2 * files->mask + 1;
    uint32_t *index = NEW_ARRAY(uint32_t, files->mask + 1);
    for (uint32_t i = 0; i < files->count; i++) {
        uint32_t probe = string_hash(files->items[i].path);
        while (index[probe & files->mask]) probe++;
        index[probe & files->mask] = i + 1;
    }
    files->index = index;
}

// Compression.

// Each of these gives how many bytes it has saved.

static size_t compress_alone(ZSTD_CCtx *context, ShippedFile *file) {
    size_t count = (file->size + SHIPPED_BLOCK_SIZE - 1) / SHIPPED_BLOCK_SIZE, length = count * sizeof(uint64_t);
    size_t limit = file->size - file->size / 8;
    char *stored = memory_allocate_bytes(limit + 1);
    for (size_t i = 0; i < count; i++) {
        size_t start = i * SHIPPED_BLOCK_SIZE, size = i + 1 < count ? SHIPPED_BLOCK_SIZE : file->size - start;
        if (length >= limit) return 0;
        size_t used =
            ZSTD_compressCCtx(context, stored + length, limit - length, file->bytes + start, size, COMPRESSION_LEVEL);
        if (ZSTD_isError(used)) return 0;
        memcpy(stored + i * sizeof(uint64_t), &(uint64_t){htole64(length += used)}, sizeof(uint64_t));
    }
    file->bytes = text_copy(stored, length).bytes;
    file->stored_size = length;
    file->flags |= SHIPPED_COMPRESSED;
    return file->size - length;
}

// Compiled sources are seldom read, and small ones that lie together take half the room if they share a block.
typedef struct Pack {
    VECTOR(ShippedFile *) files;
    TextBuffer contents;
} Pack;

static size_t compress_pack(ZSTD_CCtx *context, Pack *pack) {
    size_t size = pack->contents.length, offset = 0;
    char *stored = memory_allocate_bytes(size + 1);
    size_t used = ZSTD_compressCCtx(context, stored, size, pack->contents.bytes, size, COMPRESSION_LEVEL);
    const char *bytes = ZSTD_isError(used) ? NULL : text_copy(stored, used).bytes;
    for (size_t i = 0; bytes && i < pack->files.count; offset += pack->files.items[i++]->size) {
        ShippedFile *file = pack->files.items[i];
        file->bytes = bytes;
        file->stored_size = used;
        file->pack_size = (uint32_t)size;
        file->pack_offset = (uint32_t)offset;
        file->flags |= SHIPPED_PACKED;
    }
    pack->files.count = pack->contents.length = 0;
    return bytes ? size - used : 0;
}

static size_t add_to_pack(ZSTD_CCtx *context, Pack *pack, ShippedFile *file) {
    size_t saved = pack->contents.length + file->size > SHIPPED_BLOCK_SIZE ? compress_pack(context, pack) : 0;
    VECTOR_PUSH(&pack->files, file);
    text_append_bytes(&pack->contents, file->bytes, file->size);
    return saved;
}

static size_t compress_all(ZSTD_CCtx *context, ShippedFile *files, uint32_t count) {
    size_t saved = 0;
    Pack pack = {0};
    for (ShippedFile *file = files; file < files + count; file++) {
        if (!S_ISREG(file->mode) || !file->stored_size) continue;
        saved += file->unit && file->size <= SHIPPED_BLOCK_SIZE / 2 ? add_to_pack(context, &pack, file)
                                                                    : compress_alone(context, file);
    }
    return saved + compress_pack(context, &pack);
}

static bool compress_where_it_pays(ShippedFile *files, uint32_t count) {
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += files[i].stored_size;
    if (total <= DECOMPRESSOR_SIZE) return false;
    ShippedFile *compressed = memcpy(NEW_ARRAY(ShippedFile, count), files, count * sizeof *files);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    bool pays = context && compress_all(context, compressed, count) > DECOMPRESSOR_SIZE;
    ZSTD_freeCCtx(context);
    if (pays) memcpy(files, compressed, count * sizeof *files);
    return pays;
}

// The whole.

static void summarize(ShippedFiles *files) {
    TextBuffer identity = {0};
    for (const ShippedFile *file = files->items; file < files->items + files->count; file++) {
        text_append_format(&identity, "%s %jx\n", file->path->bytes, (uintmax_t)file->hash);
        files->has_links |= S_ISLNK(file->mode);
        files->has_public_files |= file > files->items && !(file->flags & SHIPPED_PRIVATE);
    }
    files->release = shipped_hash(identity.bytes, identity.length);
}

// They follow the tree, and have no contents, since those are in the archive.
static void add_members(const Program *program, ShippedFile *items, uint32_t *count) {
    MAP_FOR_EACH(entry, &program->members) {
        const Input *member = entry->value;
        items[(*count)++] = (ShippedFile){
            literal_intern(file_name_shown(member->path)), .size = member->contents.length,
            .hash = shipped_hash(member->contents.bytes, member->contents.length), .unit = member->file->unit};
    }
}

// A link to a folder serves for all that is in it.
static void add_alias(Table *table, Text path, Text target) {
    for (Text folder = path_folder(path); folder.length > 1; folder = path_folder(folder))
        if (map_has(&table->program->aliases, folder)) return;
    ShippedFile *link = map_has(&table->by_path, target) ? add(table, path, S_IFLNK | 0777) : NULL;
    if (link) set_contents(link, target);
}

void file_table_build(Program *program) {
    const ProgramOptions *options = program->options;
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    Table table = {program, .latest_time = epoch && *epoch ? strtoll(epoch, NULL, 10) : INT64_MAX};
    add(&table, text_of("/"), S_IFDIR | 0755);
    MAP_FOR_EACH(entry, &program->inputs) add_input(&table, entry->value);
    MAP_FOR_EACH(alias, &program->aliases) add_alias(&table, alias->key, text_of(alias->value));
    uint32_t count = (uint32_t)table.by_path.count;
    ShippedFile *items = NEW_ARRAY(ShippedFile, count + program->members.count);
    for (uint32_t i = 0; i < count; i++) items[i] = *(ShippedFile *)table.by_path.items[i].value;
    qsort(items, count, sizeof *items, order_by_path);
    link_tree(items, count, 0);
    ShippedFiles *files = &program->image.files;
    *files = (ShippedFiles){count,
                            .items = items,
                            .has_contents = options->embeds,
                            .withholds_sources = options->withholds_sources,
                            .root = options->root.bytes,
                            .project = options->root.bytes ? path_as_seen(options, options->project).bytes : "/",
                            .state = options->state,
                            .name = options->embeds ? program_name(options).bytes : NULL,
                            .is_name_unique = options->is_package_name_unique};
    summarize(files);
    add_members(program, items, &files->count);
    add_index(files);
    if (compress_where_it_pays(items, count)) files->decompress = shipped_decompress;
}
