// rt/ext/standard/mail.c: mail(), which hands a message to the command in sendmail_path.
#include <inttypes.h>

#include "rt/ext/standard/mail.h"
#include "rt/ext/standard/shell.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// What sendmail exits with.
enum { SENDMAIL_SENT = 0, SENDMAIL_UNAVAILABLE = 69, SENDMAIL_QUEUED = 75 };

static bool is_fold(const char *at) { return at[0] == '\r' && at[1] == '\n' && (at[2] == ' ' || at[2] == '\t'); }

// What is wrong with a header's value, or NULL.
static const char *value_problem(const String *value) {
    for (const char *at = value->bytes; at < string_end(value); at += is_fold(at) ? 3 : 1) {
        if (!*at) return "NULL character that is not allowed in the header";
        if (*at == '\n' && at[1] != ' ' && at[1] != '\t') return "LF character that is not allowed in the header";
        if (*at == '\r' && !is_fold(at))
            return at[1] == '\n' ? "CRLF characters that are used as a line separator and are not allowed in the header"
                                 : "CR character that is not allowed in the header";
    }
    return NULL;
}

static void add_header(Buffer *text, const String *name, const String *value) {
    bool is_name = true;
    for (size_t i = 0; i < name->length; i++)
        is_name &= name->bytes[i] > ' ' && name->bytes[i] <= '~' && name->bytes[i] != ':';
    if (!is_name)
        throw_error(CLASS(ValueError), "Header name \"%s\" contains invalid characters", name->bytes);
    else if (value_problem(value))
        throw_error(CLASS(ValueError), "Header \"%s\" contains %s", name->bytes, value_problem(value));
    buffer_add_format(text, "%s: %s\r\n", name->bytes, value->bytes);
}

static void add_repeated_header(Buffer *text, const String *name, const Array *values) {
    ARRAY_FOR_EACH(entry, values) {
        if (entry.key.string)
            throw_error(CLASS(TypeError), "Header \"%s\" must only contain numeric keys, \"%s\" found", name->bytes,
                        entry.key.string->bytes);
        else if (entry.value.tag != TAG_STRING)
            throw_error(CLASS(TypeError), "Header \"%s\" must only contain values of type string, %s found",
                        name->bytes, value_name(entry.value));
        else
            add_header(text, name, entry.value.string);
        if (has_thrown()) return;
    }
}

static void add_entry(Buffer *text, const String *name, Value value) {
    String *lower = string_lower((String *)name);
    if (string_is(lower, "to") || string_is(lower, "subject"))
        throw_error(CLASS(ValueError), "The additional headers cannot contain the \"%s\" header",
                    string_is(lower, "to") ? "To" : "Subject");
    else if (value.tag == TAG_STRING)
        add_header(text, name, value.string);
    else if (value.tag != TAG_ARRAY)
        throw_error(CLASS(TypeError), "Header \"%s\" must be of type array|string, %s given", name->bytes,
                    value_name(value));
    else if (words_include_caseless("orig-date from sender reply-to cc bcc message-id references in-reply-to",
                                    name->bytes, name->length))
        throw_error(CLASS(TypeError), "Header \"%s\" must be of type string, array given", lower->bytes);
    else
        add_repeated_header(text, name, value.array);
    string_release(lower);
}

String *mail_header_text(Value headers) {
    Buffer text = {0};
    if (headers.tag == TAG_STRING && argument_is_path(headers.string, 4)) buffer_add_string(&text, headers.string);
    ARRAY_FOR_EACH(entry, headers.tag == TAG_ARRAY ? headers.array : &empty_array) {
        if (entry.key.string)
            add_entry(&text, entry.key.string, entry.value);
        else
            throw_error(CLASS(TypeError), "Header name cannot be numeric, %" PRId64 " given", entry.key.index);
        if (has_thrown()) break;
    }
    while (text.length && byte_is_space(buffer_bytes(&text)[text.length - 1])) text.length--;
    return buffer_finish(&text);
}

// An empty line would end the headers early.
static bool is_malformed(const char *headers) {
    if (*headers && (*headers <= ' ' || *headers > '~' || *headers == ':')) return true;
    return strstr(headers, "\n\n") || strstr(headers, "\n\r") || strstr(headers, "\r\r");
}

// Control characters, other than those that fold the line, become spaces.
static void add_field(Buffer *text, const char *name, const String *value, const char *ending) {
    const char *end = string_end(value);
    while (end > value->bytes && byte_is_space(end[-1])) end--;
    buffer_add_c(text, name);
    for (const char *at = value->bytes; at < end; at += is_fold(at) ? 3 : 1)
        buffer_add(text, byte_is_control(*at) && !is_fold(at) ? " " : at, is_fold(at) ? 3 : 1);
    buffer_add_c(text, ending);
}

static String *compose(const String *to, const String *subject, const String *message, const String *headers) {
    const char *mode = ini_text(INI_MAIL_CR_LF_MODE);
    const char *ending = strcmp(mode, "crlf") != 0 || ini_bool(INI_MAIL_MIXED_LF_AND_CRLF) ? "\n" : "\r\n";
    Buffer text = {0};
    add_field(&text, "To: ", to, ending);
    add_field(&text, "Subject: ", subject, ending);
    buffer_add_format(&text, "%s%s%s%s%s", headers->bytes, headers->length ? ending : "", ending, message->bytes,
                      ending);
    return buffer_finish(&text);
}

static bool deliver(OWNED String *text, String *parameters) {
    String *escaped = php_escapeshellcmd(
        *ini_text(INI_MAIL_FORCE_EXTRA_PARAMETERS) ? ini_string(INI_MAIL_FORCE_EXTRA_PARAMETERS) : parameters);
    String *command = escaped ? string_format("%s %s", ini_text(INI_SENDMAIL_PATH), escaped->bytes) : NULL;
    Stream *stream = command ? shell_open(command, "w") : NULL;
    if (command && !stream)
        builtin_warning("Could not execute mail delivery program '%s'", ini_text(INI_SENDMAIL_PATH));
    if (stream) stream_write_string(stream, text);
    int status = stream ? shell_close(stream) : SENDMAIL_UNAVAILABLE;
    string_release(command);
    string_release(escaped);
    string_release(text);
    return status == SENDMAIL_SENT || status == SENDMAIL_QUEUED;
}

bool php_mail(String *to, String *subject, String *message, Value additional_headers, String *additional_params) {
    String *headers = mail_header_text(additional_headers);
    bool is_valid = !has_thrown() && !is_malformed(headers->bytes);
    if (!is_valid && !has_thrown()) builtin_warning("Multiple or malformed newlines found in additional_header");
    bool is_sent = is_valid && deliver(compose(to, subject, message, headers), additional_params);
    string_release(headers);
    return is_sent;
}
