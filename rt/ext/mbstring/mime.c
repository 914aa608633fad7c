// rt/ext/mbstring/mime.c: the encoded words of mail headers (RFC 2047).
#include "rt/ext/mbstring/codec.h"
#include "rt/ext/mbstring/mbstring.h"
#include "standard_stubs.h"

enum { LINE_LIMIT = 74, LONGEST_NEWLINE = 8 };

typedef struct Header {
    Buffer text;
    size_t line_start, indent;
    const String *newline;
    const Encoding *encoding;
    bool uses_base64;
} Header;

static size_t column_of(const Header *header) { return header->text.length - header->line_start + header->indent; }

static void separate(Header *header, bool folds) {
    if (folds) buffer_add(&header->text, header->newline->bytes, strnlen(header->newline->bytes, LONGEST_NEWLINE));
    if (folds || header->text.length) buffer_add_byte(&header->text, ' ');
    if (folds) header->line_start = header->text.length, header->indent = 0;
}

static void put_question_mark(Writer *writer, UNUSED uint32_t point) { writer_put(writer, '?'); }

static String *transfer_form(const Header *header, const uint32_t *points, size_t count) {
    Writer writer = {.encoding = header->encoding, .reject = put_question_mark};
    writer_write(&writer, points, count);
    String *bytes = writer_finish(&writer);
    Buffer quoted = {0};
    for (const char *at = bytes->bytes; !header->uses_base64 && at < string_end(bytes); at++) {
        if (byte_is_letter(*at) || byte_is_one_of(*at, "!*+-/"))
            buffer_add_byte(&quoted, *at);
        else
            buffer_add_hex_escape(&quoted, '=', *at);
    }
    String *form = header->uses_base64 ? php_base64_encode(bytes) : buffer_finish(&quoted);
    string_release(bytes);
    return form;
}

// As many characters as the line holds, and at least one. Returns how many.
static size_t add_encoded_word(Header *header, const uint32_t *points, size_t count) {
    buffer_add_format(&header->text, "=?%s?%c?", header->encoding->mime_name, header->uses_base64 ? 'B' : 'Q');
    size_t fitting = 1;
    for (size_t most = count < LINE_LIMIT ? count : LINE_LIMIT; fitting < most;) {
        size_t middle = (fitting + most + 1) / 2;
        String *form = transfer_form(header, points, middle);
        if (column_of(header) + form->length < LINE_LIMIT)
            fitting = middle;
        else
            most = middle - 1;
        string_release(form);
    }
    String *form = transfer_form(header, points, fitting);
    buffer_add_format(&header->text, "%s?=", form->bytes);
    string_release(form);
    return fitting;
}

static bool is_plain(uint32_t point) { return is_between(point, '!', '~') && !byte_is_one_of(point, "=?_"); }

// Adds the words up to the first that needs encoding, and returns where that starts.
static const uint32_t *add_plain_words(Header *header, const uint32_t *word, const uint32_t *end) {
    while (word < end) {
        const uint32_t *stop = word;
        while (stop < end && *stop == ' ') stop++;
        while (stop < end && is_plain(*stop)) stop++;
        size_t length = (size_t)(stop - word);
        if (stop < end && (*stop != ' ' || length >= LINE_LIMIT)) break;
        if (stop < end || header->text.length) separate(header, column_of(header) + length > LINE_LIMIT);
        while (word < stop) buffer_add_byte(&header->text, (char)*word++);
        word += word < end;
    }
    return word;
}

String *php_mb_encode_mimeheader(String *text, String *charset, String *transfer, String *newline, int64_t indent) {
    const Language *language = mb_current_language();
    Header header = {
        .indent = indent >= 0 && indent < LINE_LIMIT ? (size_t)indent : 0,
        .newline = newline,
        .encoding = charset ? encoding_argument(charset, 2)
                            : encoding_named(language->mail_charset, strlen(language->mail_charset)),
        .uses_base64 = charset || language->mail_header_encoding[0] == 'B',
    };
    if (header.encoding && (!header.encoding->mime_name || header.encoding == ENCODING_OF(QUOTED_PRINTABLE)))
        throw_argument_error(CLASS(ValueError), 2, "\"%s\" cannot be used for MIME header encoding", charset->bytes);
    if (has_thrown()) return NULL;
    if (transfer && byte_is_one_of(transfer->bytes[0], "BbQq"))
        header.uses_base64 = ascii_upper(transfer->bytes[0]) == 'B';
    Points points = points_read(internal_encoding(), text);
    const uint32_t *end = points.items + points.count, *rest = add_plain_words(&header, points.items, end);
    for (bool folds = column_of(&header) + strlen(header.encoding->mime_name) > 55; rest < end; folds = true) {
        separate(&header, folds);
        rest += add_encoded_word(&header, rest, (size_t)(end - rest));
    }
    points_release(points);
    return buffer_finish(&header.text);
}

static void add_converted(Writer *writer, const Encoding *encoding, const char *start, const char *end) {
    Reader reader = reader_of(encoding, start, (size_t)(end - start));
    writer_copy(writer, &reader);
}

// The end of the encoded word at `start`, which it has added, or NULL if there is none.
static const char *add_decoded_word(Writer *writer, const char *start, const char *end) {
    const char *mark = end - start >= 6 && start[0] == '=' && start[1] == '?'
                           ? memchr(start + 2, '?', (size_t)(end - start - 2))
                           : NULL;
    if (!mark || end - mark < 3 || mark[2] != '?' || !byte_is_one_of(mark[1], "BbQq")) return NULL;
    const Encoding *encoding = encoding_named(start + 2, (size_t)(mark - start - 2));
    if (!encoding) return NULL;
    const char *content = mark + 3, *close = bytes_find(content, end, "?=", 2);
    String *form = string_allocate((size_t)((close ? close : end - (content < end && end[-1] == '?')) - content));
    for (size_t i = 0; i < form->length; i++) form->bytes[i] = content[i] == '_' ? ' ' : content[i];
    Writer bytes = {.encoding = ENCODING_OF(8BIT), .reject = put_question_mark};
    add_converted(&bytes, ascii_upper(mark[1]) == 'B' ? ENCODING_OF(BASE64) : ENCODING_OF(QUOTED_PRINTABLE),
                  form->bytes, string_end(form));
    add_converted(writer, encoding, buffer_bytes(&bytes.text), buffer_bytes(&bytes.text) + bytes.text.length);
    buffer_discard(&bytes.text);
    string_release(form);
    return close ? close + 2 : end;
}

String *php_mb_decode_mimeheader(String *text) {
    Writer writer = {.encoding = internal_encoding(), .reject = put_question_mark};
    bool owes_space = false;
    for (const char *at = text->bytes, *end = string_end(text), *next; at < end; at = next) {
        if ((next = add_decoded_word(&writer, at, end))) {
            owes_space = strspn(next, " \t\r\n");
            next += strspn(next, " \t\r\n");
            continue;
        }
        if (owes_space) writer_put(&writer, ' ');
        owes_space = false;
        if (byte_is_one_of(*at, "\r\n")) {
            next = at + strspn(at, " \t\r\n");
            if (next < end) writer_put(&writer, ' ');
        } else {
            for (next = at + 1; next < end && !byte_is_one_of(*next, "=\r\n");) next++;
            add_converted(&writer, ENCODING_OF(ASCII), at, next);
        }
    }
    return writer_finish(&writer);
}
