// rt/ext/mbstring/regex_syntax.c: Oniguruma's options, and compiling an expression with them.
#include "rt/ext/mbstring/regex.h"

bool regex_options_read(const String *letters, RegexOptions *options) {
    *options = (RegexOptions){.syntax = 'r'};
    for (const char *at = letters->bytes; at < string_end(letters); at++) {
        options->ignores_case |= *at == 'i';
        options->is_extended |= *at == 'x';
        options->dot_takes_newline |= *at == 'm' || *at == 'p';
        options->is_one_line |= *at == 's' || *at == 'p';
        options->is_longest |= *at == 'l';
        options->avoids_empty |= *at == 'n';
        if (byte_is_one_of(*at, "jugcrzbd")) {
            options->syntax = *at;
        } else if (!byte_is_one_of(*at, "ixmspln")) {
            throw_error(CLASS(ValueError), "Option \"%c\" is not supported", *at);
            return false;
        }
    }
    return true;
}

String *regex_options_text(RegexOptions options) {
    return string_format("%s%s%s%s%s%c", options.ignores_case ? "i" : "", options.is_extended ? "x" : "",
                         (const char *[]){"", "m", "s", "p"}[options.dot_takes_newline + 2 * options.is_one_line],
                         options.is_longest ? "l" : "", options.avoids_empty ? "n" : "", options.syntax);
}

// Escapes such as \xE3 stand for bytes of the encoding.
static String *with_bytes_unescaped(const String *source, const Encoding *encoding) {
    Buffer bytes = {0};
    for (const char *at = source->bytes; at < string_end(source);) {
        bool is_byte = at[0] == '\\' && at[1] == 'x' && is_hex_pair(at + 2) && hex_pair_value(at + 2) & 0x80;
        size_t length = at[0] == '\\' && at[1] == '\\' ? 2 : 1;
        if (is_byte)
            buffer_add_byte(&bytes, hex_pair_value(at + 2));
        else
            buffer_add(&bytes, at, length);
        at += is_byte ? strlen("\\x00") : length;
    }
    String *raw = buffer_finish(&bytes), *text = mb_text_convert(raw, encoding, ENCODING_OF(UTF_8));
    string_release(raw);
    return text;
}

Pattern *regex_compile(String *source, RegexOptions options, const Encoding *encoding, bool is_anchored) {
    if (!mb_text_is_valid(source, encoding)) {
        builtin_warning("Pattern is not valid under %s encoding", encoding->name);
        return NULL;
    }
    char problem[PATTERN_PROBLEM_SIZE] = "the option l is not supported";
    String *text = with_bytes_unescaped(source, encoding), *expression = regex_translate(text, options, is_anchored);
    Pattern *pattern = options.is_longest ? NULL : pattern_compile_bare(expression, problem);
    string_release(text);
    string_release(expression);
    if (!pattern) builtin_warning("mbregex compile err: %s", problem);
    return pattern;
}
