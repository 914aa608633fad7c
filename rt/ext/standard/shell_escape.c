// rt/ext/standard/shell_escape.c: quoting for the shell, which reads characters as the locale does.

#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/child.h"
#include "rt/platform/system.h"
#include "standard_stubs.h"

#define SHELL_SIGNS "#&;`|*?~<>^()[]{}$\\\n\xFF"

static bool fits_command_line(size_t length, const char *what) {
    size_t longest = platform_longest_command();
    if (length <= longest - strlen("'' ")) return true;
    throw_error(CLASS(ValueError), "%s exceeds the allowed length of %zu bytes", what, longest);
    return false;
}

// Copies a character, or drops one malformed byte.
static const char *add_character(Buffer *text, const char *at, const char *end) {
    size_t length = locale_character_length(at, end);
    buffer_add(text, at, length);
    return at + (length ? length : 1);
}

// Nothing can hide these from cmd.exe between quotes, so PHP drops them. A last backslash must not escape the quote.
static String *quote_for_windows(const String *argument) {
    String *quoted = string_format("\"%s", argument->bytes);
    size_t backslashes = 0;
    for (char *at = quoted->bytes + 1; *at; at++) {
        if (byte_is_one_of(*at, "\"%!")) *at = ' ';
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    return backslashes % 2 ? string_append(quoted, "\\\"", 2) : string_append(quoted, "\"", 1);
}

static String *escape_for_windows(const String *command) {
    Buffer escaped = {0};
    for (const char *at = command->bytes; *at; buffer_add_byte(&escaped, *at++))
        if (byte_is_one_of(*at, "\"'%!" SHELL_SIGNS)) buffer_add_byte(&escaped, '^');
    return buffer_finish(&escaped);
}

String *php_escapeshellarg(String *argument) {
    if (!fits_command_line(argument->length, "Argument")) return NULL;
    if (PLATFORM_IS_WINDOWS) return quote_for_windows(argument);
    Buffer quoted = {0};
    buffer_add_byte(&quoted, '\'');
    for (const char *at = argument->bytes, *end = string_end(argument); at < end; at = add_character(&quoted, at, end))
        if (*at == '\'') buffer_add_c(&quoted, "'\\'");
    buffer_add_byte(&quoted, '\'');
    return buffer_finish(&quoted);
}

// Quotes that come in pairs are left as they are.
String *php_escapeshellcmd(String *command) {
    if (!fits_command_line(command->length, "Command")) return NULL;
    if (PLATFORM_IS_WINDOWS) return escape_for_windows(command);
    Buffer escaped = {0};
    const char *closing = NULL;
    for (const char *at = command->bytes, *end = string_end(command); at < end; at = add_character(&escaped, at, end)) {
        if (!locale_character_length(at, end)) continue;
        bool is_quote = *at == '"' || *at == '\'';
        if (at == closing)
            closing = NULL;
        else if (is_quote ? closing || !(closing = strchr(at + 1, *at)) : byte_is_one_of(*at, SHELL_SIGNS))
            buffer_add_byte(&escaped, '\\');
    }
    return buffer_finish(&escaped);
}
