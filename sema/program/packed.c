#include "sema/program/packed.h"

#include "base/memory.h"
#include "rt/ext/phar/archive.h"
#include "sema/program/inputs.h"

static bool has_packed_name(Text path) { return strstr(path_last_part(path).bytes, ".phar"); }

static bool is_signed(Text contents) {
    return contents.length > 4 && !memcmp(contents.bytes + contents.length - 4, "GBMB", 4);
}

bool file_may_be_packed(Text path) {
    return path_is_file(path) && (has_packed_name(path) || is_signed(file_read_at_most(path, SOURCE_SIZE_LIMIT)));
}

Text packed_url(const ProgramOptions *options, Text disk_path) {
    return text_concat(text_of(PACKED_SCHEME), path_as_seen(options, disk_path));
}

static Text take_text(OWNED String *string) {
    Text text = string ? text_copy(string->bytes, string->length) : (Text){0};
    string_release(string);
    return text;
}

// NULL unless it is PHP that can be included. A damaged one fails when it is read, as in PHP.
static Input *add_member(Program *program, const Input *input, const Archive *archive, Member *member) {
    Text name = text_copy(member->name->bytes, member->name->length);
    if (member->is_folder || name_is_magic(name.bytes) || phar_name_fault(name.bytes, name.length) ||
        name.bytes[0] == '/' || member->size > (int64_t)SOURCE_SIZE_LIMIT)
        return NULL;
    Text contents = take_text(archive_read_text(archive, member)), path = path_join(input->disk_path, name);
    bool is_script = text_starts_as_php(contents) && !strchr(path_last_part(name).bytes, '.');
    if (!contents.bytes || !(file_has_php_name(name) || is_script)) return NULL;
    Input *added = NEW(Input);
    *added = (Input){INPUT_FILE, packed_url(program->options, path), path, contents,
                     .reason = text_format("packed in %s", input->disk_path.bytes)};
    map_put(&program->members, path, added);
    return added;
}

static void add_public_key(Program *program, const Input *input) {
    Text path = text_concat(input->disk_path, text_of(".pubkey"));
    const Source *key = path_is_file(path) ? program_read_file(program, path) : NULL;
    if (key) program_add_file(program, key, false, text_format("the key of %s", input->disk_path.bytes));
}

Inputs packed_unpack(Program *program, Input *input) {
    Inputs members = {0};
    if (input->path.bytes[0] != '/' || !(has_packed_name(input->path) || is_signed(input->contents))) return members;
    SCOPED String *path = string_new(input->disk_path.bytes, input->disk_path.length);
    Archive *archive = archive_load(path);
    if (!archive && !file_has_php_name(input->path)) fprintf(stderr, "tusk: warning: %s\n", phar_problem());
    if (archive && !archive->is_data) {
        input->stub = take_text(archive_stub(archive));
        VECTOR_PUSH(&program->archives, input->disk_path);
        add_public_key(program, input);
        ARCHIVE_FOR_EACH(member, archive) {
            Input *added = add_member(program, input, archive, member);
            if (added) VECTOR_PUSH(&members, added);
        }
    }
    archive_release(archive);
    return members;
}

static File *member_at(const Program *program, Text disk_path) {
    const Input *member = map_get(&program->members, path_tidy(disk_path));
    return member ? member->file : NULL;
}

// Which archive has an alias is known only at run time, so any may.
File *packed_find(Program *program, Text url, Text reason) {
    Text path = text_slice(url, strlen(PACKED_SCHEME), url.length);
    const char *slash = strchr(path.bytes, '/');
    if (slash == path.bytes) {
        Text archive = path = path_on_disk(program->options, path_tidy(path));
        while (archive.length > 1 && !path_real(archive).bytes) archive = path_folder(archive);
        if (has_packed_name(archive)) program_add_source(program, archive, reason);
        return member_at(program, path);
    }
    for (size_t i = 0; slash && i < program->archives.count; i++) {
        File *file = member_at(program, text_concat(program->archives.items[i], text_of(slash)));
        if (file) return file;
    }
    return NULL;
}
