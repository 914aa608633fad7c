// rt/ext/mbstring/regex.c: mb_ereg() and its kin.
#include "rt/ext/mbstring/regex.h"

#include <stdlib.h>

#include "mbstring_stubs.h"

typedef struct RegexState {
    const RegexEncoding *encoding;  // NULL to follow the internal one
    RegexOptions options;
    // What mb_ereg_search() works on.
    String *subject;
    Regex *regex;
    size_t position;
    Array *groups;
} RegexState;

static void start(void *state) {
    ((RegexState *)state)->options = (RegexOptions){ONIG_OPTION_MULTILINE | ONIG_OPTION_SINGLELINE, 'r'};
}

static void forget_groups(RegexState *state) {
    array_release(state->groups);
    state->groups = NULL;
}

static void finish(void *state) {
    string_release(((RegexState *)state)->subject);
    forget_groups(state);
}

static RegexState *regex_state(void) {
    static StateKey key = {.size = sizeof(RegexState), .start = start, .finish = finish};
    return request_state(&key);
}

static const RegexEncoding *regex_encoding(void) {
    const RegexEncoding *encoding = regex_state()->encoding;
    if (!encoding) encoding = regex_encoding_for(mb_configured_encoding());
    return encoding ? encoding : regex_encoding_for(ENCODING_OF(UTF_8));
}

Value php_mb_regex_encoding(String *name) {
    EncodingId current = regex_encoding()->id;
    if (!name)
        return value_from_c(current == ENCODING_BIG_5    ? "BIG5"
                            : current == ENCODING_KOI8_R ? "KOI8R"
                                                         : mb_encodings[current].name);
    const RegexEncoding *encoding = strncasecmp(name->bytes, "byte", strlen("byte"))
                                        ? regex_encoding_for(encoding_named(name->bytes, name->length))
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

// Oniguruma may read past the end of a text that is not.
static bool is_well_formed(String *text) { return mb_text_is_valid(text, &mb_encodings[regex_encoding()->id]); }

static size_t after_character(const Regex *regex, const String *text, size_t position) {
    if (position >= text->length) return position + 1;
    size_t next = position + (size_t)ONIGENC_MBC_ENC_LEN(onig_get_encoding(regex->code),
                                                         (const OnigUChar *)text->bytes + position);
    return next < text->length ? next : text->length;
}

static Regex *compile(const String *source, const String *letters, bool ignores_case) {
    RegexOptions options = regex_state()->options;
    if (letters && !regex_options_read(letters, &options)) return NULL;
    if (ignores_case) options.flags |= ONIG_OPTION_IGNORECASE;
    return regex_compile(source, options, regex_encoding());
}

// Groups.

static size_t match_start(const Regex *regex) { return (size_t)regex->groups->beg[0]; }
static size_t match_end(const Regex *regex) { return (size_t)regex->groups->end[0]; }

static bool took_part(const Regex *regex, int group) {
    return regex->groups->beg[group] >= 0 && regex->groups->beg[group] <= regex->groups->end[group];
}

static String *group_text(const Regex *regex, const String *subject, int group) {
    if (!took_part(regex, group)) return string_empty();
    return string_between(subject->bytes + regex->groups->beg[group], subject->bytes + regex->groups->end[group]);
}

// Of the groups with one name, the last that took part. Negative if none has the name.
static int group_named(const Regex *regex, const char *name, const char *end) {
    return onig_name_to_backref_number(regex->code, (const OnigUChar *)name, (const OnigUChar *)end, regex->groups);
}

static Value text_or_false(OWNED String *text, bool keeps_empty) {
    if (text->length || keeps_empty) return value_string(text);
    string_release(text);
    return VALUE_FALSE;
}

typedef struct Listing {
    const Regex *regex;
    const String *subject;
    Array *groups;
} Listing;

static int list_named(const OnigUChar *name, const OnigUChar *end, UNUSED int count, UNUSED int *numbers,
                      UNUSED OnigRegex code, void *context) {
    Listing *listing = context;
    String *key = string_between((const char *)name, (const char *)end);
    int group = group_named(listing->regex, key->bytes, string_end(key));
    array_set(listing->groups, key_string(key),
              text_or_false(group_text(listing->regex, listing->subject, group), false));
    string_release(key);
    return 0;
}

typedef enum EmptyGroups { EMPTY_IS_FALSE, UNMATCHED_IS_FALSE, NONE_IS_FALSE } EmptyGroups;

static Array *groups_of(const Regex *regex, const String *subject, EmptyGroups rule) {
    Array *groups = array_new((size_t)regex->groups->num_regs);
    for (int i = 0; i < regex->groups->num_regs; i++)
        array_append(groups,
                     text_or_false(group_text(regex, subject, i),
                                   rule == NONE_IS_FALSE || (rule == UNMATCHED_IS_FALSE && took_part(regex, i))));
    onig_foreach_name(regex->code, list_named, &(Listing){regex, subject, groups});
    return groups;
}

// Matching.

static bool match(String *source, String *text, Reference *matches, bool ignores_case) {
    if (!source->length) {
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
        return false;
    }
    Regex *regex = is_well_formed(text) ? compile(source, NULL, ignores_case) : NULL;
    bool is_found = regex && regex_search(regex, text, 0, false) >= 0;
    if (matches)
        reference_assign(matches, value_array(is_found ? groups_of(regex, text, EMPTY_IS_FALSE) : array_empty()));
    regex_release(regex);
    return is_found;
}

bool php_mb_ereg(String *source, String *text, Reference *matches) { return match(source, text, matches, false); }
bool php_mb_eregi(String *source, String *text, Reference *matches) { return match(source, text, matches, true); }

bool php_mb_ereg_match(String *source, String *text, String *letters) {
    Regex *regex = is_well_formed(text) ? compile(source, letters, false) : NULL;
    bool is_found = regex && regex_search(regex, text, 0, true) >= 0;
    regex_release(regex);
    return is_found;
}

// Replacing and splitting.

// The group that \1, \k<name> or \k'1' at `at` stands for, with its length; or a negative number.
static int read_reference(const Regex *regex, const char *at, size_t *length) {
    bool counts_groups = onig_noname_group_capture_is_active(regex->code);
    *length = 2;
    if (byte_is_digit(at[1])) return at[1] == '0' || counts_groups ? at[1] - '0' : -1;
    const char *name = at + 3,
               *close = at[1] == 'k' && byte_is_one_of(at[2], "<'") ? strchr(name, at[2] == '<' ? '>' : '\'') : NULL;
    if (!close || close == name) return -1;
    *length = (size_t)(close - at) + 1;
    if (name + strspn(name, "0123456789") < close) return group_named(regex, name, close);
    unsigned long number = strtoul(name, NULL, 10);
    return number < (unsigned long)regex->groups->num_regs && (!number || counts_groups) ? (int)number : -1;
}

static void add_expanded(Buffer *result, const Regex *regex, const String *subject, const String *template) {
    for (size_t at = 0, length; at < template->length; at += length) {
        int group = template->bytes[at] == '\\' ? read_reference(regex, template->bytes + at, &length) : -1;
        if (group < 0 || group >= regex->groups->num_regs) {
            length = after_character(regex, template, at) - at;
            buffer_add(result, template->bytes + at, length);
        } else if (took_part(regex, group)) {
            buffer_add_between(result, subject->bytes + regex->groups->beg[group],
                               subject->bytes + regex->groups->end[group]);
        }
    }
}

static void add_computed(Buffer *result, const Regex *regex, const String *subject, const Callable *callback) {
    Value groups = value_array(groups_of(regex, subject, NONE_IS_FALSE));
    Value answer = callable_call(callback, ARGUMENTS(groups));
    String *text = value_to_string(answer);
    buffer_add_string(result, text);
    string_release(text);
    value_release(answer);
    value_release(groups);
}

static Value replace(String *source, String *replacement, const Callable *callback, String *text, String *letters,
                     bool ignores_case) {
    if (!is_well_formed(text)) return VALUE_NULL;
    Regex *regex = compile(source, letters, ignores_case);
    if (!regex) return VALUE_FALSE;
    Buffer result = {0};
    size_t copied = 0;
    int outcome = 0;
    for (size_t position = 0;
         !has_thrown() && position <= text->length && (outcome = regex_search(regex, text, position, false)) >= 0;) {
        if (match_start(regex) > copied) buffer_add(&result, text->bytes + copied, match_start(regex) - copied);
        copied = match_end(regex);
        position = copied > position ? copied : after_character(regex, text, position);
        if (replacement)
            add_expanded(&result, regex, text, replacement);
        else
            add_computed(&result, regex, text, callback);
    }
    regex_release(regex);
    buffer_add(&result, text->bytes + copied, text->length - copied);
    Value replaced = value_string(buffer_finish(&result));
    if (regex_report_failure(outcome, "php_mbereg_replace_exec")) value_replace(&replaced, VALUE_FALSE);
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
    Regex *regex = is_well_formed(text) ? compile(source, NULL, false) : NULL;
    if (!regex) return VALUE_FALSE;
    Value pieces = value_array(array_new(0));
    size_t piece = 0;
    int outcome = 0;
    for (size_t position = 0; (limit < 0 || limit > 1) && position < text->length &&
                              (outcome = regex_search(regex, text, position, false)) >= 0;) {
        if (match_end(regex) <= position) {
            position = after_character(regex, text, position);
            continue;
        }
        if (match_start(regex) == text->length || match_start(regex) < piece) break;
        array_append(pieces.array, value_string(string_slice(text, piece, match_start(regex) - piece)));
        piece = position = match_end(regex);
        limit -= limit > 0;
    }
    regex_release(regex);
    array_append(pieces.array, value_string(string_slice(text, piece, text->length - piece)));
    if (regex_report_failure(outcome, "mbsplit")) value_replace(&pieces, VALUE_FALSE);
    return pieces;
}

// Searching step by step.

static bool choose_pattern(RegexState *state, String *source, const String *letters) {
    if (!source) return true;
    Regex *regex = compile(source, letters, false);
    regex_release(state->regex);
    return (state->regex = regex);
}

bool php_mb_ereg_search_init(String *text, String *source, String *letters) {
    RegexState *state = regex_state();
    if (source && !source->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    if (has_thrown() || !choose_pattern(state, source, letters)) return false;
    bool is_valid = is_well_formed(text);
    string_release(state->subject);
    state->subject = string_retain(text);
    state->position = is_valid ? 0 : text->length;
    forget_groups(state);
    return is_valid;
}

static bool search_on(String *source, const String *letters) {
    RegexState *state = regex_state();
    forget_groups(state);
    if (!choose_pattern(state, source, letters)) return false;
    if (!state->regex || !state->subject) {
        throw_error(CLASS(Error), "No %s was provided", state->regex ? "string" : "pattern");
        return false;
    }
    size_t length = state->subject->length;
    int outcome =
        state->position <= length ? regex_search(state->regex, state->subject, state->position, false) : ONIG_MISMATCH;
    if (outcome == ONIG_MISMATCH) state->position = length;
    if (regex_report_failure(outcome, "mbregex_search") || outcome < 0) return false;
    state->position = match_end(state->regex);
    state->groups = groups_of(state->regex, state->subject, UNMATCHED_IS_FALSE);
    return true;
}

bool php_mb_ereg_search(String *source, String *letters) { return search_on(source, letters); }

Value php_mb_ereg_search_pos(String *source, String *letters) {
    if (!search_on(source, letters)) return VALUE_FALSE;
    const Regex *regex = regex_state()->regex;
    Array *pair = array_new(2);
    array_append(pair, value_int((int64_t)match_start(regex)));
    array_append(pair, value_int((int64_t)(match_end(regex) - match_start(regex))));
    return value_array(pair);
}

Value php_mb_ereg_search_regs(String *source, String *letters) {
    return search_on(source, letters) ? php_mb_ereg_search_getregs() : VALUE_FALSE;
}

Value php_mb_ereg_search_getregs(void) { return value_retain(value_array_or_false(regex_state()->groups)); }
int64_t php_mb_ereg_search_getpos(void) { return (int64_t)regex_state()->position; }

bool php_mb_ereg_search_setpos(int64_t offset) {
    RegexState *state = regex_state();
    if (offset < 0 && state->subject) offset += (int64_t)state->subject->length;
    if (offset < 0 || (state->subject && (size_t)offset > state->subject->length))
        throw_argument_error(CLASS(ValueError), 1, "is out of range");
    else
        state->position = (size_t)offset;
    return true;
}
