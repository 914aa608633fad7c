#include "rt/ext/pcre/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "pcre_stubs.h"
#include "rt/core/request/ini.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

enum { CACHE_SIZE = 4096, NATIVE_STACK_START = 32 * 1024, NATIVE_STACK_LIMIT = 192 * 1024 };

typedef struct Matcher {
    Array *cache;  // sources to Patterns, oldest first
    pcre2_match_context *context;
    pcre2_match_data *data;  // shared by all searches
    const size_t *offsets;
    uint32_t group_capacity;
    int64_t backtrack_limit, recursion_limit;  // as last given to `context`
    Array *group_names;                        // all that there have been, since programs hold them as keys
} Matcher;

// With all that it points to, it is on the lasting heap.
static PER_PROCESS Matcher matcher = {.backtrack_limit = INT64_MIN};
static PER_REQUEST int last_error;

// The cache's keys are copies, and have to be compared. These are the program's own strings, which need not be.
typedef struct RecentPattern {
    String *source;  // owned
    Pattern *pattern;
} RecentPattern;

enum { RECENT_COUNT = 64 };
static PER_REQUEST RecentPattern recent_patterns[RECENT_COUNT];

static void *require(void *allocated) {
    if (!allocated) fatal_error("Out of memory");
    return allocated;
}

static void start_matcher(void) {
    matcher.context = require(pcre2_match_context_create(NULL));
    matcher.cache = array_new_hashed(0);
    pcre2_jit_stack_assign(matcher.context, NULL, pcre2_jit_stack_create(NATIVE_STACK_START, NATIVE_STACK_LIMIT, NULL));
}

int *pattern_last_error(void) { return &last_error; }

void pattern_release(Pattern *pattern) {
    if (--pattern->refs) return;
    pcre2_code_free(pattern->code);
    pcre2_maketables_free(NULL, pattern->tables);
    heap_begin_lasting();
    heap_free(pattern->names);
    heap_free(pattern);
    heap_end_lasting();
}

// `start` is at the opening delimiter. NULL after a warning.
static const char *find_closing_delimiter(const char *start, const char *end) {
    static const char brackets[] = "([{<)]}>";
    char opening = *start, closing = (char)(byte_is_one_of(opening, "([{<") ? strchr(brackets, opening)[4] : opening);
    if (start == end) {
        builtin_warning("Empty regular expression");
        return NULL;
    }
    if (byte_is_alphanumeric(opening) || opening == '\\' || opening == '\0') {
        builtin_warning("Delimiter must not be alphanumeric, backslash, or NUL byte");
        return NULL;
    }
    size_t depth = 1;
    for (const char *at = start + 1; at < end; at++) {
        if (*at == closing && --depth == 0) return at;
        depth += *at == opening && opening != closing;
        at += *at == '\\';
    }
    builtin_warning("No ending %sdelimiter '%c' found", opening == closing ? "" : "matching ", closing);
    return NULL;
}

static bool read_modifiers(const char *at, const char *end, uint32_t *options, uint32_t *extra_options) {
    static const uint32_t meanings[256] = {
        ['i'] = PCRE2_CASELESS,        ['m'] = PCRE2_MULTILINE,
        ['n'] = PCRE2_NO_AUTO_CAPTURE, ['s'] = PCRE2_DOTALL,
        ['x'] = PCRE2_EXTENDED,        ['A'] = PCRE2_ANCHORED,
        ['D'] = PCRE2_DOLLAR_ENDONLY,  ['U'] = PCRE2_UNGREEDY,
        ['J'] = PCRE2_DUPNAMES,        ['u'] = PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C,
    };
    for (; at < end; at++) {
        *options |= meanings[(unsigned char)*at];
        if (*at == 'r') *extra_options = PCRE2_EXTRA_CASELESS_RESTRICT;
        if (meanings[(unsigned char)*at] || byte_is_one_of(*at, "rSX \n\r")) continue;
        if (*at)
            builtin_warning("Unknown modifier '%c'", *at);
        else
            builtin_warning("NUL byte is not a valid modifier");
        return false;
    }
    return true;
}

static pcre2_code *compile_source(const String *source, const uint8_t *tables) {
    const char *start = source->bytes, *end = string_end(source);
    while (byte_is_space(*start)) start++;
    const char *closing = find_closing_delimiter(start++, end);
    uint32_t options = 0, extra_options = 0;
    if (!closing || !read_modifiers(closing + 1, end, &options, &extra_options)) return NULL;
    int error;
    size_t offset;
    pcre2_compile_context *context = require(pcre2_compile_context_create(NULL));
    if (tables) pcre2_set_character_tables(context, tables);
    pcre2_set_compile_extra_options(context, extra_options);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)start, (size_t)(closing - start), options, &error, &offset, context);
    pcre2_compile_context_free(context);
    if (code) return code;
    char message[256] = "using \\C is incompatible with the 'u' modifier";
    if (error != PCRE2_ERROR_BACKSLASH_C_CALLER_DISABLED)
        pcre2_get_error_message(error, (PCRE2_UCHAR *)message, sizeof message);
    builtin_warning("Compilation failed: %s at offset %zu", message, offset);
    return NULL;
}

static uint32_t number_about(const pcre2_code *code, uint32_t question) {
    uint32_t answer = 0;
    pcre2_pattern_info(code, question, &answer);
    return answer;
}

static String *group_name(const char *text) {
    String *name = string_from_c(text), *known = table_find(matcher.group_names, name);
    if (known) string_release(name);
    if (!known) table_set(&matcher.group_names, lifetime_make_literal(name), name);
    return known ? known : name;
}

static String **list_names(const pcre2_code *code, uint32_t group_count) {
    uint32_t count = number_about(code, PCRE2_INFO_NAMECOUNT), size = number_about(code, PCRE2_INFO_NAMEENTRYSIZE);
    if (!count) return NULL;
    const unsigned char *entry;
    pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &entry);
    String **names = heap_allocate_zeroed(group_count * sizeof(String *));
    for (; count; count--, entry += size) names[entry[0] << 8 | entry[1]] = group_name((const char *)entry + 2);
    return names;
}

static Pattern *pattern_new(pcre2_code *code) {
    Pattern *pattern = heap_allocate(sizeof *pattern);
    *pattern = (Pattern){.refs = 1, .code = code, .group_count = number_about(code, PCRE2_INFO_CAPTURECOUNT) + 1};
    pattern->is_utf8 = number_about(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_UTF;
    pattern->names = list_names(code, pattern->group_count);
    size_t native_size = 0;
    if (ini_bool(INI_PCRE_JIT) && pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) == 0)
        pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &native_size);
    pattern->is_native = native_size > 0;
    if (pattern->group_count > matcher.group_capacity) {
        pcre2_match_data_free(matcher.data);
        matcher.data = require(pcre2_match_data_create(pattern->group_count, NULL));
        matcher.offsets = pcre2_get_ovector_pointer(matcher.data);
        matcher.group_capacity = pattern->group_count;
    }
    return pattern;
}

static void forget_oldest(Array *cache) {
    for (size_t i = 0; i < RECENT_COUNT; i++) recent_patterns[i].pattern = NULL;
    ARRAY_FOR_EACH(entry, cache) {
        if (array_count(cache) <= CACHE_SIZE - CACHE_SIZE / 8) return;
        pattern_release(entry.value.pointer);
        array_remove(cache, entry.key);
    }
}

static Pattern *add_to_cache(String *key, pcre2_code *code) {
    heap_begin_lasting();
    if (!matcher.cache) start_matcher();
    if (array_count(matcher.cache) == CACHE_SIZE) forget_oldest(matcher.cache);
    Pattern *pattern = pattern_new(code);
    String *copy = lifetime_is_in_executable(key) ? string_retain(key) : string_new(key->bytes, key->length);
    table_set(&matcher.cache, copy, pattern);
    string_release(copy);
    heap_end_lasting();
    return pattern;
}

Pattern *pattern_compile_bare(String *expression) {
    String *key = string_concat(LITERAL("bare "), expression);  // no delimiter is a letter
    Pattern *pattern = table_find(matcher.cache, key);
    if (!pattern) {
        int error;
        size_t offset;
        uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C;
        pcre2_code *code =
            pcre2_compile((PCRE2_SPTR)expression->bytes, expression->length, options, &error, &offset, NULL);
        if (code) pattern = add_to_cache(key, code);
    }
    string_release(key);
    if (pattern) pattern->refs++;
    return pattern;
}

static const uint8_t *tables_of(locale_t locale) {
    locale_t previous = uselocale(locale);
    const uint8_t *tables = pcre2_maketables(NULL);
    uselocale(previous);
    return require((void *)tables);
}

// `locale` is NULL for PCRE2's own tables.
INLINE Pattern *find_or_compile(String *key, const String *source, locale_t locale) {
    Pattern *pattern = table_find(matcher.cache, key);
    if (UNLIKELY(!pattern)) {
        const uint8_t *tables = locale ? tables_of(locale) : NULL;
        pcre2_code *code = compile_source(source, tables);
        if (!code) {
            pcre2_maketables_free(NULL, tables);
            last_error = CONSTANT_PREG_INTERNAL_ERROR;
            return NULL;
        }
        pattern = add_to_cache(key, code);
        pattern->tables = tables;
    }
    pattern->refs++;
    return pattern;
}

static APART Pattern *find_and_remember(RecentPattern *recent, String *source) {
    Pattern *pattern = find_or_compile(source, source, NULL);
    String *old = recent->source;
    *recent = (RecentPattern){string_retain(source), pattern};
    string_release(old);
    return pattern;
}

static COLD Pattern *find_in_locale(const String *source, locale_t locale) {
    String *key = string_append(string_format("in %s ", locale_name(LC_CTYPE)->bytes), source->bytes, source->length);
    Pattern *pattern = find_or_compile(key, source, locale);
    string_release(key);
    return pattern;
}

Pattern *pattern_compile(String *source) {
    locale_t locale = locale_handle_if_installed(LC_CTYPE);
    if (UNLIKELY(locale)) return find_in_locale(source, locale);
    RecentPattern *recent = &recent_patterns[string_hash(source) % RECENT_COUNT];
    if (recent->source != source || !recent->pattern) return find_and_remember(recent, source);
    recent->pattern->refs++;
    return recent->pattern;
}

COLD static bool search_fail(Search *search, int status) {
    bool is_malformed = status <= PCRE2_ERROR_UTF8_ERR1 && status >= PCRE2_ERROR_UTF8_ERR21;
    *pattern_last_error() = status == PCRE2_ERROR_MATCHLIMIT       ? CONSTANT_PREG_BACKTRACK_LIMIT_ERROR
                            : status == PCRE2_ERROR_DEPTHLIMIT     ? CONSTANT_PREG_RECURSION_LIMIT_ERROR
                            : status == PCRE2_ERROR_BADUTFOFFSET   ? CONSTANT_PREG_BAD_UTF8_OFFSET_ERROR
                            : status == PCRE2_ERROR_JIT_STACKLIMIT ? CONSTANT_PREG_JIT_STACKLIMIT_ERROR
                            : is_malformed                         ? CONSTANT_PREG_BAD_UTF8_ERROR
                                                                   : CONSTANT_PREG_INTERNAL_ERROR;
    search->has_failed = true;
    return false;
}

INLINE void apply_limits(void) {
    int64_t backtrack = ini_int(INI_PCRE_BACKTRACK_LIMIT), recursion = ini_int(INI_PCRE_RECURSION_LIMIT);
    if (LIKELY(backtrack == matcher.backtrack_limit && recursion == matcher.recursion_limit)) return;
    pcre2_set_match_limit(matcher.context, (uint32_t)(matcher.backtrack_limit = backtrack));
    pcre2_set_depth_limit(matcher.context, (uint32_t)(matcher.recursion_limit = recursion));
}

INLINE int attempt(Search *search, uint32_t options) {
    const Pattern *pattern = search->pattern;
    String *subject = search->subject;
    if (search->position > subject->length) return PCRE2_ERROR_BADOFFSET;
    bool is_valid = !pattern->is_utf8 || search->is_checked ||
                    (!utf8_is_continuation(subject->bytes[search->position]) && string_is_utf8(subject));
    search->is_checked = true;
    if (LIKELY(is_valid && pattern->is_native && !options))
        return pcre2_jit_match(pattern->code, (PCRE2_SPTR)subject->bytes, subject->length, search->position, 0,
                               matcher.data, matcher.context);
    return pcre2_match(pattern->code, (PCRE2_SPTR)subject->bytes, subject->length, search->position,
                       options | (is_valid ? PCRE2_NO_UTF_CHECK : 0), matcher.data, matcher.context);
}

// As in Perl: a longer match at the same place, or else any match from the next character on.
static int attempt_after_empty(Search *search) {
    int status = attempt(search, PCRE2_NOTEMPTY_ATSTART | PCRE2_ANCHORED);
    if (status != PCRE2_ERROR_NOMATCH || search->position == search->subject->length) return status;
    do search->position++;
    while (search->pattern->is_utf8 && utf8_is_continuation(search->subject->bytes[search->position]));
    return attempt(search, 0);
}

bool search_next(Search *search) {
    apply_limits();
    int status = search->avoids_empty ? attempt_after_empty(search) : attempt(search, 0);
    if (status == PCRE2_ERROR_NOMATCH) return false;
    if (status < 0) return search_fail(search, status);
    search->offsets = matcher.offsets;
    if (search->offsets[1] < search->offsets[0]) return search_fail(search, PCRE2_ERROR_INTERNAL);
    search->count = (uint32_t)status;
    search->mark = (const char *)pcre2_get_mark(matcher.data);
    search->position = search->offsets[1];
    search->avoids_empty = search->offsets[0] == search->offsets[1];
    return true;
}

bool pattern_matches(const Pattern *pattern, String *subject) {
    return search_next(&(Search){.pattern = pattern, .subject = subject});
}

Value search_group(const Search *search, uint32_t group, int64_t flags) {
    const size_t *offsets = search->offsets + 2 * (size_t)group;
    size_t start = group < search->count ? offsets[0] : UNMATCHED;
    Value text = start != UNMATCHED ? value_string(string_slice(search->subject, start, offsets[1] - start))
                 : flags & CONSTANT_PREG_UNMATCHED_AS_NULL ? VALUE_NULL
                                                           : value_string(string_empty());
    if (!(flags & CONSTANT_PREG_OFFSET_CAPTURE)) return text;
    Array *pair = array_new(2);
    array_append(pair, text);
    array_append(pair, value_int((int64_t)start));
    return value_array(pair);
}

Array *search_groups(const Search *search, int64_t flags) {
    String **names = search->pattern->names;
    uint32_t count = flags & CONSTANT_PREG_UNMATCHED_AS_NULL ? search->pattern->group_count : search->count;
    Array *groups = names ? array_new_hashed(2 * (size_t)count) : array_new(count);
    for (uint32_t i = 0; i < count; i++) {
        Value group = search_group(search, i, flags);
        bool is_named =
            names && names[i] &&
            ((i < search->count && search->offsets[2 * i] != UNMATCHED) || !array_find_name(groups, names[i]));
        if (is_named) array_set(groups, key_name(names[i]), value_retain(group));
        array_append(groups, group);
    }
    if (search->mark) array_set_c(groups, "MARK", value_from_c(search->mark));
    return groups;
}

Value compute_PCRE_VERSION(void) {
    char version[64];
    pcre2_config(PCRE2_CONFIG_VERSION, version);
    return value_from_c(version);
}

Value compute_PCRE_VERSION_MAJOR(void) { return value_int(PCRE2_MAJOR); }
Value compute_PCRE_VERSION_MINOR(void) { return value_int(PCRE2_MINOR); }

Value compute_PCRE_JIT_SUPPORT(void) {
    uint32_t has_jit = 0;
    pcre2_config(PCRE2_CONFIG_JIT, &has_jit);
    return value_bool(has_jit);
}
