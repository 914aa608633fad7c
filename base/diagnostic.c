#include "base/diagnostic.h"

// Of a very long line, only this many bytes on each side of the caret are shown.
enum { EXCERPT_RADIUS = 160 };

void diagnostics_add(Diagnostics *diagnostics, Severity severity, Span span, Text message) {
    if (!diagnostics_error(diagnostics)) VECTOR_PUSH(diagnostics, (Diagnostic){severity, message, span});
}

void diagnose(Diagnostics *diagnostics, Severity severity, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(diagnostics, severity, span, text_format_list(format, arguments));
    va_end(arguments);
}

const Diagnostic *diagnostics_error(const Diagnostics *diagnostics) {
    if (diagnostics->count && severity_is_error(VECTOR_LAST(diagnostics).severity)) return &VECTOR_LAST(diagnostics);
    return NULL;
}

static const char *severity_label(Severity severity) {
    if (severity_is_error(severity)) return "error";
    return severity == SEVERITY_DEPRECATED ? "deprecated" : "warning";
}

static size_t find_line_end(Text text, size_t offset) {
    while (offset < text.length && text.bytes[offset] != '\n' && text.bytes[offset] != '\r') offset++;
    return offset;
}

static size_t find_line_start(Text text, uint32_t line) {
    size_t offset = 0;
    for (; line > 1; line--) {
        offset = find_line_end(text, offset);
        if (offset == text.length) break;
        offset += text.bytes[offset] == '\r' && text.bytes[offset + 1] == '\n' ? 2 : 1;
    }
    return offset;
}

// PHP's line is not always the one where the span starts; then the caret goes to the first thing on PHP's line.
static size_t find_caret(Text text, Span span, size_t start, size_t end) {
    if (span.start >= start && span.start <= end) return span.start;
    while (start < end && (text.bytes[start] == ' ' || text.bytes[start] == '\t')) start++;
    return start;
}

static bool continues_utf8(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

void diagnostic_print(FILE *stream, const Source *source, const Diagnostic *diagnostic) {
    Text text = source->text;
    size_t start = find_line_start(text, diagnostic->span.line);
    size_t end = find_line_end(text, start);
    size_t caret = find_caret(text, diagnostic->span, start, end);
    fprintf(stream, "%s:%u:%zu: %s: %s\n", source->path.bytes, diagnostic->span.line, caret - start + 1,
            severity_label(diagnostic->severity), diagnostic->message.bytes);

    if (caret - start > EXCERPT_RADIUS) start = caret - EXCERPT_RADIUS;
    if (end - caret > EXCERPT_RADIUS) end = caret + EXCERPT_RADIUS;
    fwrite(text.bytes + start, 1, end - start, stream);
    fputc('\n', stream);
    for (size_t i = start; i < caret; i++)
        if (!continues_utf8(text.bytes[i])) fputc(text.bytes[i] == '\t' ? '\t' : ' ', stream);
    fputs("^\n", stream);
}
