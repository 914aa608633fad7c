#include "rt/core/ops/profile.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/memory/heap.h"
#include "rt/core/ops/operations.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"

typedef struct Profile {
    const char *path;
    RoutineRecord *routines;
    SourceRecord *sources;
    Array *by_code;  // while it is written
} Profile;

// A server's worker counts over all of its requests.
static PER_PROCESS Profile recorded;

// Writing.

static void write_text(FILE *stream, const char *bytes, size_t length) {
    fputc(' ', stream);
    for (const unsigned char *byte = (const unsigned char *)bytes; length--; byte++) {
        if (*byte <= ' ' || *byte == '%')
            fprintf(stream, "%%%02X", *byte);
        else
            fputc(*byte, stream);
    }
}

static void write_name(FILE *stream, const String *name) { write_text(stream, name->bytes, name->length); }

static void write_source(FILE *stream, const SourceRecord *source) {
    enum { LEAST_WORK = 100 };  // in operations; below this, it is not worth the room in an executable
    uint64_t work = 0;
    for (size_t i = 0; i < source->routine_count; i++) {
        const RoutineRecord *routine = source->routines[i];
        for (uint32_t point = 0; routine->code && point < routine->code->point_count; point++)
            work += routine->ops[point].count;
    }
    if (work < LEAST_WORK) return;
    fprintf(stream, "source %s", source->starts_in_code ? "eval" : "file");
    write_name(stream, source->name);
    write_text(stream, source->text, source->length);
    fputc('\n', stream);
}

static void write_op(FILE *stream, const Profile *profile, const RoutineRecord *routine, uint32_t point) {
    const OpRecord *op = &routine->ops[point];
    const Value *callee = op->callee ? array_find_int(profile->by_code, (intptr_t)op->callee) : NULL;
    fprintf(stream, "op %u %u %" PRIu64 " %" PRIu64 " %" PRIu64 " %x %x %x %x %x %s", point,
            code_point(routine->code, point).line & POINT_LINE, op->count, op->true_count, op->failures,
            op->operands[0], op->operands[1], op->operands[2], op->result, op->flags,
            callee ? ((RoutineRecord *)callee->pointer)->identity : "-");
    write_name(stream, op->class ? op->class->name : LITERAL("-"));
    fputc('\n', stream);
}

static void write_run(FILE *stream, const Profile *profile) {
    fprintf(stream, PROFILE_MAGIC "%d\n", PROFILE_VERSION);
    for (const SourceRecord *source = profile->sources; source; source = source->next) write_source(stream, source);
    for (const RoutineRecord *routine = profile->routines; routine; routine = routine->next) {
        const Code *code = routine->code;
        String *name = code->lexical_scope && !(code->flags & CODE_CLOSURE)
                           ? string_format("%s::%s", code->lexical_scope->name->bytes, code->function.name->bytes)
                           : string_retain(code->function.name);
        fprintf(stream, "function %s %u", routine->identity, code->point_count);
        write_name(stream, name->length ? name : LITERAL("-"));
        write_name(stream, code->file);
        fputc('\n', stream);
        string_release(name);
        for (uint32_t point = 0; point < code->point_count; point++)
            if (routine->ops[point].count || routine->ops[point].failures) write_op(stream, profile, routine, point);
    }
    fputs("end\n", stream);
}

static bool is_profile_or_empty(int descriptor) {
    char start[sizeof PROFILE_MAGIC - 1];
    ssize_t length = platform_read(descriptor, start, sizeof start);
    return length == 0 || (length == sizeof start && memcmp(start, PROFILE_MAGIC, sizeof start) == 0);
}

// Gives what went wrong, having left the earlier runs whole.
static const char *append_run(int descriptor, const Profile *profile) {
    if (!platform_lock(descriptor, LOCKING_EXCLUSIVE)) return strerror(errno);
    if (!is_profile_or_empty(descriptor)) return "it is some other kind of file";
    int64_t end = platform_seek(descriptor, 0, SEEK_END);
    FILE *stream = platform_appending_stream(descriptor);
    if (!stream) return strerror(errno);
    write_run(stream, profile);
    bool has_failed = ferror(stream);
    if (fclose(stream) == 0 && !has_failed) return NULL;
    const char *problem = strerror(errno);
    return platform_truncate(descriptor, end) ? problem : strerror(errno);
}

static void finish(void) {
    Profile *profile = &recorded;
    heap.limit = 0;
    profile->by_code = array_new_hashed(0);
    for (RoutineRecord *routine = profile->routines; routine; routine = routine->next)
        array_set(profile->by_code, key_int((intptr_t)routine->code), value_pointer(routine));
    int descriptor = platform_open(profile->path, FILE_READS | FILE_WRITES | FILE_CREATES | FILE_APPENDS, 0666);
    const char *problem = descriptor < 0 ? strerror(errno) : append_run(descriptor, profile);
    if (problem) fprintf(stderr, "tusk: cannot add to the profile %s: %s\n", profile->path, problem);
    if (descriptor >= 0) platform_close(descriptor);
}

// Recording.

void profile_enter(RoutineRecord *record, const char *identity, const char *path) {
    if (LIKELY(record->code)) return;
    if (!recorded.routines) atexit(finish);
    record->code = frame_code(request.frame);
    record->identity = identity;
    record->next = recorded.routines;
    recorded.routines = record;
    if (path) recorded.path = path;
}

void profile_add_source(SourceRecord *source) {
    source->next = recorded.sources;
    recorded.sources = source;
}

// The period is not kept exactly, lest it fall in step with the program.
bool profile_samples(RoutineRecord *record) {
    enum { FIRST_SAMPLE = 32 };
    uint64_t chance = record->chances++;
    return chance >= FIRST_SAMPLE && (chance * 0x9E3779B97F4A7C15U >> 40) % PROFILE_SAMPLE_PERIOD == 0;
}

static bool descends_from(const Class *class, const Class *ancestor) {
    while (class && class != ancestor) class = class->parent;
    return class;
}

// A class that was made at run time goes with its request, so the nearest compiled ancestor stands for it.
static void note_class(OpRecord *record, const Class *class) {
    if (LIKELY(record->class == class)) return;
    bool is_first = !record->class && !(record->flags & OBSERVED_CLASSES);
    if (!is_first || !lifetime_is_in_executable(class)) record->flags |= OBSERVED_CLASSES;
    if (is_first) record->class = class;
    while (record->class && !(lifetime_is_in_executable(record->class) && descends_from(class, record->class)))
        record->class = record->class->parent;
}

void profile_operands(OpRecord *record, const Value *first, const Value *second, const Value *third) {
    const Value *operands[] = {first, second, third};
    record->count++;
    for (size_t i = 0; i < LENGTH_OF(operands); i++) {
        Value value = operands[i] ? value_deref(*operand_place((Value *)operands[i])) : VALUE_UNDEFINED;
        if (operands[i]) record->operands[i] |= 1U << value.tag;
        if (i == 0 && !first) value = value_object_or_null(receiver_object(request.frame->receiver));
        if (i == 0 && value.tag == TAG_OBJECT) note_class(record, value.object->class);
    }
}

void profile_result(OpRecord *record, const Value *result) {
    Value value = *operand_place((Value *)result);
    record->result |= 1U << value.tag | 1U << value_deref(value).tag;
}

void profile_callee(OpRecord *record, const Value *callee) {
    const Code *code = ((const Function *)callee->pointer)->code;
    if (record->callee && record->callee != code) record->flags |= OBSERVED_CALLEES;
    if (code->flags & (CODE_HAS_REFERENCE_PARAMETER | CODE_RETURNS_REFERENCE))
        record->flags |= OBSERVED_REFERENCE_PARAMETER;
    record->callee = code;
}
