// rt/ext/standard/csv.c: comma-separated values.
#include "rt/ext/standard/csv.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

bool csv_dialect_from_arguments(CsvDialect *dialect, const String *separator, const String *enclosure,
                                const String *escape, uint32_t position) {
    if (separator->length != 1 || enclosure->length != 1)
        throw_argument_error(CLASS(ValueError), position + (separator->length == 1), "must be a single character");
    else if (!escape)
        builtin_deprecated("the $escape parameter must be provided as its default value will change");
    else if (escape->length > 1)
        throw_argument_error(CLASS(ValueError), position + 2, "must be empty or a single character");
    int escape_byte = !escape ? '\\' : escape->length ? (unsigned char)escape->bytes[0] : CSV_NO_ESCAPE;
    *dialect = (CsvDialect){separator->bytes[0], enclosure->bytes[0], escape_byte};
    return !has_thrown();
}

typedef struct Record {
    CsvDialect dialect;
    CsvLineSource *next_line;
    void *context;
    String *line;
    const char *at, *limit;  // the limit is before the line's ending
    bool reads_characters;   // a byte of the dialect could be part of a longer character
} Record;

static const char *before_line_ending(const char *start, const char *end) {
    if (end > start && end[-1] == '\n') end--;
    return end > start && end[-1] == '\r' ? end - 1 : end;
}

static void start_line(Record *record, OWNED String *line) {
    string_release(record->line);
    record->line = line;
    record->at = line->bytes;
    record->limit = before_line_ending(line->bytes, string_end(line));
}

// How many bytes the cursor passes as one.
INLINE size_t step(const Record *record) {
    size_t length = UNLIKELY(record->reads_characters) ? locale_character_length(record->at, record->limit) : 1;
    return length ? length : 1;
}

// Moves to the end of the field, and returns where the cursor was.
static const char *pass_field(Record *record) {
    const char *start = record->at;
    while (record->at < record->limit && (*record->at != record->dialect.separator || step(record) > 1))
        record->at += step(record);
    return start;
}

// Reads up to the closing enclosure. False if the line ends first.
static bool read_enclosed_part(Record *record, Buffer *field) {
    CsvDialect dialect = record->dialect;
    while (record->at < record->limit) {
        size_t length = step(record);
        if (length > 1) {
            buffer_add(field, record->at, length);
            record->at += length;
            continue;
        }
        char byte = *record->at++;
        bool has_next = record->at < record->limit;
        if (byte == dialect.enclosure) {
            if (!has_next || *record->at != byte) return true;
            record->at++;
        } else if ((unsigned char)byte == dialect.escape && has_next) {
            buffer_add_byte(field, byte);
            if (step(record) > 1) continue;
            byte = *record->at++;
        }
        buffer_add_byte(field, byte);
    }
    return false;
}

static String *read_field(Record *record) {
    const char *opening = record->at;
    while (opening < record->limit && *opening != record->dialect.separator && byte_is_space(*opening)) opening++;
    if (opening == record->limit || *opening != record->dialect.enclosure) opening = record->at;
    if (opening == record->limit || *opening != record->dialect.enclosure) {
        const char *start = pass_field(record);
        return string_between(start, before_line_ending(start, record->at));
    }
    Buffer field = {0};
    record->at = opening + 1;
    while (!read_enclosed_part(record, &field)) {
        buffer_add_between(&field, record->limit, string_end(record->line));
        String *line = record->next_line ? record->next_line(record->context) : NULL;
        if (!line) break;
        start_line(record, line);
    }
    const char *rest = pass_field(record);
    buffer_add_between(&field, rest, record->at);
    return buffer_finish(&field);
}

Array *csv_parse(String *line, CsvDialect dialect, CsvLineSource *next_line, void *context) {
    Record record = {.dialect = dialect, .next_line = next_line, .context = context};
    record.reads_characters = (dialect.separator | dialect.enclosure) & 0x80 || locale_hides_ascii();
    start_line(&record, string_retain(line));
    Array *fields = array_new(8);
    if (record.at == record.limit) {
        array_append(fields, VALUE_NULL);
    } else {
        do array_append(fields, value_string(read_field(&record)));
        while (record.at++ < record.limit);
    }
    string_release(record.line);
    return fields;
}

static bool needs_enclosure(const String *field, CsvDialect dialect) {
    for (size_t i = 0; i < field->length; i++) {
        char byte = field->bytes[i];
        if (byte == dialect.separator || byte == dialect.enclosure || (unsigned char)byte == dialect.escape ||
            byte_is_one_of(byte, "\n\r\t "))
            return true;
    }
    return false;
}

static void add_enclosed(Buffer *line, const String *field, CsvDialect dialect) {
    bool is_escaped = false;
    buffer_add_byte(line, dialect.enclosure);
    for (size_t i = 0; i < field->length; i++) {
        char byte = field->bytes[i];
        bool escapes = (unsigned char)byte == dialect.escape;
        if (byte == dialect.enclosure && !escapes && !is_escaped) buffer_add_byte(line, byte);
        is_escaped = escapes;
        buffer_add_byte(line, byte);
    }
    buffer_add_byte(line, dialect.enclosure);
}

String *csv_format(const Array *fields, CsvDialect dialect, const String *line_ending) {
    Buffer line = {0};
    uint32_t remaining = array_count(fields);
    ARRAY_FOR_EACH(entry, fields) {
        String *field = value_to_string(entry.value);
        if (needs_enclosure(field, dialect))
            add_enclosed(&line, field, dialect);
        else
            buffer_add_string(&line, field);
        if (--remaining) buffer_add_byte(&line, dialect.separator);
        string_release(field);
    }
    buffer_add_string(&line, line_ending);
    return buffer_finish(&line);
}

Array *php_str_getcsv(String *string, String *separator, String *enclosure, String *escape) {
    CsvDialect dialect;
    if (!csv_dialect_from_arguments(&dialect, separator, enclosure, builtin_argument_count() > 3 ? escape : NULL, 2))
        return NULL;
    return csv_parse(string, dialect, NULL, NULL);
}
