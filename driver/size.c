#include "driver/size.h"

#include <stdlib.h>

#include "base/memory.h"
#include "driver/link.h"
#include "rt/core/request/image.h"

typedef struct Share {
    Text owner;
    size_t size;
} Share;

static Text owner_of_archive(const Program *program, Text name) {
    if (text_is(name, "ext_core")) return text_of("the runtime");
    if (text_starts_with(name, "ext_")) return text_format("extension %s", name.bytes + strlen("ext_"));
    Text users = link_users_of(program, name);
    return users.length ? text_format("library %s, for %s", name.bytes, users.bytes)
                        : text_format("library %s", name.bytes);
}

// An input is FILE:(SECTION), where FILE may be FOLDER/libNAME.a(MEMBER). This is NAME, or else empty.
static Text archive_of(UNUSED const Program *program, UNUSED Text output_section, Text input) {
    const char *member = strstr(input.bytes, ".a(");
    if (!member) return text_of("");
    Text name = path_last_part(text_copy(input.bytes, (size_t)(member - input.bytes)));
    return text_starts_with(name, "lib") ? text_of(name.bytes + strlen("lib")) : name;
}

static Text owner_of(const Program *program, Text output_section, Text input) {
    Text archive = archive_of(program, output_section, input);
    if (archive.length) return owner_of_archive(program, archive);
    if (text_starts_with(input, "<internal>")) return text_of("merged constants and tables");
    if (strstr(input.bytes, "/crt")) return text_of("library c");
    if (text_is(output_section, IMAGE_SECTION)) return text_of("the program's descriptions");
    bool is_constant = text_is(output_section, ".rodata") || text_is(output_section, ".rdata");
    return text_of(is_constant ? "the program's files and constants" : "the program's code");
}

// A line has two addresses, a size and an alignment. Then comes an output section or, further in, one of its inputs.
static Map sizes_by(Text (*group_of)(const Program *, Text, Text), const Program *program, Text map) {
    Map sizes = {0};
    Text section = text_of("");
    for (const char *line = map.bytes, *end; (end = strchr(line, '\n')); line = end + 1) {
        char *rest = (char *)line;
        size_t numbers[4];
        for (size_t i = 0; i < COUNT_OF(numbers); i++) numbers[i] = strtoull(rest, &rest, 16);
        size_t indent = strspn(rest, " ");
        Text name = text_copy(rest + indent, (size_t)(end - rest) - indent);
        if (indent == 1) section = name;
        if (indent == 1 || !strstr(name.bytes, ":(") || !numbers[0] || text_ends_with(section, "bss")) continue;
        Text group = group_of(program, section, name);
        map_put(&sizes, group, (void *)((size_t)map_get(&sizes, group) + numbers[2]));
    }
    return sizes;
}

Map size_of_each_archive(Text map) { return sizes_by(archive_of, NULL, map); }

static int largest_first(const void *left, const void *right) {
    const Share *one = left, *other = right;
    return one->size == other->size ? strcmp(one->owner.bytes, other->owner.bytes) : one->size < other->size ? 1 : -1;
}

void size_print(FILE *stream, const Program *program, Text map, size_t total) {
    VECTOR(Share) shares = {0};
    Map sizes = sizes_by(owner_of, program, map);
    size_t counted = 0;
    MAP_FOR_EACH(entry, &sizes) {
        if (entry->value) VECTOR_PUSH(&shares, (Share){entry->key, (size_t)entry->value});
        counted += (size_t)entry->value;
    }
    if (counted < total)
        VECTOR_PUSH(&shares, (Share){text_of("symbols, debug information and padding"), total - counted});
    VECTOR_SORT(&shares, largest_first);
    VECTOR_PUSH(&shares, (Share){text_of("in all"), total});
    VECTOR_FOR_EACH(share, &shares)
        fprintf(stream, "%10zu %5.1f%%  %s\n", share->size, 100.0 * (double)share->size / (double)total,
                share->owner.bytes);
}
