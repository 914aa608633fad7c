// rt/ext/mbstring/mail.c: mb_send_mail(), which encodes a message as the language or the program's own headers say.
#include "rt/ext/standard/mail.h"

#include "rt/ext/mbstring/mbstring.h"
#include "standard_stubs.h"

// Where the value of a header starts, or NULL.
static const char *header_value(const String *headers, const char *name) {
    for (const char *line = headers->bytes; *line; line += strcspn(line, "\n"), line += *line == '\n')
        if (!strncasecmp(line, name, strlen(name))) return line + strlen(name) + strspn(line + strlen(name), " \t");
    return NULL;
}

static const Encoding *charset_of(const char *type) {
    const char *name = type ? strcasestr(type, "charset=") : NULL;
    if (!name || name > type + strcspn(type, "\n"))
        name = mb_current_language()->mail_charset;
    else
        name += strlen("charset=") + strspn(name + strlen("charset="), "\" ");
    int length = (int)strcspn(name, "\" \r\n");
    const Encoding *charset = encoding_named(name, (size_t)length);
    if (charset && charset->mime_name) return charset;
    builtin_warning("Unsupported charset \"%.*s\" - will be regarded as ascii", length, name);
    return ENCODING_OF(ASCII);
}

static const Encoding *transfer_encoding_of(const char *name) {
    int length = (int)strcspn(name, "\r\n");
    const Encoding *encoding = encoding_named(name, (size_t)length);
    if (encoding == ENCODING_OF(BASE64) || encoding == ENCODING_OF(7BIT) || encoding == ENCODING_OF(8BIT))
        return encoding;
    builtin_warning("Unsupported transfer encoding \"%.*s\" - will be regarded as 8bit", length, name);
    return ENCODING_OF(8BIT);
}

static String *encoded_subject(String *subject, const Encoding *charset) {
    enum { ROOM_FOR_A_LIST_PREFIX = 27 };
    String *name = string_from_c(charset->name), *scheme = string_from_c(mb_current_language()->mail_header_encoding);
    String *newline = ini_bool(INI_MAIL_MIXED_LF_AND_CRLF) ? LITERAL("\n") : LITERAL("\r\n");
    String *encoded = php_mb_encode_mimeheader(subject, name, scheme, newline, ROOM_FOR_A_LIST_PREFIX);
    string_release(name);
    string_release(scheme);
    return encoded;
}

bool php_mb_send_mail(String *to, String *subject, String *message, Value additional_headers, String *parameters) {
    if (additional_headers.tag == TAG_STRING && !argument_is_path(additional_headers.string, 4)) return false;
    String *given = mail_header_text(additional_headers);
    const char *type = header_value(given, "Content-Type:"),
               *transfer_name = header_value(given, "Content-Transfer-Encoding:");
    const Encoding *charset = charset_of(type),
                   *transfer =
                       transfer_encoding_of(transfer_name ? transfer_name : mb_current_language()->mail_body_encoding);
    Buffer lines = {0};
    if (given->length) buffer_add_format(&lines, "%s\r\n", given->bytes);
    if (!header_value(given, "MIME-Version:")) buffer_add_c(&lines, "MIME-Version: 1.0\r\n");
    if (!type) buffer_add_format(&lines, "Content-Type: text/plain; charset=%s\r\n", charset->mime_name);
    if (!transfer_name) buffer_add_format(&lines, "Content-Transfer-Encoding: %s\r\n", transfer->name);
    String *headers = buffer_finish(&lines), *title = has_thrown() ? NULL : encoded_subject(subject, charset);
    String *text = mb_text_convert(message, internal_encoding(), charset),
           *body = mb_text_convert(text, ENCODING_OF(8BIT), transfer);
    bool is_sent = title && php_mail(to, title, body, value_string(headers), parameters ? parameters : LITERAL(""));
    String *const used[] = {given, headers, title, text, body};
    for (size_t i = 0; i < LENGTH_OF(used); i++) string_release(used[i]);
    return is_sent;
}
