// rt/ext/mbstring/regex.c: mb_ereg() and its kin.
#include "rt/ext/mbstring/regex.h"

#include <stdlib.h>

typedef struct RegexState {
    const Encoding *encoding;  // NULL to follow the internal one
    RegexOptions options;
    // What mb_ereg_search() works on. The subject is in UTF-8, and the position counts bytes of the program's text.
    String *subject;
    Pattern *pattern;
    size_t position, length;
    Array *groups;
} RegexState;

static void start(void *state) {
    ((RegexState *)state)->options = (RegexOptions){.dot_takes_newline = true, .is_one_line = true, .syntax = 'r'};
}

static void forget_groups(RegexState *state) {
    array_release(state->groups);
    state->groups = NULL;
}

static void finish(void *state) {
    RegexState *own = state;
    string_release(own->subject);
    if (own->pattern) pattern_release(own->pattern);
    forget_groups(own);
}

static RegexState *regex_state(void) {
    static StateKey key = {.size = sizeof(RegexState), .start = start, .finish = finish};
    return request_state(&key);
}

// The one among the encodings of expressions that serves for `encoding`, or NULL.
static const Encoding *supported_form(const Encoding *encoding) {
    static const EncodingId forms[][2] = {
        {ENCODING_EUCJP_WIN, ENCODING_EUC_JP}, {ENCODING_CP932, ENCODING_SJIS},   {ENCODING_SJIS_WIN, ENCODING_SJIS},
        {ENCODING_UTF_16BE, ENCODING_UTF_16},  {ENCODING_UTF_32, ENCODING_UCS_4}, {ENCODING_UTF_32BE, ENCODING_UCS_4},
        {ENCODING_UTF_32LE, ENCODING_UCS_4LE},
    };
    static const char names[] =
        "EUC-JP UTF-8 UTF-16 UTF-16LE UCS-4 UCS-4LE SJIS BIG-5 EUC-CN EUC-TW EUC-KR KOI8-R ASCII";
    for (size_t i = 0; i < LENGTH_OF(forms); i++)
        if (encoding == &mb_encodings[forms[i][0]]) return &mb_encodings[forms[i][1]];
    if (!encoding) return NULL;
    return strstr(encoding->name, "8859") || words_include_caseless(names, encoding->name, strlen(encoding->name))
               ? encoding
               : NULL;
}

static const Encoding *regex_encoding(void) {
    const Encoding *encoding = regex_state()->encoding;
    if (!encoding) encoding = supported_form(mb_configured_encoding());
    return encoding ? encoding : ENCODING_OF(UTF_8);
}

Value php_mb_regex_encoding(String *name) {
    if (!name)
        return value_from_c(regex_encoding() == ENCODING_OF(BIG_5)    ? "BIG5"
                            : regex_encoding() == ENCODING_OF(KOI8_R) ? "KOI8R"
                                                                      : regex_encoding()->name);
    const Encoding *encoding = strncasecmp(name->bytes, "byte", strlen("byte"))
                                   ? supported_form(encoding_named(name->bytes, name->length))
                                   : NULL;
    if (encoding)
        regex_state()->encoding = encoding;
    else
        throw_argument_error(CLASS(ValueError), 1, "must be a valid encoding, \"%s\" given", name->bytes);
    return VALUE_TRUE;
}

String *php_mb_regex_set_options(String *letters) {
    RegexOptions previous = regex_state()->options, options;
    if (letters && regex_options_read(letters, &options)) regex_state()->options = options;
    return regex_options_text(previous);
}

// NULL if it is malformed.
static String *to_utf8(String *text) {
    return mb_text_is_valid(text, regex_encoding()) ? mb_text_convert(text, regex_encoding(), ENCODING_OF(UTF_8))
                                                    : NULL;
}

static String *part_of(String *subject, size_t start, size_t end) {
    String *part = string_slice(subject, start, end - start);
    if (regex_encoding() == ENCODING_OF(UTF_8)) return part;
    String *converted = mb_text_convert(part, ENCODING_OF(UTF_8), regex_encoding());
    string_release(part);
    return converted;
}

static void add_part(Buffer *result, String *subject, size_t start, size_t end) {
    String *part = part_of(subject, start, end);
    buffer_add_string(result, part);
    string_release(part);
}

static Pattern *compile(String *source, const String *letters, bool ignores_case, bool is_anchored) {
    RegexOptions options = regex_state()->options;
    if (letters && !regex_options_read(letters, &options)) return NULL;
    options.ignores_case |= ignores_case;
    return regex_compile(source, options, regex_encoding(), is_anchored);
}

// The search has no pattern if the text or the expression is malformed.
static Search search_begin(String *source, String *text, const String *letters, bool ignores_case, bool is_anchored) {
    String *subject = to_utf8(text);
    return (Search){.subject = subject,
                    .pattern = subject ? compile(source, letters, ignores_case, is_anchored) : NULL};
}

static void search_end(Search *search) {
    string_release(search->subject);
    if (search->pattern) pattern_release((Pattern *)search->pattern);
}

// Each search starts afresh, and leaves preg_last_error() alone.
static bool search_from(Search *search, size_t position) {
    int last_error = *pattern_last_error();
    search->position = position;
    search->avoids_empty = false;
    bool is_found = search->pattern && position <= search->subject->length && search_next(search);
    if (search->has_failed && !search->avoids_native) {
        search->avoids_native = true;
        search->has_failed = false;
        is_found = search_next(search);
    }
    *pattern_last_error() = last_error;
    return is_found;
}

// For the functions whose result cannot tell a failure from no match. PCRE2 may reach its limit where Oniguruma would
// not.
static bool search_or_warn(Search *search, size_t position) {
    bool is_found = search_from(search, position);
    if (search->has_failed) builtin_warning("mbregex search failure: retry-limit-in-match over");
    return is_found;
}

static bool took_part(const Search *search, uint32_t group) {
    return group < search->count && search->offsets[2 * group] != UNMATCHED;
}

static String *group_text(const Search *search, uint32_t group) {
    return took_part(search, group)
               ? part_of(search->subject, search->offsets[2 * group], search->offsets[2 * group + 1])
               : string_empty();
}

// Of the groups with one name, the last that took part.
static uint32_t group_named(const Search *search, const char *name, size_t length) {
    uint32_t found = UINT32_MAX;
    for (uint32_t i = 0; search->pattern->names && i < search->pattern->group_count; i++) {
        const String *own = search->pattern->names[i];
        if (own && !bytes_compare(own->bytes, own->length, name, length) &&
            (found == UINT32_MAX || took_part(search, i)))
            found = i;
    }
    return found;
}

static Value text_or_false(OWNED String *text, bool keeps_empty) {
    if (text->length || keeps_empty) return value_string(text);
    string_release(text);
    return VALUE_FALSE;
}

typedef enum EmptyGroups { EMPTY_IS_FALSE, UNMATCHED_IS_FALSE, NONE_IS_FALSE } EmptyGroups;

static Array *groups_of(const Search *search, EmptyGroups rule) {
    const Pattern *pattern = search->pattern;
    Array *groups = array_new(pattern->group_count);
    for (uint32_t i = 0; i < pattern->group_count; i++)
        array_append(groups,
                     text_or_false(group_text(search, i),
                                   rule == NONE_IS_FALSE || (rule == UNMATCHED_IS_FALSE && took_part(search, i))));
    for (uint32_t i = 0; pattern->names && i < pattern->group_count; i++) {
        String *name = pattern->names[i];
        if (name)
            array_set(groups, key_string(name),
                      text_or_false(group_text(search, group_named(search, name->bytes, name->length)), false));
    }
    return groups;
}

static bool match(String *source, String *text, Reference *matches, bool ignores_case) {
    if (!source->length) {
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
        return false;
    }
    Search search = search_begin(source, text, NULL, ignores_case, false);
    bool is_found = search_or_warn(&search, 0);
    if (matches) reference_assign(matches, value_array(is_found ? groups_of(&search, EMPTY_IS_FALSE) : array_empty()));
    search_end(&search);
    return is_found;
}

bool php_mb_ereg(String *source, String *text, Reference *matches) { return match(source, text, matches, false); }
bool php_mb_eregi(String *source, String *text, Reference *matches) { return match(source, text, matches, true); }

bool php_mb_ereg_match(String *source, String *text, String *letters) {
    Search search = search_begin(source, text, letters, false, true);
    bool is_found = search_or_warn(&search, 0);
    search_end(&search);
    return is_found;
}

// The group that \1, \k<name> or \k'1' at `at` stands for, with its length, or UINT32_MAX.
static uint32_t read_reference(const Search *search, const char *at, size_t *length) {
    *length = 2;
    if (byte_is_digit(at[1])) return at[1] == '0' || !search->pattern->names ? (uint32_t)(at[1] - '0') : UINT32_MAX;
    const char *name = at + 3,
               *close = at[1] == 'k' && byte_is_one_of(at[2], "<'") ? strchr(name, at[2] == '<' ? '>' : '\'') : NULL;
    if (!close || close == name) return UINT32_MAX;
    *length = (size_t)(close - at) + 1;
    if (name + strspn(name, "0123456789") < close) return group_named(search, name, (size_t)(close - name));
    unsigned long number = strtoul(name, NULL, 10);
    return number < search->pattern->group_count && (!number || !search->pattern->names) ? (uint32_t)number
                                                                                         : UINT32_MAX;
}

static void add_expanded(Buffer *result, const Search *search, String *template) {
    size_t plain = 0;
    for (size_t at = 0, length; at + 1 < template->length; at += length) {
        length = 1;
        uint32_t group =
            template->bytes[at] == '\\' ? read_reference(search, template->bytes + at, &length) : UINT32_MAX;
        if (group >= search->pattern->group_count) {
            length = 1;
            continue;
        }
        add_part(result, template, plain, at);
        if (took_part(search, group))
            add_part(result, search->subject, search->offsets[2 * group], search->offsets[2 * group + 1]);
        plain = at + length;
    }
    add_part(result, template, plain, template->length);
}

static void add_computed(Buffer *result, const Search *search, const Callable *callback) {
    Value groups = value_array(groups_of(search, NONE_IS_FALSE)), answer = callable_call(callback, ARGUMENTS(groups));
    String *text = value_to_string(answer);
    buffer_add_string(result, text);
    string_release(text);
    value_release(answer);
    value_release(groups);
}

static size_t after_character(const String *subject, size_t position) {
    if (position >= subject->length) return position + 1;
    return (size_t)(utf8_skip(subject->bytes + position, string_end(subject), 1) - subject->bytes);
}

static Value replace(String *source, String *replacement, const Callable *callback, String *text, String *letters,
                     bool ignores_case) {
    Search search = search_begin(source, text, letters, ignores_case, false);
    if (!search.subject) return VALUE_NULL;
    String *template = !replacement ? NULL
                       : regex_encoding() == ENCODING_OF(UTF_8)
                           ? string_retain(replacement)
                           : mb_text_convert(replacement, regex_encoding(), ENCODING_OF(UTF_8));
    Buffer result = {0};
    size_t copied = 0;
    for (size_t position = 0; !has_thrown() && search_from(&search, position);) {
        add_part(&result, search.subject, copied, search.offsets[0]);
        copied = search.offsets[1];
        position = copied > position ? copied : after_character(search.subject, position);
        if (template)
            add_expanded(&result, &search, template);
        else
            add_computed(&result, &search, callback);
    }
    add_part(&result, search.subject, copied, search.subject->length);
    if (search.has_failed)
        builtin_warning("mbregex search failure in php_mbereg_replace_exec(): retry-limit-in-match over");
    Value replaced = value_string(buffer_finish(&result));
    if (!search.pattern || search.has_failed) value_replace(&replaced, VALUE_FALSE);
    string_release(template);
    search_end(&search);
    return replaced;
}

Value php_mb_ereg_replace(String *source, String *replacement, String *text, String *letters) {
    return replace(source, replacement, NULL, text, letters, false);
}
Value php_mb_eregi_replace(String *source, String *replacement, String *text, String *letters) {
    return replace(source, replacement, NULL, text, letters, true);
}
Value php_mb_ereg_replace_callback(String *source, const Callable *callback, String *text, String *letters) {
    return replace(source, NULL, callback, text, letters, false);
}

Value php_mb_split(String *source, String *text, int64_t limit) {
    Search search = search_begin(source, text, NULL, false, false);
    Value pieces = search.pattern ? value_array(array_new(0)) : VALUE_FALSE;
    size_t piece = 0, length = search.pattern ? search.subject->length : 0;
    for (size_t position = 0; (limit < 0 || limit > 1) && position < length && search_from(&search, position);) {
        if (search.offsets[1] == position) {
            position = after_character(search.subject, position);
            continue;
        }
        if (search.offsets[0] == length) break;
        array_append(pieces.array, value_string(part_of(search.subject, piece, search.offsets[0])));
        piece = position = search.offsets[1];
        limit -= limit > 0;
    }
    if (search.pattern) array_append(pieces.array, value_string(part_of(search.subject, piece, length)));
    if (search.has_failed) {
        builtin_warning("mbregex search failure in mbsplit(): retry-limit-in-match over");
        value_replace(&pieces, VALUE_FALSE);
    }
    search_end(&search);
    return pieces;
}

static bool choose_pattern(RegexState *state, String *source, const String *letters) {
    if (!source) return true;
    Pattern *pattern = compile(source, letters, false, false);
    if (state->pattern) pattern_release(state->pattern);
    return (state->pattern = pattern);
}

bool php_mb_ereg_search_init(String *text, String *source, String *letters) {
    RegexState *state = regex_state();
    if (source && !source->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    if (has_thrown() || !choose_pattern(state, source, letters)) return false;
    String *subject = to_utf8(text);
    string_release(state->subject);
    state->subject = subject ? subject : string_empty();
    state->length = text->length;
    state->position = subject ? 0 : text->length;
    forget_groups(state);
    return subject;
}

// From an offset in the subject to one in the program's text.
static size_t original_offset(String *subject, size_t offset) {
    if (regex_encoding() == ENCODING_OF(UTF_8)) return offset;
    String *prefix = part_of(subject, 0, offset);
    size_t length = prefix->length;
    string_release(prefix);
    return length;
}

// The other way, to the first character that starts there or later.
static size_t subject_offset(const RegexState *state) {
    size_t low = 0, high = state->subject->length + 1;
    while (low < high) {
        size_t middle = (low + high) / 2, start = middle;
        while (utf8_is_continuation(state->subject->bytes[start])) start++;
        if (original_offset(state->subject, start) < state->position)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < state->subject->length && utf8_is_continuation(state->subject->bytes[low])) low++;
    return low;
}

static bool search_on(String *source, const String *letters, Stretch *found) {
    RegexState *state = regex_state();
    forget_groups(state);
    if (!choose_pattern(state, source, letters)) return false;
    if (!state->pattern || !state->subject) {
        throw_error(CLASS(Error), "No %s was provided", state->pattern ? "string" : "pattern");
        return false;
    }
    Search search = {.pattern = state->pattern, .subject = state->subject};
    bool is_found = search_or_warn(&search, subject_offset(state));
    state->position = is_found ? original_offset(state->subject, search.offsets[1]) : state->length;
    if (!is_found) return false;
    found->start = original_offset(state->subject, search.offsets[0]);
    found->length = state->position - found->start;
    state->groups = groups_of(&search, UNMATCHED_IS_FALSE);
    return true;
}

bool php_mb_ereg_search(String *source, String *letters) { return search_on(source, letters, &(Stretch){0}); }

Value php_mb_ereg_search_pos(String *source, String *letters) {
    Stretch found;
    if (!search_on(source, letters, &found)) return VALUE_FALSE;
    Array *pair = array_new(2);
    array_append(pair, value_int((int64_t)found.start));
    array_append(pair, value_int((int64_t)found.length));
    return value_array(pair);
}

Value php_mb_ereg_search_regs(String *source, String *letters) {
    return php_mb_ereg_search(source, letters) ? php_mb_ereg_search_getregs() : VALUE_FALSE;
}

Value php_mb_ereg_search_getregs(void) { return value_retain(value_array_or_false(regex_state()->groups)); }
int64_t php_mb_ereg_search_getpos(void) { return (int64_t)regex_state()->position; }

bool php_mb_ereg_search_setpos(int64_t offset) {
    RegexState *state = regex_state();
    if (offset < 0 && state->subject) offset += (int64_t)state->length;
    if (offset < 0 || (state->subject && (size_t)offset > state->length))
        throw_argument_error(CLASS(ValueError), 1, "is out of range");
    else
        state->position = (size_t)offset;
    return true;
}
