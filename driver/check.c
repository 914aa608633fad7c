#include "driver/check.h"

#include "driver/build.h"
#include "rt/ext/json/json.h"
#include "sema/lint/survey.h"

static const char *const gravity_names[] = {
    [GRAVITY_NOTE] = "note", [GRAVITY_WARNING] = "warning", [GRAVITY_ERROR] = "error"};

static size_t count_of(const Findings *findings, Gravity gravity) {
    size_t count = 0;
    VECTOR_FOR_EACH(finding, findings) count += finding->gravity == gravity;
    return count;
}

static size_t column_of(const Finding *finding) {
    Text text = finding->file->source->text;
    size_t offset = finding->span.start < text.length ? finding->span.start : text.length, start = offset;
    while (start && text.bytes[start - 1] != '\n' && text.bytes[start - 1] != '\r') start--;
    return offset - start + 1;
}

static const char *counted(size_t count, const char *noun) {
    return text_format("%zu %s%s", count, noun, count == 1 ? "" : "s").bytes;
}

static void print_text(const Findings *findings, const Program *program) {
    VECTOR_FOR_EACH(finding, findings)
        printf("%s:%u:%zu: %s: %s\n", finding->file->source->path.bytes, finding->span.line, column_of(finding),
               gravity_names[finding->gravity], finding->message.bytes);
    size_t errors = count_of(findings, GRAVITY_ERROR), warnings = count_of(findings, GRAVITY_WARNING);
    if (errors || warnings)
        printf("%s and %s in %s\n", counted(errors, "error"), counted(warnings, "warning"),
               counted(program->files.count, "file"));
    else
        printf("No faults in %s\n", counted(program->files.count, "file"));
}

static void set_member(Array *object, const char *name, Value value) {
    array_set(object, key_name(string_from_c(name)), value);
}

static Value describe(const Finding *finding) {
    Array *object = array_new_hashed(0);
    set_member(object, "file", value_from_c(finding->file->source->path.bytes));
    set_member(object, "line", value_int(finding->span.line));
    set_member(object, "column", value_int((int64_t)column_of(finding)));
    set_member(object, "severity", value_from_c(gravity_names[finding->gravity]));
    set_member(object, "kind", value_from_c(finding->kind));
    set_member(object, "message", value_from_c(finding->message.bytes));
    return value_array(object);
}

static void print_json(const Findings *findings) {
    enum { DEPTH = 3 };
    Array *report = array_new_hashed(0), *list = array_new(findings->count);
    VECTOR_FOR_EACH(finding, findings) array_append(list, describe(finding));
    set_member(report, "errors", value_int((int64_t)count_of(findings, GRAVITY_ERROR)));
    set_member(report, "warnings", value_int((int64_t)count_of(findings, GRAVITY_WARNING)));
    set_member(report, "findings", value_array(list));
    Buffer text = {0};
    json_write(&text, value_array(report),
               CONSTANT_JSON_PRETTY_PRINT | CONSTANT_JSON_UNESCAPED_SLASHES | CONSTANT_JSON_INVALID_UTF8_SUBSTITUTE,
               DEPTH);
    puts(buffer_finish(&text)->bytes);
}

int command_check(Options *options) {
    const Program *program = load_program(options);
    if (!program) return STATUS_FAILED;
    Findings findings = survey_findings(survey_program(program), options->checks_all);
    if (options->prints_json)
        print_json(&findings);
    else
        print_text(&findings, program);
    return count_of(&findings, GRAVITY_ERROR) ? STATUS_FAILED : 0;
}
