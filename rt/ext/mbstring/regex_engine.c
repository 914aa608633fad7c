// rt/ext/mbstring/regex_engine.c: Oniguruma's encodings and options, and compiling and running an expression.
#include <limits.h>

#include "mbstring_stubs.h"
#include "rt/ext/mbstring/regex.h"

Value compute_MB_ONIGURUMA_VERSION(void) { return value_from_c(onig_version()); }

const RegexEncoding *regex_encoding_for(const Encoding *encoding) {
#define SAME(name) {ENCODING_##name, ONIG_ENCODING_##name}
    static const RegexEncoding supported[] = {
        {ENCODING_UTF_8, ONIG_ENCODING_UTF8},
        {ENCODING_UTF_16, ONIG_ENCODING_UTF16_BE},
        {ENCODING_UTF_16LE, ONIG_ENCODING_UTF16_LE},
        {ENCODING_UCS_4, ONIG_ENCODING_UTF32_BE},
        {ENCODING_UCS_4LE, ONIG_ENCODING_UTF32_LE},
        {ENCODING_BIG_5, ONIG_ENCODING_BIG5},
        SAME(ASCII),
        SAME(SJIS),
        SAME(EUC_JP),
        SAME(EUC_CN),
        SAME(EUC_TW),
        SAME(EUC_KR),
        SAME(KOI8_R),
        SAME(ISO_8859_1),
        SAME(ISO_8859_2),
        SAME(ISO_8859_3),
        SAME(ISO_8859_4),
        SAME(ISO_8859_5),
        SAME(ISO_8859_6),
        SAME(ISO_8859_7),
        SAME(ISO_8859_8),
        SAME(ISO_8859_9),
        SAME(ISO_8859_10),
        SAME(ISO_8859_13),
        SAME(ISO_8859_14),
        SAME(ISO_8859_15),
        SAME(ISO_8859_16),
    };
#undef SAME
    static const EncodingId variants[][2] = {
        {ENCODING_EUCJP_WIN, ENCODING_EUC_JP}, {ENCODING_CP932, ENCODING_SJIS},   {ENCODING_SJIS_WIN, ENCODING_SJIS},
        {ENCODING_UTF_16BE, ENCODING_UTF_16},  {ENCODING_UTF_32, ENCODING_UCS_4}, {ENCODING_UTF_32BE, ENCODING_UCS_4},
        {ENCODING_UTF_32LE, ENCODING_UCS_4LE},
    };
    for (size_t i = 0; i < LENGTH_OF(supported); i++)
        if (encoding == &mb_encodings[supported[i].id]) return &supported[i];
    for (size_t i = 0; i < LENGTH_OF(variants); i++)
        if (encoding == &mb_encodings[variants[i][0]]) return regex_encoding_for(&mb_encodings[variants[i][1]]);
    return NULL;
}

// Options.

// In the order in which they are shown. "p" comes before the two that it stands for.
static const struct {
    char letter;
    OnigOptionType flags;
} flag_letters[] = {
    {'i', ONIG_OPTION_IGNORECASE},
    {'x', ONIG_OPTION_EXTEND},
    {'p', ONIG_OPTION_MULTILINE | ONIG_OPTION_SINGLELINE},
    {'m', ONIG_OPTION_MULTILINE},
    {'s', ONIG_OPTION_SINGLELINE},
    {'l', ONIG_OPTION_FIND_LONGEST},
    {'n', ONIG_OPTION_FIND_NOT_EMPTY},
};

static OnigOptionType flags_named(char letter) {
    for (size_t i = 0; i < LENGTH_OF(flag_letters); i++)
        if (flag_letters[i].letter == letter) return flag_letters[i].flags;
    return ONIG_OPTION_NONE;
}

static OnigSyntaxType *syntax_named(char letter) {
    switch (letter) {
    case 'j': return ONIG_SYNTAX_JAVA;
    case 'u': return ONIG_SYNTAX_GNU_REGEX;
    case 'g': return ONIG_SYNTAX_GREP;
    case 'c': return ONIG_SYNTAX_EMACS;
    case 'r': return ONIG_SYNTAX_RUBY;
    case 'z': return ONIG_SYNTAX_PERL_NG;
    case 'b': return ONIG_SYNTAX_POSIX_BASIC;
    case 'd': return ONIG_SYNTAX_POSIX_EXTENDED;
    default: return NULL;
    }
}

bool regex_options_read(const String *letters, RegexOptions *options) {
    *options = (RegexOptions){.syntax = 'r'};
    for (const char *at = letters->bytes; at < string_end(letters); at++) {
        options->flags |= flags_named(*at);
        if (syntax_named(*at)) {
            options->syntax = *at;
        } else if (!flags_named(*at)) {
            throw_error(CLASS(ValueError), "Option \"%c\" is not supported", *at);
            return false;
        }
    }
    return true;
}

String *regex_options_text(RegexOptions options) {
    Buffer text = {0};
    for (size_t i = 0; i < LENGTH_OF(flag_letters); i++) {
        if ((options.flags & flag_letters[i].flags) != flag_letters[i].flags) continue;
        options.flags &= ~flag_letters[i].flags;
        buffer_add_byte(&text, flag_letters[i].letter);
    }
    buffer_add_byte(&text, options.syntax);
    return buffer_finish(&text);
}

// Compiling.

enum { MOST_KEPT = 4096 };

typedef struct Engine {
    Array *compiled;  // from options, encoding and source to a Regex
    OnigMatchParam *limits;
} Engine;

static void start(void *state) {
    onig_initialize((OnigEncoding[]){ONIG_ENCODING_ASCII}, 1);
    *(Engine *)state = (Engine){array_new_hashed(0), onig_new_match_param()};
}

static void drop_compiled(Array *compiled, bool drops_held) {
    ARRAY_FOR_EACH(entry, compiled) {
        Regex *regex = entry.value.pointer;
        if (regex->holders && !drops_held) continue;
        onig_region_free(regex->groups, true);
        onig_free(regex->code);
        heap_free(regex);
        array_remove(compiled, entry.key);
    }
}

static void finish(void *state) {
    Engine *own = state;
    drop_compiled(own->compiled, true);
    array_release(own->compiled);
    onig_free_match_param(own->limits);
}

static Engine *engine(void) {
    static StateKey key = {.size = sizeof(Engine), .start = start, .finish = finish};
    return request_state(&key);
}

static const OnigUChar *start_of(const String *text) { return (const OnigUChar *)text->bytes; }

static Regex *compile_anew(const String *source, RegexOptions options, const RegexEncoding *encoding) {
    if (!mb_text_is_valid((String *)source, &mb_encodings[encoding->id])) {
        builtin_warning("Pattern is not valid under %s encoding", mb_encodings[encoding->id].name);
        return NULL;
    }
    OnigRegex code;
    OnigErrorInfo details;
    onig_initialize_encoding(encoding->onig);
    int error = onig_new(&code, start_of(source), start_of(source) + source->length, options.flags, encoding->onig,
                         syntax_named(options.syntax), &details);
    if (error) {
        OnigUChar problem[ONIG_MAX_ERROR_MESSAGE_LEN];
        onig_error_code_to_str(problem, error, &details);
        builtin_warning("mbregex compile err: %s", problem);
        return NULL;
    }
    Regex *regex = heap_allocate(sizeof *regex);
    *regex = (Regex){code, onig_region_new(), 0};
    return regex;
}

Regex *regex_compile(const String *source, RegexOptions options, const RegexEncoding *encoding) {
    Buffer text = {0};
    buffer_add(&text, (const char *)&options.flags, sizeof options.flags);
    buffer_add(&text, (char[]){options.syntax, (char)encoding->id}, 2);
    buffer_add_string(&text, source);
    String *key = buffer_finish(&text);
    Regex *regex = table_find(engine()->compiled, key);
    if (!regex && array_count(engine()->compiled) >= MOST_KEPT) drop_compiled(engine()->compiled, false);
    if (!regex && (regex = compile_anew(source, options, encoding))) table_set(&engine()->compiled, key, regex);
    string_release(key);
    if (regex) regex->holders++;
    return regex;
}

void regex_release(Regex *regex) {
    if (regex) regex->holders--;
}

// Running.

int regex_search(Regex *regex, const String *subject, size_t position, bool is_anchored) {
    if (subject->length > INT_MAX) return ONIGERR_INVALID_ARGUMENT;  // Oniguruma's offsets are ints
    OnigMatchParam *limits = engine()->limits;
    int64_t retries = ini_int(INI_MBSTRING_REGEX_RETRY_LIMIT), depth = ini_int(INI_MBSTRING_REGEX_STACK_LIMIT);
    // Zero means no limit, and a setting that is out of range leaves the library's own.
    if (!retries) retries = UINT_MAX;
    onig_set_retry_limit_in_match_of_match_param(
        limits, retries >= 0 && retries <= UINT_MAX ? (unsigned long)retries : onig_get_retry_limit_in_match());
    onig_set_match_stack_limit_size_of_match_param(
        limits, depth >= 0 && depth <= UINT_MAX ? (unsigned)depth : onig_get_match_stack_limit_size());
    const OnigUChar *text = start_of(subject), *end = text + subject->length;
    return is_anchored ? onig_match_with_param(regex->code, text, end, text + position, regex->groups, 0, limits)
                       : onig_search_with_param(regex->code, text, end, text + position, end, regex->groups, 0, limits);
}

bool regex_report_failure(int outcome, const char *context) {
    if (outcome >= ONIG_MISMATCH) return false;
    OnigUChar problem[ONIG_MAX_ERROR_MESSAGE_LEN];
    onig_error_code_to_str(problem, outcome);
    builtin_warning("mbregex search failure in %s(): %s", context, problem);
    return true;
}
