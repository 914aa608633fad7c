// sema/infer/profile_read.c: reads a profile's text.
#include <errno.h>
#include <stdlib.h>

#include "base/memory.h"
#include "sema/infer/profile.h"

enum { MOST_FIELDS = 13 };

typedef struct Reader {
    Profile *profile;
    Text fields[MOST_FIELDS];
    size_t field_count;
    bool is_in_run, is_sound;
    ProfiledRoutine *routine;
    Map known_sources[2];  // by whether they start in code
} Reader;

static void split(Reader *reader, Text line) {
    reader->field_count = 0;
    for (size_t start = 0, end = 0; end <= line.length; end++) {
        if (end < line.length && line.bytes[end] != ' ') continue;
        if (reader->field_count < MOST_FIELDS) reader->fields[reader->field_count] = text_slice(line, start, end);
        reader->field_count++;
        start = end + 1;
    }
}

static uint64_t number(Reader *reader, size_t field, int base, uint64_t limit) {
    Text text = reader->fields[field];
    char *end;
    errno = 0;
    uint64_t value = strtoull(text.bytes, &end, base);
    bool is_sound = text.length && text.bytes[0] >= '0' && end == text.bytes + text.length && !errno && value <= limit;
    reader->is_sound &= is_sound;
    return is_sound ? value : 0;
}

static Text name(const Reader *reader, size_t field) { return text_percent_decode(reader->fields[field]); }

static void read_source(Reader *reader) {
    GeneratedSource source = {name(reader, 2), name(reader, 3), text_is(reader->fields[1], "eval")};
    reader->is_sound &= (source.starts_in_code || text_is(reader->fields[1], "file")) && source.name.length;
    if (map_add(&reader->known_sources[source.starts_in_code], source.text, NULL))
        VECTOR_PUSH(&reader->profile->sources, source);
}

static void read_function(Reader *reader) {
    uint32_t op_count = (uint32_t)number(reader, 2, 10, UINT32_MAX);
    reader->routine = map_get(&reader->profile->routines, reader->fields[1]);
    if (reader->routine) {
        reader->is_sound &= reader->routine->op_count == op_count;
    } else {
        reader->routine = NEW(ProfiledRoutine);
        *reader->routine = (ProfiledRoutine){name(reader, 3), name(reader, 4), .op_count = op_count};
        map_put(&reader->profile->routines, reader->fields[1], reader->routine);
    }
}

static void add_targets(Reader *reader, Observation *op) {
    Text callee = reader->fields[11], class = name(reader, 12);
    if (op->callee_identity.bytes && !text_equal(op->callee_identity, callee)) op->flags |= OBSERVED_CALLEES;
    op->callee_identity = callee;
    map_add(&op->class_names, class, NULL);
    if (op->class_names.count > 1) op->flags |= OBSERVED_CLASSES;
}

static Observation *observation_at(ProfiledRoutine *routine, uint32_t point) {
    const void *key = (const void *)((uintptr_t)point + 1);
    Observation *op = map_get_pointer(&routine->observations, key);
    if (op) return op;
    op = NEW(Observation);
    op->point = point;
    map_put_pointer(&routine->observations, key, op);
    return op;
}

static void read_op(Reader *reader) {
    enum { LARGEST_COUNT = 56 };
    uint64_t point = number(reader, 1, 10, UINT32_MAX), most = (uint64_t)1 << LARGEST_COUNT;
    if (!(reader->is_sound &= reader->routine && point < reader->routine->op_count)) return;
    Observation *op = observation_at(reader->routine, (uint32_t)point);
    uint64_t count = number(reader, 3, 10, most);
    op->line = (uint32_t)number(reader, 2, 10, UINT32_MAX);
    op->count += count;
    op->true_count += number(reader, 4, 10, count);
    op->failures += number(reader, 5, 10, most);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) op->operands[i] |= (uint16_t)number(reader, 6 + i, 16, UINT16_MAX);
    op->result |= (uint16_t)number(reader, 9, 16, UINT16_MAX);
    op->flags |= (uint32_t)number(reader, 10, 16, UINT32_MAX);
    reader->routine->work += count;
    if (count) add_targets(reader, op);
}

static bool is_record(const Reader *reader, const char *keyword, size_t field_count) {
    return reader->is_in_run && reader->field_count == field_count && text_is(reader->fields[0], keyword);
}

// Gives what is wrong with it, or NULL.
static const char *read_line(Reader *reader, Text line) {
    split(reader, line);
    if (!reader->is_in_run && text_starts_with(line, PROFILE_MAGIC)) {
        if (number(reader, 1, 10, UINT32_MAX) > PROFILE_VERSION) return "is from a later version of tusk";
        reader->is_in_run = true;
        reader->profile->run_count++;
    } else if (is_record(reader, "function", 5)) {
        read_function(reader);
    } else if (is_record(reader, "source", 4)) {
        read_source(reader);
    } else if (is_record(reader, "op", MOST_FIELDS)) {
        read_op(reader);
    } else {
        reader->is_sound = is_record(reader, "end", 1);
        reader->is_in_run = false;
        reader->routine = NULL;
    }
    return reader->is_sound ? NULL : "is damaged";
}

Profile *profile_parse(Text contents, Text *problem) {
    Reader reader = {.profile = NEW(Profile), .is_sound = true};
    size_t number = 0;
    *problem = text_of("it is not a profile");
    if (!text_starts_with(contents, PROFILE_MAGIC)) return NULL;
    for (size_t start = 0, end; start < contents.length; start = end + 1) {
        const char *newline = memchr(contents.bytes + start, '\n', contents.length - start);
        end = newline ? (size_t)(newline - contents.bytes) : contents.length;
        const char *fault =
            read_line(&reader, text_slice(contents, start, end - (end > start && contents.bytes[end - 1] == '\r')));
        number++;
        if (!fault) continue;
        *problem = text_format("line %zu %s", number, fault);
        return NULL;
    }
    *problem = text_format("it is cut short after line %zu", number);
    return reader.is_in_run ? NULL : reader.profile;
}
