// rt/ext/mbstring/regex_syntax.c: from Oniguruma's options and syntax to PCRE2's.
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

// The operators that a syntax writes with a backslash, and which are plain characters without one.
static const char *escaped_operators(char syntax) {
    return syntax == 'g' ? "(){}|+?" : syntax == 'c' ? "(){}|" : syntax == 'b' ? "(){}" : "";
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
    String *raw = buffer_finish(&bytes), *text = text_convert(raw, encoding, ENCODING_OF(UTF_8));
    string_release(raw);
    return text;
}

typedef struct Translation {
    Buffer text;
    char syntax;
    bool is_in_class, has_names;
} Translation;

static const char *translate_escape(Translation *translation, const char *at) {
    Buffer *text = &translation->text;
    if (*at == 'u' && is_hex_pair(at + 1) && is_hex_pair(at + 3)) {
        buffer_add_format(text, "\\x{%.4s}", at + 1);
        return at + strlen("u0000");
    }
    if (ascii_lower(*at) == 'h')
        buffer_add_format(text, translation->is_in_class ? "[:%sxdigit:]" : "[[:%sxdigit:]]", *at == 'H' ? "^" : "");
    else if (!translation->is_in_class && byte_is_one_of(*at, escaped_operators(translation->syntax)))
        buffer_add_byte(text, *at);
    else if (*at == 'v')
        buffer_add_c(text, "\\x0B");
    else
        buffer_add(text, at - 1, 2);
    return at + 1;
}

// After "(?". Ruby's option m is Perl's s.
static const char *translate_group(Translation *translation, const char *at) {
    buffer_add_c(&translation->text, "(?");
    translation->has_names |= *at == '\'' || (*at == '<' && at[1] != '=' && at[1] != '!');
    for (; translation->syntax == 'r' && byte_is_one_of(*at, "imx-"); at++)
        buffer_add_byte(&translation->text, *at == 'm' ? 's' : *at);
    return at;
}

// The length of what starts at `at` and means the same in both.
static size_t pass_plain(Translation *translation, const char *at) {
    if (translation->is_in_class) {
        const char *close = at[0] == '[' && at[1] == ':' ? strstr(at, ":]") : NULL;
        translation->is_in_class = *at != ']';
        return close ? (size_t)(close - at) + 2 : 1;
    }
    if (*at != '[') return 1;
    translation->is_in_class = true;
    size_t length = at[1] == '^' ? 2 : 1;
    return length + (at[length] == ']');
}

static void translate(Translation *translation, const char *at, const char *end) {
    while (at < end) {
        bool is_operator = !translation->is_in_class;
        if (*at == '\\' && at + 1 < end) {
            at = translate_escape(translation, at + 1);
        } else if (is_operator && byte_is_one_of(*at, escaped_operators(translation->syntax))) {
            buffer_add_format(&translation->text, "\\%c", *at++);
        } else if (is_operator && at[0] == '(' && at[1] == '?') {
            at = translate_group(translation, at + 2);
        } else if (is_operator && at[0] == '{' && at[1] == ',' && byte_is_digit(at[2])) {
            buffer_add_format(&translation->text, "%c0", *at++);
        } else {
            size_t length = pass_plain(translation, at);
            buffer_add(&translation->text, at, length);
            at += length;
        }
    }
}

static String *expression_for(const String *text, RegexOptions options, bool is_anchored) {
    Translation translation = {.syntax = options.syntax};
    translate(&translation, text->bytes, string_end(text));
    String *body = buffer_finish(&translation.text);
    Buffer expression = {0};
    // Once a group has a name, those without one do not capture.
    buffer_add_format(&expression, "%s(?J%s%s%s%s%s)%s", options.avoids_empty ? "(*NOTEMPTY)" : "",
                      options.ignores_case ? "i" : "", options.is_extended ? "x" : "",
                      options.dot_takes_newline ? "s" : "", options.is_one_line ? "" : "m",
                      translation.has_names ? "n" : "", is_anchored ? "\\A(?:" : "");
    buffer_add_string(&expression, body);
    if (is_anchored) buffer_add_c(&expression, options.is_extended ? "\n)" : ")");
    string_release(body);
    return buffer_finish(&expression);
}

Pattern *regex_compile(String *source, RegexOptions options, const Encoding *encoding, bool is_anchored) {
    if (!text_is_valid(source, encoding)) {
        builtin_warning("Pattern is not valid under %s encoding", encoding->name);
        return NULL;
    }
    char problem[PATTERN_PROBLEM_SIZE] = "the option l is not supported";
    String *text = with_bytes_unescaped(source, encoding), *expression = expression_for(text, options, is_anchored);
    Pattern *pattern = options.is_longest ? NULL : pattern_compile_bare(expression, problem);
    string_release(text);
    string_release(expression);
    if (!pattern) builtin_warning("mbregex compile err: %s", problem);
    return pattern;
}
