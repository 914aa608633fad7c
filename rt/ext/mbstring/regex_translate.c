// rt/ext/mbstring/regex_translate.c: from Oniguruma's syntax to PCRE2's.
//
// Much looks alike and means something else: `[a[b]]` is a class in a class, `a{2}+` repeats `a{2}`, `(?i)` reaches
// over the alternatives after it, `\w` takes combining marks, and `\p{Han}` leaves out the punctuation that scripts
// share.
#include "rt/ext/mbstring/regex.h"

#define WORD "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}"
#define IF_AFTER_WORD "(?(?<=[" WORD "])"
#define BEFORE_WORD "(?=[" WORD "])"
#define NOT_BEFORE_WORD "(?![" WORD "])"

typedef struct Translation {
    Buffer text;
    const char *at, *end;  // the text ends in NUL
    char syntax;
    bool is_extended, has_names;
} Translation;

static bool take(Translation *translation, const char *text) {
    if (strncmp(translation->at, text, strlen(text)) != 0) return false;
    translation->at += strlen(text);
    return true;
}

static void copy_up_to(Translation *translation, Buffer *text, const char *end) {
    buffer_add_between(text, translation->at, end);
    translation->at = end;
}

static void copy_character(Translation *translation, Buffer *text) {
    copy_up_to(translation, text, utf8_skip(translation->at, translation->end, 1));
}

static void copy_through(Translation *translation, Buffer *text, char last) {
    const char *found = memchr(translation->at + 1, last, (size_t)(translation->end - translation->at - 1));
    copy_up_to(translation, text, found ? found + 1 : translation->end);
}

// The operators that a syntax writes with a backslash, and which are plain characters without one.
static const char *escaped_operators(char syntax) {
    return syntax == 'g' ? "(){}|+?" : syntax == 'c' ? "(){}|" : syntax == 'b' ? "(){}" : "";
}

static bool is_like_perl(const Translation *translation) { return byte_is_one_of(translation->syntax, "zj"); }

// A set of characters: what can stand in one of PCRE2's classes, and expressions for the rest, each after a bar.
typedef struct Set {
    Buffer members, alternatives;
} Set;

// Writes an expression that matches one character, and empties the set.
static void set_finish(Set *set, bool is_negated, Buffer *text) {
    String *members = buffer_finish(&set->members), *alternatives = buffer_finish(&set->alternatives);
    bool is_plain = members->length && !alternatives->length;
    if (!is_plain) buffer_add_c(text, is_negated ? "(?:(?!" : "(?:");
    buffer_add_c(text, !members->length ? "(?!)" : is_plain && is_negated ? "[^" : "[");
    buffer_add_string(text, members);
    if (members->length) buffer_add_byte(text, ']');
    buffer_add_string(text, alternatives);
    if (!is_plain) buffer_add_c(text, is_negated ? ")\\p{Any})" : ")");
    string_release(members);
    string_release(alternatives);
    *set = (Set){0};
}

// The classes of POSIX, which \p{} can name too. False for any other name.
static bool set_add_named(Set *set, const char *name, size_t length, bool is_negated) {
    static const char *const classes[][2] = {
        {"alnum", "\\p{Alphabetic}\\p{Nd}"},
        {"alpha", "\\p{Alphabetic}"},
        {"ascii", "[:ascii:]"},
        {"blank", "\\t\\p{Zs}"},
        {"cntrl", "\\p{Cc}"},
        {"digit", "\\p{Nd}"},
        {"graph", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}"},
        {"lower", "\\p{Lowercase}"},
        {"print", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}\\p{Z}"},
        {"punct", "[:punct:]"},
        {"space", "\\p{White_Space}"},
        {"upper", "\\p{Uppercase}"},
        {"word", WORD},
        {"xdigit", "0-9A-Fa-f"},
    };
    for (size_t i = 0; i < LENGTH_OF(classes); i++) {
        if (bytes_compare_caseless(name, length, classes[i][0], strlen(classes[i][0]))) continue;
        buffer_add_format(is_negated ? &set->alternatives : &set->members, is_negated ? "|[^%s]" : "%s", classes[i][1]);
        return true;
    }
    return false;
}

static bool is_script(const char *name, int length) {
    char problem[PATTERN_PROBLEM_SIZE];
    String *trial = string_format("\\p{sc:%.*s}", length, name);
    Pattern *pattern = pattern_compile_bare(trial, problem);
    string_release(trial);
    if (pattern) pattern_release(pattern);
    return pattern;
}

// After "\p{" or "\P{".
static void read_property(Translation *translation, Set *set, bool is_negated) {
    is_negated ^= take(translation, "^");
    const char *name = translation->at, *close = strchrnul(name, '}');
    int length = (int)(close - name);
    translation->at = *close ? close + 1 : close;
    if (!set_add_named(set, name, (size_t)length, is_negated))
        buffer_add_format(&set->members, "\\%c{%s%.*s%.1s", is_negated ? 'P' : 'p',
                          is_script(name, length) ? "sc:" : "", length, name, close);
}

// Reads an escape that stands for several characters, if there is one.
static bool read_set_escape(Translation *translation, Set *set) {
    if (*translation->at != '\\') return false;
    char letter = translation->at[1], lower = ascii_lower(letter);
    if (take(translation, "\\p{") || take(translation, "\\P{")) {
        read_property(translation, set, letter == 'P');
        return true;
    }
    const char *name = lower == 'w'                                 ? "word"
                       : lower == 's'                               ? "space"
                       : lower == 'd'                               ? "digit"
                       : lower == 'h' && translation->syntax == 'r' ? "xdigit"
                                                                    : NULL;
    if (name) translation->at += 2;
    return name && set_add_named(set, name, strlen(name), letter != lower);
}

// At a backslash. Of the letters that do not spell a character, `operators` mean the same in both, and the rest mean
// themselves.
static void read_escape(Translation *translation, Buffer *text, const char *operators) {
    const char *at = ++translation->at;
    if (*at == 'u' && is_hex_pair(at + 1) && is_hex_pair(at + 3)) {
        buffer_add_format(text, "\\x{%.4s}", at + 1);
        translation->at += strlen("u0000");
    } else if (take(translation, "v")) {
        buffer_add_c(text, "\\x0B");
    } else if (take(translation, "c") || take(translation, "C-")) {
        buffer_add_c(text, "\\c");
        copy_character(translation, text);
    } else if (byte_is_one_of(*at, "xo") && at[1] == '{') {
        buffer_add_byte(text, '\\');
        copy_through(translation, text, '}');
    } else {
        if (!byte_is_letter(*at) || byte_is_one_of(*at, "abefnrtxuM") || byte_is_one_of(*at, operators))
            buffer_add_byte(text, '\\');
        size_t digits = *at == 'x'           ? strspn(at + 1, "0123456789ABCDEFabcdef")
                        : byte_is_digit(*at) ? strspn(at + 1, "0123456789")
                                             : 0;
        copy_character(translation, text);
        copy_up_to(translation, text, translation->at + (digits < 2 ? digits : 2));
    }
}

static bool read_posix_class(Translation *translation, Set *set) {
    const char *at = translation->at;
    if (at[0] != '[' || at[1] != ':') return false;
    const char *name = at + (at[2] == '^' ? 3 : 2), *end = name;
    while (byte_is_lower(*end)) end++;
    if (end[0] != ':' || end[1] != ']' || !set_add_named(set, name, (size_t)(end - name), at[2] == '^')) return false;
    translation->at = end + 2;
    return true;
}

static void read_class_character(Translation *translation, Buffer *members) {
    if (*translation->at == '\\') {
        read_escape(translation, members, "");
        return;
    }
    if (byte_is_one_of(*translation->at, "[]^-:.=")) buffer_add_byte(members, '\\');
    copy_character(translation, members);
}

static bool nests_classes(const Translation *translation) { return byte_is_one_of(translation->syntax, "rj"); }
static void read_class(Translation *translation, Buffer *text);

static void read_class_member(Translation *translation, Set *set) {
    if (read_posix_class(translation, set) || read_set_escape(translation, set)) return;
    if (nests_classes(translation) && take(translation, "[")) {
        buffer_add_byte(&set->alternatives, '|');
        read_class(translation, &set->alternatives);
        return;
    }
    read_class_character(translation, &set->members);
    const char *at = translation->at;
    if (at[0] != '-' || at + 1 == translation->end || at[1] == ']' || (at[1] == '&' && at[2] == '&')) return;
    copy_character(translation, &set->members);
    read_class_character(translation, &set->members);
}

// After "[". Of sets joined by &&, all but the last become look-aheads.
static void read_class(Translation *translation, Buffer *text) {
    stack_check();
    bool is_negated = take(translation, "^"), is_intersection = false;
    Set set = {0};
    for (const char *first = translation->at; translation->at == first || !take(translation, "]");) {
        if (translation->at == translation->end) {
            buffer_add_c(&set.alternatives, "|[");  // for PCRE2 to find unclosed
            break;
        }
        if (!nests_classes(translation) || !take(translation, "&&")) {
            read_class_member(translation, &set);
            continue;
        }
        buffer_add_c(text, is_intersection ? "(?=" : is_negated ? "(?:(?!(?=" : "(?:(?=");
        set_finish(&set, false, text);
        buffer_add_byte(text, ')');
        is_intersection = true;
    }
    set_finish(&set, is_negated && !is_intersection, text);
    if (is_intersection) buffer_add_c(text, is_negated ? ")\\p{Any})" : ")");
}

// Takes an operator as the syntax spells it.
static bool take_operator(Translation *translation, char symbol) {
    bool is_escaped = byte_is_one_of(symbol, escaped_operators(translation->syntax));
    return take(translation, (char[]){'\\', symbol, '\0'} + !is_escaped);
}

static void read_sequence(Translation *translation);

// After "(?". Ruby's option m is Perl's s, and x is dealt with here. False if there is something else.
static bool read_options(Translation *translation) {
    const char *end = translation->at + strspn(translation->at, translation->syntax == 'r' ? "imx-" : "imsx-");
    if (*end != ':' && *end != ')') return false;
    bool is_on = true;
    for (; translation->at < end; translation->at++) {
        char letter = *translation->at;
        is_on &= letter != '-';
        if (letter == 'x')
            translation->is_extended = is_on;
        else
            buffer_add_byte(&translation->text, letter == 'm' && translation->syntax == 'r' ? (char)'s' : letter);
    }
    return true;
}

// After "(?", what is neither options nor a comment.
static void copy_group_kind(Translation *translation) {
    const char *at = translation->at;
    bool is_look_behind = at[0] == '<' && byte_is_one_of(at[1], "=!");
    if (!is_look_behind && byte_is_one_of(*at, "<'(")) {
        translation->has_names |= *at != '(';
        copy_through(translation, &translation->text, *at == '<' ? '>' : *at == '(' ? ')' : '\'');
    } else if (at < translation->end) {
        copy_up_to(translation, &translation->text, at + 1 + is_look_behind);
    }
}

// After "(". Options that stand alone, as in (?i), start a group that ends with the one around it.
static void read_group(Translation *translation) {
    Buffer *text = &translation->text;
    bool was_extended = translation->is_extended, is_implied = false;
    buffer_add_byte(text, '(');
    if (take(translation, "?")) {
        buffer_add_byte(text, '?');
        if (!read_options(translation)) {
            copy_group_kind(translation);
        } else if (is_like_perl(translation) && take(translation, ")")) {
            buffer_add_byte(text, ')');
            return;
        } else {
            is_implied = *translation->at++ == ')';
            buffer_add_byte(text, ':');
        }
    }
    read_sequence(translation);
    if (is_implied || take_operator(translation, ')')) buffer_add_byte(text, ')');
    translation->is_extended = was_extended;
}

static void read_escaped_atom(Translation *translation) {
    Buffer *text = &translation->text;
    const char *at = translation->at;
    Set set = {0};
    if (read_set_escape(translation, &set)) {
        set_finish(&set, false, text);
    } else if (take(translation, "\\b")) {
        buffer_add_c(text, IF_AFTER_WORD NOT_BEFORE_WORD "|" BEFORE_WORD ")");
    } else if (take(translation, "\\B")) {
        buffer_add_c(text, IF_AFTER_WORD BEFORE_WORD "|" NOT_BEFORE_WORD ")");
    } else if (byte_is_one_of(at[1], "kg") && byte_is_one_of(at[2], "<'")) {
        copy_up_to(translation, text, at + 2);
        copy_through(translation, text, at[2] == '<' ? '>' : '\'');
    } else if (at[1] == 'Q' && is_like_perl(translation)) {
        const char *close = strstr(at, "\\E");
        copy_up_to(translation, text, close ? close + 2 : translation->end);
    } else {
        read_escape(translation, text, "AGKRXYZyz");
    }
}

static void read_atom(Translation *translation) {
    if (take_operator(translation, '(')) {
        read_group(translation);
    } else if (take(translation, "[")) {
        read_class(translation, &translation->text);
    } else if (*translation->at == '\\') {
        read_escaped_atom(translation);
    } else {
        if (*translation->at == '{' || byte_is_one_of(*translation->at, escaped_operators(translation->syntax)))
            buffer_add_byte(&translation->text, '\\');
        copy_character(translation, &translation->text);
    }
}

static void skip_comments(Translation *translation) {
    while (translation->at < translation->end) {
        bool is_group = take(translation, "(?#");
        if (is_group || (translation->is_extended && *translation->at == '#')) {
            translation->at = strchrnul(translation->at, is_group ? ')' : '\n');
            take(translation, ")");
        } else if (translation->is_extended && byte_is_space(*translation->at)) {
            translation->at++;
        } else {
            return;
        }
    }
}

// Reads {n}, {n,}, {,m} or {n,m}, with what modifies it. NULL if there is none.
static String *read_interval(Translation *translation) {
    const char *start = translation->at;
    if (!take_operator(translation, '{')) return NULL;
    const char *counts = translation->at, *comma = counts + strspn(counts, "0123456789");
    const char *end = translation->at = *comma == ',' ? comma + 1 + strspn(comma + 1, "0123456789") : comma;
    if (end - counts == (*comma == ',') || !take_operator(translation, '}')) {
        translation->at = start;
        return NULL;
    }
    bool is_lazy = (*comma == ',' || translation->syntax != 'r') && take(translation, "?");
    bool is_possessive = !is_lazy && is_like_perl(translation) && take(translation, "+");
    return string_format("{%s%.*s}%s", comma == counts ? "0" : "", (int)(end - counts), counts,
                         is_lazy         ? "?"
                         : is_possessive ? "+"
                                         : "");
}

// NULL if there is none.
static String *read_quantifier(Translation *translation) {
    skip_comments(translation);
    for (const char *symbol = "*+?"; *symbol; symbol++)
        if (take_operator(translation, *symbol))
            return string_format("%c%s", *symbol,
                                 take_operator(translation, '?')   ? "?"
                                 : take_operator(translation, '+') ? "+"
                                                                   : "");
    return read_interval(translation);
}

// A further quantifier repeats all that is before it.
static void read_repetition(Translation *translation) {
    Buffer *text = &translation->text;
    size_t start = text->length;
    read_atom(translation);
    bool is_repeated = false;
    for (String *quantifier; (quantifier = read_quantifier(translation)); string_release(quantifier)) {
        if (is_repeated) {
            String *repeated = string_new(buffer_bytes(text) + start, text->length - start);
            text->length = start;
            buffer_add_c(text, "(?:");
            buffer_add_string(text, repeated);
            buffer_add_byte(text, ')');
            string_release(repeated);
        }
        buffer_add_string(text, quantifier);
        is_repeated = true;
    }
}

// Up to the end, or to a closing parenthesis.
static void read_sequence(Translation *translation) {
    stack_check();
    for (skip_comments(translation); translation->at < translation->end; skip_comments(translation)) {
        Translation ahead = *translation;
        if (take_operator(&ahead, ')')) return;
        if (take_operator(translation, '|'))
            buffer_add_byte(&translation->text, '|');
        else
            read_repetition(translation);
    }
}

String *regex_translate(const String *text, RegexOptions options, bool is_anchored) {
    Translation translation = {
        .at = text->bytes, .end = string_end(text), .syntax = options.syntax, .is_extended = options.is_extended};
    read_sequence(&translation);
    copy_up_to(&translation, &translation.text, translation.end);
    String *body = buffer_finish(&translation.text);
    Buffer expression = {0};
    // Once a group has a name, those without one do not capture.
    buffer_add_format(&expression, "%s(?J%s%s%s%s)%s", options.avoids_empty ? "(*NOTEMPTY)" : "",
                      options.ignores_case ? "i" : "", options.dot_takes_newline ? "s" : "",
                      options.is_one_line || is_like_perl(&translation) ? "" : "m", translation.has_names ? "n" : "",
                      is_anchored ? "\\A(?:" : "");
    buffer_add_string(&expression, body);
    if (is_anchored) buffer_add_byte(&expression, ')');
    string_release(body);
    return buffer_finish(&expression);
}
