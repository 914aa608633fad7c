// rt/ext/standard/shell_escape.c: quoting for the shell, which reads characters as the locale does.

#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/child.h"
#include "standard_stubs.h"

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

String *php_escapeshellarg(String *argument) {
    if (!fits_command_line(argument->length, "Argument")) return NULL;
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
    Buffer escaped = {0};
    const char *closing = NULL;
    for (const char *at = command->bytes, *end = string_end(command); at < end; at = add_character(&escaped, at, end)) {
        if (!locale_character_length(at, end)) continue;
        bool is_quote = *at == '"' || *at == '\'';
        if (at == closing)
            closing = NULL;
        else if (is_quote ? closing || !(closing = strchr(at + 1, *at))
                          : byte_is_one_of(*at, "#&;`|*?~<>^()[]{}$\\\n\xFF"))
            buffer_add_byte(&escaped, '\\');
    }
    return buffer_finish(&escaped);
}
