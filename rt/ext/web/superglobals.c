// rt/ext/web/superglobals.c: $_SERVER, $_GET, $_POST, $_COOKIE, $_FILES and $_REQUEST.
#include "rt/core/request/superglobals.h"

#include "rt/core/library/offer.h"
#include "rt/ext/standard/input.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/web/web.h"
#include "standard_stubs.h"

// $_SERVER.

static void add_credentials(Array *server, const char *authorization) {
    if (strncasecmp(authorization, "Digest ", strlen("Digest ")) == 0)
        array_set_c(server, "PHP_AUTH_DIGEST", value_from_c(authorization + strlen("Digest ")));
    if (strncasecmp(authorization, "Basic ", strlen("Basic ")) != 0) return;
    String *encoded = string_from_c(authorization + strlen("Basic "));
    Value decoded = php_base64_decode(encoded, false);
    const char *user = decoded.tag == TAG_STRING ? decoded.string->bytes : "", *colon = strchr(user, ':');
    if (colon) array_set_c(server, "PHP_AUTH_USER", value_string(string_between(user, colon)));
    if (colon && colon[1]) array_set_c(server, "PHP_AUTH_PW", value_from_c(colon + 1));
    value_release(decoded);
    string_release(encoded);
}

void web_add_variables(Array *server) {
    FOR_EACH_VARIABLE(name, value, web_request()->variables) array_set_c(server, name, value_from_c(value));
    const char *script = web_variable("SCRIPT_NAME"), *rest = web_variable("PATH_INFO");
    String *self = string_from_c(script ? script : "");
    array_set(server, key_name(LITERAL("PHP_SELF")),
              value_string(rest ? string_append(self, rest, strlen(rest)) : self));
    const char *authorization = web_variable("HTTP_AUTHORIZATION");
    if (authorization) add_credentials(server, authorization);
}

Array *web_arguments(void) {
    if (!ini_bool(INI_REGISTER_ARGC_ARGV) || !web_request()) return NULL;
    raise_deprecated(
        "Deriving $_SERVER['argv'] from the query string is deprecated. Configure register_argc_argv=0 to turn "
        "this message off");
    Array *list = array_new(0);
    const char *query = web_variable("QUERY_STRING");
    for (const char *at = query && *query ? query : NULL, *end; at; at = *end ? end + 1 : NULL)
        array_append(list, value_string(string_between(at, end = strchrnul(at, '+'))));
    return list;
}

// The input.

typedef struct Input {
    Array *raw[WEB_MERGED], *filtered[WEB_MERGED];
} Input;

static StateKey input_key = {.size = sizeof(Input)};

static void warn_of_excess(void) {
    String *message = input_describe_excess(ini_int(INI_MAX_INPUT_VARS));
    raise_warning("PHP Request Startup: %s", message->bytes);
    string_release(message);
}

static Array *split_query(const char *query) {
    bool is_cut;
    Array *pairs =
        input_split(query, strlen(query), ini_text(INI_ARG_SEPARATOR_INPUT), ini_int(INI_MAX_INPUT_VARS), &is_cut);
    if (is_cut) warn_of_excess();
    return pairs;
}

// A cookie's name is not decoded, and a plus in its value stays one.
static Array *split_cookies(const char *header) {
    Array *pairs = array_new(0);
    for (const char *at = header, *end; *(at += strspn(at, "; \t\r\n\v\f")); at = end) {
        end = strchrnul(at, ';');
        const char *equals = memchr(at, '=', (size_t)(end - at));
        if (equals == at) continue;
        if (array_count(pairs) / 2 >= ini_int(INI_MAX_INPUT_VARS)) return warn_of_excess(), pairs;
        String *encoded = string_between(equals ? equals + 1 : end, end);
        array_append(pairs, value_string(string_between(at, equals ? equals : end)));
        array_append(pairs, value_string(php_rawurldecode(encoded)));
        string_release(encoded);
    }
    return pairs;
}

void web_set_global(String *name, Array *variables) {
    superglobal_prepare(name);
    value_replace(variables_place(global_variables(), name), value_array(variables));
}

static const void *only_offer(const char *kind) {
    const Offer *offer = offer_next(kind, NULL);
    return offer ? offer->thing : NULL;
}

// The name of the superglobal also gives the letter that PHP knows the source by.
static void set_input(WebInput source, String *name, OWNED Array *pairs) {
    const InputTranslator *translator =
        ini_bool(INI_MBSTRING_ENCODING_TRANSLATION) ? only_offer("input translator") : NULL;
    const InputFilter *filter = array_count(pairs) && !string_is(ini_string(INI_FILTER_DEFAULT), "unsafe_raw")
                                    ? only_offer("input filter")
                                    : NULL;
    if (translator) translator->apply(pairs, name->bytes[1]);
    Input *input = request_state(&input_key);
    array_release(input->raw[source]);
    array_release(input->filtered[source]);
    Array *raw = input->raw[source] = input_assemble(pairs, source == WEB_COOKIE);
    input->filtered[source] = filter ? filter->apply(raw) : array_retain(raw);
    web_set_global(name, array_retain(input->filtered[source]));
    array_release(pairs);
}

static const char *variable_if_wanted(char letter, const char *name) {
    const char *value = is_in_variables_order(letter) ? web_variable(name) : NULL;
    return value ? value : "";
}

void web_read_input(void) {
    set_input(WEB_GET, LITERAL("_GET"), split_query(variable_if_wanted('G', "QUERY_STRING")));
    set_input(WEB_COOKIE, LITERAL("_COOKIE"), split_cookies(variable_if_wanted('C', "HTTP_COOKIE")));
    form_forget();
    bool is_posted =
        strcmp(variable_if_wanted('P', "REQUEST_METHOD"), "POST") == 0 && ini_bool(INI_ENABLE_POST_DATA_READING);
    Form form = is_posted ? form_read_posted() : (Form){.pairs = array_empty(), .files = array_empty()};
    set_input(WEB_POST, LITERAL("_POST"), form.pairs);
    web_set_global(LITERAL("_FILES"), form.files);
}

static void merge(Array *target, const Array *source) {
    ARRAY_FOR_EACH(entry, source) {
        Value *slot = array_place(target, entry.key);
        if (slot->tag == TAG_ARRAY && entry.value.tag == TAG_ARRAY)
            merge(array_separate(&slot->array), entry.value.array);
        else
            value_replace(slot, value_retain(entry.value));
    }
}

static Array *merged_input(const Input *input) {
    static const char letters[] = "pgc";
    Array *merged = array_new_hashed(0);
    bool is_merged[WEB_MERGED] = {false};
    for (const char *at = ini_text(ini_string(INI_REQUEST_ORDER) ? INI_REQUEST_ORDER : INI_VARIABLES_ORDER); *at;
         at++) {
        const char *letter = strchr(letters, ascii_lower(*at));
        if (!letter || is_merged[letter - letters] || !input->filtered[letter - letters]) continue;
        is_merged[letter - letters] = true;
        merge(merged, input->filtered[letter - letters]);
    }
    return merged;
}

Array *web_input(WebInput source) {
    const Input *input = request_state(&input_key);
    if (source == WEB_MERGED) return merged_input(input);
    return input->raw[source] ? array_retain(input->raw[source]) : array_empty();
}
