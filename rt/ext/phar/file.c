// rt/ext/phar/file.c: loading and saving an archive, in whichever form.
#include <inttypes.h>

#include "rt/ext/phar/forms.h"
#include "rt/ext/standard/stream/plain.h"

#include "rt/platform/random.h"

static const char *form_name(const Archive *archive) { return archive->form == FORM_TAR ? "tar" : "zip"; }

static bool starts_with(Extent file, const char *mark) {
    char bytes[4];
    return extent_read(file, 0, bytes, strlen(mark)) && memcmp(bytes, mark, strlen(mark)) == 0;
}

bool phar_alias_is_valid(const String *alias) { return !strpbrk(alias->bytes, "/\\:;\n\r"); }

static bool read_magic_members(Archive *archive) {
    Member *alias = archive_find(archive, ALIAS_ENTRY);
    archive->is_data = !archive_find(archive, STUB_ENTRY);
    archive->version = 0x1100;
    if (!alias) return true;
    if (alias->size >= TAR_BLOCK)
        return phar_fail("phar error: %s-based phar \"%s\" has alias that is larger than 511 bytes, cannot process",
                         form_name(archive), archive->path->bytes);
    archive->alias = archive_read_text(archive, alias);
    return archive->alias && (phar_alias_is_valid(archive->alias) ||
                              phar_fail("phar error: invalid alias \"%s\" in %s-based phar \"%s\"",
                                        archive->alias->bytes, form_name(archive), archive->path->bytes));
}

static bool read_plain(Archive *archive, Extent file) {
    archive->form = starts_with(file, "PK\3\4") || starts_with(file, "PK\5\6") ? FORM_ZIP
                    : tar_form_is_at(file, archive->path)                      ? FORM_TAR
                                                                               : FORM_PHAR;
    if (archive->form == FORM_PHAR) return phar_form_read(archive, file);
    return (archive->form == FORM_TAR ? tar_form_read : zip_form_read)(archive, file) && read_magic_members(archive);
}

static bool read_file(Archive *archive, Extent file) {
    archive->compression = starts_with(file, "\x1F\x8B\x08") ? COMPRESSION_GZIP
                           : starts_with(file, "BZh")        ? COMPRESSION_BZIP2
                                                             : COMPRESSION_NONE;
    if (!archive->compression) return read_plain(archive, file);
    Store *plain = store_scratch();
    bool is_read =
        store_add_decompressed(plain, file, archive->compression, true, INT64_MAX)
            ? read_plain(archive, store_rest(plain, 0))
            : phar_fail("unable to decompress %s phar archive \"%s\" to temporary file",
                        archive->compression == COMPRESSION_GZIP ? "gzipped" : "bzipped", archive->path->bytes);
    store_release(plain);
    return is_read;
}

Archive *archive_load(String *path) {
    phar_forget_problem();
    const ShippedFile *shipped = NULL;
    int descriptor =
        basedir_allows(path->bytes) ? disk_open(path->bytes, FILE_READS | FILE_NEVER_BLOCKS, 0, &shipped) : -1;
    Stream *stream = descriptor >= 0 ? stream_from_descriptor(descriptor, "rb")
                     : shipped       ? stream_from_shipped_file(shipped, "rb")
                                     : NULL;
    FileStatus status;
    if (!stream || !stream_stat(stream, &status) || !mode_is_regular(status.mode)) {
        stream_close(stream);
        return NULL;
    }
    Store *file = store_new(stream, status.size);
    file->is_shipped = descriptor < 0;
    Archive *archive = archive_new(path, FORM_PHAR);
    bool is_read = read_file(archive, store_rest(file, 0));
    store_release(file);
    if (!is_read) archive_release(archive);
    return is_read ? archive : NULL;
}

// Stubs.

static bool put_magic_member(Archive *archive, String *name, const String *text) {
    Member *member = archive_find(archive, name->bytes);
    return archive_fill_with_text(archive, member ? member : archive_add(archive, member_new(name, false)), text);
}

static bool put_stub(Archive *archive, const String *code) {
    if (archive->form != FORM_PHAR) return put_magic_member(archive, LITERAL(STUB_ENTRY), code);
    Store *scratch = archive_scratch(archive);
    int64_t start = scratch->size;
    store_add_string(scratch, code);
    if (scratch->has_failed)
        return phar_fail("unable to create stub from string in new phar \"%s\"", archive->path->bytes);
    extent_assign(&archive->stub, store_rest(scratch, start));
    return true;
}

bool archive_set_stub(Archive *archive, const String *code) {
    size_t length = strlen(HALT_CALL);
    for (size_t start = 0; start + length <= code->length; start++) {
        if (bytes_compare_caseless(code->bytes + start, length, HALT_CALL, length) != 0) continue;
        // In the form phar, only the capitals would be found again.
        SCOPED String *stub = string_append(string_new(code->bytes, start),
                                            archive->form == FORM_PHAR ? HALT_CALL : code->bytes + start, length);
        stub = string_append(stub, " ?>\r\n", 5);
        return put_stub(archive, stub);
    }
    if (archive->form == FORM_PHAR)
        return phar_fail("illegal stub for phar \"%s\" (__HALT_COMPILER(); is missing)", archive->path->bytes);
    return phar_fail("illegal stub for %s-based phar \"%s\"", form_name(archive), archive->path->bytes);
}

static void add_quoted(Buffer *code, const String *name) {
    buffer_add_byte(code, '\'');
    for (const char *at = name ? name->bytes : "index.php"; *at; at++) {
        if (*at == '\'' || *at == '\\') buffer_add_byte(code, '\\');
        buffer_add_byte(code, *at);
    }
    buffer_add_byte(code, '\'');
}

String *phar_default_stub(const String *index, const String *web_index) {
    Buffer code = {0};
    buffer_add_c(&code, "<?php\n"
                        "if (!extension_loaded('phar')) {\n"
                        "    echo \"This program needs PHP's extension Phar.\\n\";\n"
                        "    exit(1);\n"
                        "}\n"
                        "Phar::interceptFileFuncs();\n"
                        "set_include_path('phar://' . __FILE__ . PATH_SEPARATOR . get_include_path());\n"
                        "Phar::webPhar(null, ");
    add_quoted(&code, web_index);
    buffer_add_c(&code, ");\ninclude 'phar://' . __FILE__ . '/' . ");
    add_quoted(&code, index);
    buffer_add_c(&code, ";\n" HALT_CALL " ?>\r\n");
    return buffer_finish(&code);
}

bool archive_set_default_stub(Archive *archive) {
    SCOPED String *stub =
        archive->form == FORM_PHAR
            ? phar_default_stub(NULL, NULL)
            : string_format("<?php // %s-based phar archive stub file\n" HALT_CALL, form_name(archive));
    return put_stub(archive, stub);
}

// Saving.

static bool complete_magic_members(Archive *archive) {
    bool has_stub = archive->form == FORM_PHAR ? archive->stub.size > 0 : archive_find(archive, STUB_ENTRY) != NULL;
    if (archive->form != FORM_PHAR && archive->alias && !archive->has_passing_alias) {
        if (!put_magic_member(archive, LITERAL(ALIAS_ENTRY), archive->alias)) return false;
    } else if (archive->form != FORM_PHAR && archive_find(archive, ALIAS_ENTRY)) {
        archive_remove(archive, archive_find(archive, ALIAS_ENTRY));
    }
    return has_stub || archive_set_default_stub(archive);
}

static bool write_form(Archive *archive, Store *output) {
    if (archive->form == FORM_TAR) return tar_form_write(archive, output);
    ARCHIVE_FOR_EACH(member, archive) {
        if (!member->mounted && (member->size > UINT32_MAX || member->stored.size > UINT32_MAX))
            return phar_fail("file \"%s\" is too large for phar \"%s\"", member->name->bytes, archive->path->bytes);
    }
    return archive->form == FORM_ZIP ? zip_form_write(archive, output) : phar_form_write(archive, output);
}

static bool write_file(Archive *archive, Store *file) {
    Store *plain = archive->compression ? store_scratch() : file;
    bool is_written = write_form(archive, plain);
    if (plain != file) {
        if (is_written) store_add_compressed(file, store_rest(plain, 0), archive->compression, true);
        file->has_failed |= plain->has_failed;
        store_release(plain);
    }
    return is_written && (!file->has_failed || phar_fail("unable to write new phar \"%s\"", archive->path->bytes));
}

// Beside the old file, and with its permissions and owner. NULL on failure.
static Store *create_draft(const String *draft, const String *target) {
    FileStatus old;
    bool has_old = disk_stat(target->bytes, &old) == 0;
    if (!basedir_allows(target->bytes) || (has_old && disk_access(target->bytes, MAY_WRITE) != 0)) return NULL;
    int descriptor = disk_open(draft->bytes, FILE_READS | FILE_WRITES | FILE_CREATES | FILE_MUST_BE_NEW,
                               has_old ? MODE_PRIVATE_FILE : 0666, NULL);
    if (descriptor < 0) return NULL;
    SCOPED String *real = has_old ? disk_system_path(draft->bytes, false) : NULL;
    if (real) {
        platform_set_owner(real->bytes, old.user, old.group, false);  // which only some users may
        platform_set_permissions(real->bytes, old.mode & MODE_PERMISSIONS);
    }
    return store_new(stream_from_descriptor(descriptor, "w+b"), 0);
}

static bool replace_file(Archive *archive) {
    SCOPED String *real = phar_slashed(disk_realpath(archive->path->bytes));
    const String *target = real ? real : archive->path;
    uint64_t noise = 0;
    platform_random_bytes(&noise, sizeof noise);
    SCOPED String *draft = string_format("%.*s/.phar-%016" PRIx64, (int)(strrchr(target->bytes, '/') - target->bytes),
                                         target->bytes, noise);
    Store *file = create_draft(draft, target);
    if (!file) return phar_fail("unable to open new phar \"%s\" for writing", archive->path->bytes);
    bool is_replaced =
        write_file(archive, file) && (disk_rename(draft->bytes, target->bytes) == 0 ||
                                      phar_fail("unable to open new phar \"%s\" for writing", archive->path->bytes));
    store_release(file);
    if (!is_replaced) disk_unlink(draft->bytes);
    stat_cache_clear();
    return is_replaced;
}

bool archive_save(Archive *archive) {
    if (archive->is_new && !array_count(archive->members) && !archive->stub.size) return true;
    if (!archive->is_data && !complete_magic_members(archive)) return false;
    if (archive->is_buffering) return true;
    if (!replace_file(archive)) return false;
    archive->is_new = false;
    return true;
}
