// rt/ext/mbstring/settings.c: which encodings a program has chosen, through functions and INI settings.
#include <stdlib.h>

#include "rt/ext/mbstring/mbstring.h"

static void start(void *state) { ((Settings *)state)->substitute = '?'; }

static void finish(void *state) {
    string_release(((Settings *)state)->configured.name);
    string_release(((Settings *)state)->last_argument.name);
}

StateKey mbstring_settings_key = {.size = sizeof(Settings), .start = start, .finish = finish};
const Encoding mb_pass_encoding = {.name = "pass"};

static const Language languages[] = {
    {"neutral", "", "ASCII,UTF-8", "UTF-8", "BASE64", "BASE64"},
    {"uni", "universal", "ASCII,UTF-8", "UTF-8", "BASE64", "BASE64"},
    {"German", "de Deutsch", "ASCII,UTF-8", "ISO-8859-15", "Quoted-Printable", "8bit"},
    {"English", "en", "ASCII,UTF-8", "ISO-8859-1", "Quoted-Printable", "8bit"},
    {"Japanese", "ja", "ASCII,JIS,UTF-8,EUC-JP,SJIS", "ISO-2022-JP", "BASE64", "7bit"},
    {"Korean", "ko", "ASCII,UTF-8,EUC-KR,UHC", "ISO-2022-KR", "BASE64", "7bit"},
    {"Russian", "ru", "ASCII,UTF-8,KOI8-R,Windows-1251,CP866", "KOI8-R", "Quoted-Printable", "8bit"},
    {"Simplified Chinese", "zh-cn", "ASCII,UTF-8,EUC-CN,CP936", "HZ", "BASE64", "7bit"},
    {"Traditional Chinese", "zh-tw", "ASCII,UTF-8,EUC-TW,BIG-5", "BIG-5", "BASE64", "8bit"},
    {"Armenian", "hy", "ASCII,UTF-8,ArmSCII-8", "ArmSCII-8", "Quoted-Printable", "8bit"},
    {"Turkish", "tr", "ASCII,UTF-8,Windows-1254,ISO-8859-9", "ISO-8859-9", "Quoted-Printable", "8bit"},
    {"Ukrainian", "ua", "ASCII,UTF-8,KOI8-U", "KOI8-U", "Quoted-Printable", "8bit"},
};

static const Language *language_named(const String *name) {
    for (size_t i = 0; name && name->length && i < LENGTH_OF(languages); i++)
        if (string_is_caseless(name, languages[i].name) ||
            words_include_caseless(languages[i].aliases, name->bytes, name->length))
            return &languages[i];
    return NULL;
}

const Language *mb_current_language(void) {
    const Language *language = language_named(ini_string(INI_MBSTRING_LANGUAGE));
    return language ? language : languages;
}

static const Encoding *encoding_of(const String *name) { return encoding_named(name->bytes, strlen(name->bytes)); }
static const Encoding *encoding_or_pass(const String *name) {
    return string_is(name, "pass") ? &mb_pass_encoding : encoding_of(name);
}
static bool is_given(const String *value) { return value && value->length; }

static String *configured_name(Setting setting) {
    if (is_given(ini_string(setting))) return ini_string(setting);
    return is_given(ini_string(INI_DEFAULT_CHARSET)) ? ini_string(INI_DEFAULT_CHARSET) : LITERAL("UTF-8");
}

static void remember(NamedEncoding *memo, String *name, const Encoding *encoding) {
    string_retain(name);
    string_release(memo->name);
    *memo = (NamedEncoding){name, encoding};
}

const Encoding *mb_configured_encoding(void) {
    Settings *state = settings();
    String *name = ini_string(INI_MBSTRING_INTERNAL_ENCODING);
    if (!is_given(name)) name = configured_name(INI_INTERNAL_ENCODING);
    if (UNLIKELY(name != state->configured.name)) {
        const Encoding *encoding = encoding_of(name);
        remember(&state->configured, name, encoding ? encoding : ENCODING_OF(UTF_8));
    }
    return state->configured.encoding;
}

const Encoding *mb_output_encoding(void) {
    const Encoding *encoding = settings()->output;
    if (!encoding) encoding = encoding_or_pass(configured_name(INI_OUTPUT_ENCODING));
    return encoding ? encoding : &mb_pass_encoding;
}

const Encoding *encoding_argument_slowly(String *name, uint32_t position) {
    NamedEncoding *last = &settings()->last_argument;
    const Encoding *encoding = last->name && string_equals(last->name, name) ? last->encoding : encoding_of(name);
    if (!encoding) {
        throw_argument_error(CLASS(ValueError), position, "must be a valid encoding, \"%s\" given", name->bytes);
        return NULL;
    }
    remember(last, name, encoding);
    if (encoding->codec->deprecation && encoding != settings()->last_used)
        builtin_deprecated("%s", encoding->codec->deprecation);
    return settings()->last_used = encoding;
}

static bool add_names(EncodingList *list, const char *names, size_t length, uint32_t position);

// A position of zero stands for an INI setting.
static bool add_name(EncodingList *list, const char *name, size_t length, uint32_t position) {
    if (bytes_compare_caseless(name, length, "auto", strlen("auto")) == 0) {
        const char *names = mb_current_language()->detect_order;
        return add_names(list, names, strlen(names), position);
    }
    const Encoding *encoding =
        length == strlen("UTF-8") && !memcmp(name, "UTF-8", length) ? ENCODING_OF(UTF_8) : encoding_named(name, length);
    if (!encoding && position)
        throw_argument_error(CLASS(ValueError), position, "contains invalid encoding \"%.*s\"", (int)length, name);
    else if (!encoding)
        builtin_warning("INI setting contains invalid encoding \"%.*s\"", (int)length, name);
    if (!encoding) return false;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == encoding) return true;
    list->items[list->count++] = encoding;
    return true;
}

static bool add_names(EncodingList *list, const char *names, size_t length, uint32_t position) {
    if (length > 2 && names[0] == '"' && names[length - 1] == '"') names++, length -= 2;
    for (const char *start = names, *end = names + length; length;) {
        const char *comma = memchr(start, ',', (size_t)(end - start)), *stop = comma ? comma : end;
        while (start < stop && byte_is_one_of(*start, " \t")) start++;
        while (start < stop && byte_is_one_of(stop[-1], " \t")) stop--;
        if (!add_name(list, start, (size_t)(stop - start), position)) return false;
        if (!comma) break;
        start = comma + 1;
    }
    return true;
}

bool encoding_list_argument(Value names, uint32_t position, EncodingList *list) {
    list->count = 0;
    if (names.tag == TAG_STRING && !add_names(list, names.string->bytes, names.string->length, position)) return false;
    ARRAY_FOR_EACH(entry, names.tag == TAG_ARRAY ? names.array : &empty_array) {
        String *name = value_to_string(entry.value);
        bool is_added = !has_thrown() && add_name(list, name->bytes, name->length, position);
        string_release(name);
        if (!is_added) return false;
    }
    if (!list->count) throw_argument_error(CLASS(ValueError), position, "must specify at least one encoding");
    return list->count;
}

EncodingList mb_detect_order(void) {
    EncodingList list = settings()->detect_order;
    if (!list.count) add_name(&list, "auto", strlen("auto"), 0);
    return list;
}

static EncodingList listed_in_setting(const String *names) {
    EncodingList list = {0};
    if (names && !add_names(&list, names->bytes, names->length, 0)) list.count = 0;
    return list;
}

EncodingList mb_script_encodings(void) { return listed_in_setting(ini_string(INI_ZEND_SCRIPT_ENCODING)); }

EncodingList mb_input_encodings(void) {
    String *names = ini_string(INI_MBSTRING_HTTP_INPUT);
    if (!is_given(names)) names = configured_name(INI_INPUT_ENCODING);
    return string_is(names, "pass") ? (EncodingList){{&mb_pass_encoding}, 1} : listed_in_setting(names);
}

static Array *encoding_names(const EncodingList *list) {
    Array *names = array_new(list->count);
    for (size_t i = 0; i < list->count; i++) array_append(names, value_from_c(list->items[i]->name));
    return names;
}

static bool choose_substitution(const String *name) {
    static const char *const names[] = {[SUBSTITUTE_NOTHING] = "none", "long", "entity"};
    for (Substitution mode = SUBSTITUTE_NOTHING; mode < LENGTH_OF(names); mode++) {
        if (!string_is_caseless(name, names[mode])) continue;
        settings()->substitution = mode;
        return true;
    }
    return false;
}

bool ini_accept_MBSTRING_LANGUAGE(String *value, IniStage stage) {
    if (!language_named(value)) return false;
    if (stage != INI_STAGE_STARTUP) settings()->detect_order = mb_detect_order();  // only "auto" follows the change
    return true;
}

bool ini_accept_MBSTRING_DETECT_ORDER(String *value, IniStage stage) {
    EncodingList list = {0};
    if (value && (!add_names(&list, value->bytes, value->length, 0) || !list.count)) return false;
    if (stage == INI_STAGE_STARTUP) settings()->detect_order = list;
    return true;
}

bool ini_accept_MBSTRING_HTTP_INPUT(String *value, UNUSED IniStage stage) {
    if (value) builtin_deprecated("Use of mbstring.http_input is deprecated");
    if (value && !string_is(value, "pass")) add_names(&(EncodingList){0}, value->bytes, value->length, 0);
    return true;
}

bool ini_accept_MBSTRING_HTTP_OUTPUT(String *value, UNUSED IniStage stage) {
    if (value) builtin_deprecated("Use of mbstring.http_output is deprecated");
    if (is_given(value) && !encoding_or_pass(value)) return false;
    settings()->output = is_given(value) ? encoding_or_pass(value) : NULL;
    return true;
}

bool ini_accept_MBSTRING_INTERNAL_ENCODING(String *value, UNUSED IniStage stage) {
    if (value) builtin_deprecated("Use of mbstring.internal_encoding is deprecated");
    if (is_given(value) && !encoding_of(value)) builtin_warning("Unknown encoding \"%s\" in ini setting", value->bytes);
    settings()->internal = NULL;
    return true;
}

bool ini_accept_MBSTRING_SUBSTITUTE_CHARACTER(String *value, UNUSED IniStage stage) {
    if (value && choose_substitution(value)) return true;
    settings()->substitution = SUBSTITUTE_CHARACTER;
    char *end = NULL;
    long number = is_given(value) ? strtol(value->bytes, &end, 0) : '?';
    if (!end || !*end) settings()->substitute = (uint32_t)number;
    return true;
}

Value php_mb_language(String *language) {
    if (!language) return value_from_c(mb_current_language()->name);
    if (!ini_set(INI_MBSTRING_LANGUAGE, language))
        throw_argument_error(CLASS(ValueError), 1, "must be a valid language, \"%s\" given", language->bytes);
    return VALUE_TRUE;
}

static Value choose(const Encoding **choice, const Encoding *encoding, const String *name) {
    if (encoding)
        *choice = encoding;
    else
        throw_argument_error(CLASS(ValueError), 1, "must be a valid encoding, \"%s\" given", name->bytes);
    return VALUE_TRUE;
}

Value php_mb_internal_encoding(String *name) {
    return name ? choose(&settings()->internal, encoding_of(name), name) : value_from_c(internal_encoding()->name);
}

Value php_mb_http_output(String *name) {
    return name ? choose(&settings()->output, encoding_or_pass(name), name) : value_from_c(mb_output_encoding()->name);
}

Value php_mb_http_input(String *type) {
    const Encoding *identified = settings()->identified_input;
    if (!type) return identified ? value_from_c(identified->name) : VALUE_FALSE;
    char letter = type->length == 1 ? ascii_upper(type->bytes[0]) : '\0';
    if (!byte_is_one_of(letter, "GPCSIL"))
        throw_argument_error(CLASS(ValueError), 1, "must be one of \"G\", \"P\", \"C\", \"S\", \"I\", or \"L\"");
    const char *source = letter ? strchr(MB_INPUT_SOURCES, letter) : NULL;
    identified = source ? settings()->identified_by_source[source - MB_INPUT_SOURCES] : NULL;
    if (letter != 'I' && letter != 'L') return identified ? value_from_c(identified->name) : VALUE_FALSE;
    EncodingList list = mb_input_encodings();
    if (letter == 'I') return value_array(encoding_names(&list));
    Buffer names = {0};
    for (size_t i = 0; i < list.count; i++) buffer_add_format(&names, i ? ",%s" : "%s", list.items[i]->name);
    return list.count ? value_string(buffer_finish(&names)) : VALUE_FALSE;
}

Value php_mb_detect_order(Value names) {
    EncodingList list = mb_detect_order();
    if (names.tag == TAG_NULL) return value_array(encoding_names(&list));
    if (encoding_list_argument(names, 1, &list)) settings()->detect_order = list;
    return VALUE_TRUE;
}

Value php_mb_substitute_character(Value choice) {
    Settings *state = settings();
    if (choice.tag == TAG_NULL) {
        if (state->substitution == SUBSTITUTE_CHARACTER) return value_int(state->substitute);
        return value_from_c(state->substitution == SUBSTITUTE_NOTHING ? "none"
                            : state->substitution == SUBSTITUTE_LONG  ? "long"
                                                                      : "entity");
    }
    if (choice.tag == TAG_STRING) {
        if (!choose_substitution(choice.string))
            throw_argument_error(CLASS(ValueError), 1, "must be \"none\", \"long\", \"entity\" or a valid codepoint");
    } else if ((uint64_t)choice.integer > LAST_CODE_POINT || is_surrogate((uint32_t)choice.integer)) {
        throw_argument_error(CLASS(ValueError), 1, "is not a valid codepoint");
    } else {
        state->substitution = SUBSTITUTE_CHARACTER;
        state->substitute = (uint32_t)choice.integer;
    }
    return VALUE_TRUE;
}

Value php_mb_preferred_mime_name(String *name) {
    const Encoding *encoding = NULL;
    choose(&encoding, encoding_of(name), name);
    if (encoding && !encoding->mime_name)
        builtin_warning("No MIME preferred name corresponding to \"%s\"", name->bytes);
    return encoding && encoding->mime_name ? value_from_c(encoding->mime_name) : VALUE_FALSE;
}

Array *php_mb_encoding_aliases(String *name) {
    const Encoding *encoding = encoding_argument(name, 1);
    Array *aliases = array_new(0);
    for (const char *alias = encoding ? encoding->aliases : ""; *alias; alias += strspn(alias, " ")) {
        size_t length = strcspn(alias, " ");
        array_append(aliases, value_from_bytes(alias, length));
        alias += length;
    }
    return aliases;
}

static Value on_or_off(Setting setting) { return value_from_c(ini_bool(setting) ? "On" : "Off"); }

Value php_mb_get_info(String *type) {
    const Language *language = mb_current_language();
    Array *info = array_new_hashed(16);
    array_set_c(info, "internal_encoding", php_mb_internal_encoding(NULL));
    if (settings()->identified_input) array_set_c(info, "http_input", php_mb_http_input(NULL));
    array_set_c(info, "http_output", php_mb_http_output(NULL));
    array_set_c(info, "http_output_conv_mimetypes", value_from_c(ini_text(INI_MBSTRING_HTTP_OUTPUT_CONV_MIMETYPES)));
    array_set_c(info, "mail_charset", value_from_c(language->mail_charset));
    array_set_c(info, "mail_header_encoding", value_from_c(language->mail_header_encoding));
    array_set_c(info, "mail_body_encoding", value_from_c(language->mail_body_encoding));
    array_set_c(info, "illegal_chars", value_int(settings()->illegal_count));
    array_set_c(info, "encoding_translation", on_or_off(INI_MBSTRING_ENCODING_TRANSLATION));
    array_set_c(info, "language", value_from_c(language->name));
    array_set_c(info, "detect_order", php_mb_detect_order(VALUE_NULL));
    array_set_c(info, "substitute_character", php_mb_substitute_character(VALUE_NULL));
    array_set_c(info, "strict_detection", on_or_off(INI_MBSTRING_STRICT_DETECTION));
    if (string_is_caseless(type, "all")) return value_array(info);
    String *key = string_lower(type);
    const Value *found = array_find_name(info, key);
    Value result = found ? value_retain(*found) : string_is(key, "http_input") ? VALUE_NULL : VALUE_FALSE;
    if (result.tag == TAG_FALSE) builtin_warning("argument #1 ($type) must be a valid type");
    string_release(key);
    array_release(info);
    return result;
}
