// rt/ext/redis/arguments.c: reads a method's description, and makes words of its arguments.
#include "rt/ext/redis/command.h"
#include "rt/ext/standard/text.h"

Value redis_argument(Variadic arguments, size_t position) {
    bool is_given = position < arguments.count && arguments.values[position].tag != TAG_UNDEFINED;
    return is_given ? value_deref(arguments.values[position]) : VALUE_NULL;
}

bool redis_check_count(Variadic arguments, size_t fewest, size_t most) {
    if (arguments.count >= fewest && arguments.count <= most) return true;
    size_t wanted = arguments.count < fewest ? fewest : most;
    const char *bound = fewest == most ? "exactly" : arguments.count < fewest ? "at least" : "at most";
    throw_error(CLASS(ArgumentCountError), "%s::%s() expects %s %zu argument%s, %zu given",
                request.frame->function->scope->name->bytes, request.frame->function->name->bytes, bound, wanted,
                wanted == 1 ? "" : "s", arguments.count);
    return false;
}

bool redis_coerce(size_t position, uint32_t type) {
    Value *argument = &request.frame->arguments[position];
    // Null is an empty scalar, as it was before PHP 8.1.
    if (argument->tag <= TAG_NULL && (type == TYPE_STRING || type == TYPE_INT || type == TYPE_FLOAT))
        *argument = type == TYPE_STRING ? value_string(string_empty()) : value_int(0);
    if (argument->tag == TAG_UNDEFINED) *argument = VALUE_NULL;
    return builtin_coerce(request.frame, (uint32_t)position, &(Type){.mask = type});
}

bool redis_check_arguments(Variadic arguments, const uint32_t *types, size_t most) {
    if (!redis_check_count(arguments, 1, most)) return false;
    for (size_t i = 0; i < arguments.count; i++)
        if (types[i] && redis_argument(arguments, i).tag != TAG_NULL && !redis_coerce(i, types[i])) return false;
    return true;
}

bool redis_only_reads(const String *verb) {
    static const char verbs[] =
        "BITCOUNT BITPOS DUMP EXISTS GEODIST GEOHASH GEOPOS GEORADIUS_RO GEORADIUSBYMEMBER_RO GET GETBIT GETRANGE "
        "HEXISTS HGET HGETALL HKEYS HLEN HMGET HSTRLEN HVALS LINDEX LLEN LRANGE MGET PTTL SCARD SDIFF SINTER SISMEMBER "
        "SMEMBERS SMISMEMBER SRANDMEMBER STRLEN SUNION TTL TYPE XLEN XPENDING XRANGE XREVRANGE ZCARD ZCOUNT ZLEXCOUNT "
        "ZRANGE ZRANGEBYLEX ZRANGEBYSCORE ZRANK ZREVRANGE ZREVRANGEBYLEX ZREVRANGEBYSCORE ZREVRANK ZSCORE";
    return words_include_caseless(verbs, verb->bytes, verb->length);
}

// The kinds of parameter. Each gives false if the command is not to be sent.

typedef bool Kind(Command *command, Value value);

static bool add_word(Command *command, OWNED String *word) { return array_append(command->words, value_string(word)); }
static bool add_c(Command *command, const char *word) { return add_word(command, string_from_c(word)); }
static bool add_text(Command *command, Value value) { return add_word(command, value_to_string(value)); }
static bool add_value(Command *command, Value value) { return add_word(command, redis_pack(command->client, value)); }
static bool add_int(Command *command, Value value) { return add_word(command, string_from_int(value_to_int(value))); }
static bool add_bit(Command *command, Value value) { return add_c(command, value_to_bool(value) ? "1" : "0"); }
static bool add_natural(Command *command, Value value) { return value.integer < 0 || add_int(command, value); }
static bool add_positive(Command *command, Value value) { return value.integer <= 0 || add_int(command, value); }
static bool add_nothing(UNUSED Command *command, UNUSED Value value) { return true; }

static bool add_blank(Command *command, UNUSED Value value) { return add_c(command, ""); }
static bool add_unless_blank(Command *command, Value text) { return !text.string->length || add_text(command, text); }

static bool add_key(Command *command, Value key) {
    String *word = redis_prefixed(command->client, key);
    if (command->client->cluster && !command->is_directed) {
        int slot = redis_slot_of(word);
        command->spans_slots |= command->slot != ANY_SLOT && command->slot != slot;
        command->slot = slot;
    }
    return add_word(command, word);
}

// It sends nothing, but chooses a node of the cluster.
static bool add_node(Command *command, Value node) {
    if (node.tag == TAG_ARRAY)
        command->address = node.array;
    else if (add_key(command, node))
        value_release(array_pop(command->words));
    return command->is_directed = true;
}

static bool add_float(Command *command, Value value) {
    enum { SHORTEST_EXACT = -1 };
    Buffer text = {0};
    buffer_add_float(&text, value_to_float(value), SHORTEST_EXACT);
    return add_word(command, buffer_finish(&text));
}

// A score, or text such as "(1" and "-inf".
static bool add_bound(Command *command, Value value) {
    return value.tag == TAG_FLOAT ? add_float(command, value) : add_text(command, value);
}

static bool add_each(Command *command, Value list, Kind *add) {
    ARRAY_FOR_EACH(entry, list.array) {
        if (!add(command, entry.value) || has_thrown()) return false;
    }
    return array_count(list.array) > 0;
}

static bool add_key_of(Command *command, Key key, Kind *add) {
    return add(command, key.string ? value_string(key.string) : value_int(key.index));
}

static bool add_pairs(Command *command, const Array *pairs, Kind *add_name) {
    ARRAY_FOR_EACH(entry, pairs) {
        add_key_of(command, entry.key, add_name);
        add_value(command, entry.value);
    }
    return array_count(pairs) > 0;
}

static bool add_key_values(Command *command, Value pairs) { return add_pairs(command, pairs.array, add_key); }
static bool add_field_values(Command *command, Value pairs) { return add_pairs(command, pairs.array, add_text); }
static bool add_weights(Command *command, Value list) {
    return !array_count(list.array) || add_each(command, list, add_bound);
}

static bool add_keys(Command *command, Value keys) {
    return keys.tag == TAG_ARRAY ? add_each(command, keys, add_key) : add_key(command, keys);
}

static bool add_counted_keys(Command *command, Value keys) {
    return add_int(command, value_int(array_count(keys.array))) && add_each(command, keys, add_key);
}

static bool add_streams(Command *command, Value positions) {
    ARRAY_FOR_EACH(entry, positions.array) add_key_of(command, entry.key, add_key);
    return add_each(command, positions, add_text);
}

static bool add_cursor(Command *command, Value cursor) {
    return add_int(command, cursor.tag == TAG_INT && cursor.integer > 0 ? cursor : value_int(0));
}

static bool add_pattern(Command *command, Value pattern) {
    return !pattern.string->length || (command->client->prefixes_scans ? add_key : add_text)(command, pattern);
}

static bool add_credentials(Command *command, Value credentials) {
    Array *login = redis_login_from(credentials);
    if (!login) return false;
    array_release(command->words);
    command->words = login;
    return true;
}

// Options.

static bool is_named(const ArrayEntry *option, const char *names) {
    return option->key.string && words_include_caseless(names, option->key.string->bytes, option->key.string->length);
}

static bool is_word(const ArrayEntry *option, const char *words) {
    const Value *word = &option->value;
    return !option->key.string && word->tag == TAG_STRING &&
           words_include_caseless(words, word->string->bytes, word->string->length);
}

// As ['WITHDIST', 'count' => 3].
static bool add_options(Command *command, Value options) {
    ARRAY_FOR_EACH(option, options.array) {
        if (option.key.string) add_key_of(command, option.key, add_text);
        (is_named(&option, "STORE STOREDIST") ? add_key : add_text)(command, option.value);
    }
    return true;
}

static bool add_expiry(Command *command, String *unit, Value time) {
    if (time.tag == TAG_STRING) {
        NumericPrefix prefix = parse_numeric_prefix(time.string->bytes, time.string->length);
        time = prefix.is_whole ? prefix.number : VALUE_NULL;
    }
    if (!value_is_number(time))
        builtin_warning("Expire must be a long, double, or a numeric string");
    else if (value_to_int(time) < 1)
        builtin_warning("EXPIRE can't be < 1");
    else
        return add_word(command, string_retain(unit)) && add_int(command, time);
    return false;
}

static bool add_set_options(Command *command, Value options) {
    if (options.tag != TAG_ARRAY) return add_expiry(command, LITERAL("EX"), options);
    ARRAY_FOR_EACH(option, options.array) {
        if (is_named(&option, "EX PX EXAT PXAT") && !add_expiry(command, option.key.string, option.value)) return false;
        if (is_word(&option, "NX XX KEEPTTL")) add_text(command, option.value);
    }
    return true;
}

static void add_window(Command *command, const ArrayEntry *option) {
    if (is_named(option, "LIMIT") && option->value.tag == TAG_ARRAY && array_count(option->value.array) == 2)
        add_c(command, "LIMIT"), add_each(command, option->value, add_int);
}

// True, or as ['withscores' => true, 'limit' => [0, 10]].
static bool add_range_options(Command *command, Value options) {
    bool has_scores = options.tag != TAG_ARRAY && value_to_bool(options);
    ARRAY_FOR_EACH(option, options.tag == TAG_ARRAY ? options.array : &empty_array) {
        has_scores |= is_named(&option, "WITHSCORES") ? value_to_bool(option.value) : is_word(&option, "WITHSCORES");
        add_window(command, &option);
    }
    if (has_scores) command->decode = redis_decoder_named("scores");
    return !has_scores || add_c(command, "WITHSCORES");
}

static bool add_get_pattern(Command *command, Value pattern) {
    return add_c(command, "GET") && add_text(command, pattern);
}

static bool add_get_patterns(Command *command, Value patterns) {
    if (patterns.tag == TAG_ARRAY)
        add_each(command, patterns, add_get_pattern);
    else
        add_get_pattern(command, patterns);
    return true;
}

static bool add_sort_options(Command *command, Value options) {
    ARRAY_FOR_EACH(option, options.array) {
        add_window(command, &option);
        if (is_named(&option, "BY STORE")) add_key_of(command, option.key, add_text);
        if (is_named(&option, "BY STORE SORT")) add_text(command, option.value);
        if (is_named(&option, "ALPHA") && value_to_bool(option.value)) add_c(command, "ALPHA");
        if (is_named(&option, "GET")) add_get_patterns(command, option.value);
    }
    return true;
}

// Kinds that look at the arguments after their own.

// The next says whether it is approximate.
static bool add_limit(Command *command, Value length) {
    if (length.integer <= 0) return true;
    add_c(command, "MAXLEN");
    if (value_to_bool(redis_argument(command->arguments, command->position + 1))) add_c(command, "~");
    return add_int(command, length);
}

// The next is how many to take from there.
static bool add_start_and_count(Command *command, Value start) {
    Value count = redis_argument(command->arguments, command->position + 1);
    if (start.integer < 0 || count.tag == TAG_NULL || value_to_int(count) < 0) return true;
    return add_c(command, "LIMIT") && add_int(command, start) && add_int(command, count);
}

// The next is its port.
static bool add_master(Command *command, Value host) {
    Value port = redis_argument(command->arguments, command->position + 1);
    return add_text(command, host) && add_int(command, port.tag == TAG_NULL ? value_int(REDIS_USUAL_PORT) : port);
}

// The next says how many are keys.
static bool add_script_arguments(Command *command, Value list) {
    int64_t keys_left = value_to_int(redis_argument(command->arguments, command->position + 1));
    ARRAY_FOR_EACH(entry, list.array) (keys_left-- > 0 ? add_key : add_text)(command, entry.value);
    return true;
}

// Keys, or an array of them, and then a timeout. It takes all that remain.
static bool add_awaited_keys(Command *command, Value first) {
    size_t last = command->arguments.count - 1;
    if (first.tag == TAG_ARRAY && !add_each(command, first, add_key)) return false;
    for (size_t i = command->position + (first.tag == TAG_ARRAY); i < last; i++)
        add_key(command, redis_argument(command->arguments, i));
    return add_bound(command, redis_argument(command->arguments, last));
}

// Perhaps options, and then scores and members by turns. It takes all that remain.
static bool add_scored_members(Command *command, Value first) {
    size_t start = command->position + (first.tag == TAG_ARRAY), count = command->arguments.count;
    ARRAY_FOR_EACH(option, first.tag == TAG_ARRAY ? first.array : &empty_array) {
        if (is_word(&option, "NX XX GT LT CH INCR")) add_text(command, option.value);
    }
    for (size_t i = start; i < count; i++)
        ((i - start) % 2 ? add_value : add_bound)(command, redis_argument(command->arguments, i));
    return (count - start) % 2 == 0;
}

typedef struct KindOfParameter {
    const char *name;
    Kind *add;
    uint32_t type;  // to which a lone argument is converted; zero for any
} KindOfParameter;

static const KindOfParameter kinds[] = {
    {"key", add_key, TYPE_STRING},
    {"value", add_value, 0},
    {"text", add_text, TYPE_STRING},
    {"int", add_int, TYPE_INT},
    {"any", add_bound, 0},
    {"word", add_unless_blank, TYPE_STRING},
    {"blank", add_blank, 0},
    {"node", add_node, 0},
    {"keys", add_keys, 0},
    {"float", add_float, TYPE_FLOAT},
    {"bit", add_bit, 0},
    {"flag", NULL, 0},  // sends only its label, if it is true
    {"natural", add_natural, TYPE_INT},
    {"positive", add_positive, TYPE_INT},
    {"key-values", add_key_values, TYPE_ARRAY},
    {"field-values", add_field_values, TYPE_ARRAY},
    {"counted-keys", add_counted_keys, TYPE_ARRAY},
    {"weights", add_weights, TYPE_ARRAY},
    {"streams", add_streams, TYPE_ARRAY},
    {"cursor", add_cursor, 0},
    {"pattern", add_pattern, TYPE_STRING},
    {"credentials", add_credentials, 0},
    {"other", add_nothing, 0},  // which another kind or the server reads
    {"options", add_options, TYPE_ARRAY},
    {"set-options", add_set_options, 0},
    {"range-options", add_range_options, 0},
    {"sort-options", add_sort_options, TYPE_ARRAY},
    {"get-patterns", add_get_patterns, 0},
    {"window", add_start_and_count, TYPE_INT},
    {"master", add_master, TYPE_STRING},
    {"limit", add_limit, TYPE_INT},
    {"script-arguments", add_script_arguments, TYPE_ARRAY},
    {"awaited-keys", add_awaited_keys, 0},
    {"scored-members", add_scored_members, 0},
};

// Descriptions.

typedef struct Span {
    const char *start;
    size_t length;
} Span;

typedef struct Term {
    Span label, fallback;
    const KindOfParameter *kind;  // NULL if the label is all
    bool is_array, is_rest, is_optional;
    size_t position;
} Term;

static Span take_span(const char **at, size_t length) {
    *at += length;
    return (Span){*at - length, length};
}

static bool take_mark(const char **at, const char *mark) {
    return strncmp(*at, mark, strlen(mark)) == 0 && take_span(at, strlen(mark)).length;
}

static Term read_term(const char **at, size_t *next_position) {
    Term term = {0};
    if (!byte_is_lower(**at)) term.label = take_span(at, strcspn(*at, "= :"));
    if (term.label.length && !take_mark(at, "=")) return term;
    Span name = take_span(at, strcspn(*at, "[.?@ :"));
    for (term.kind = kinds; strncmp(term.kind->name, name.start, name.length) != 0 || term.kind->name[name.length];)
        term.kind++;
    term.is_array = take_mark(at, "[]");
    term.is_rest = take_mark(at, "...");
    term.is_optional = take_mark(at, "?");
    term.fallback = take_span(at, strcspn(*at, "@ :"));
    term.position = take_mark(at, "@") ? (size_t)digit_value(*(*at)++) - 1 : (*next_position)++;
    return term;
}

static bool add_span(Command *command, Span span) {
    if (!span.length) return true;
    const char *comma = memchr(span.start, ',', span.length), *end = span.start + span.length;
    if (comma)
        return add_word(command, string_between(span.start, comma)) &&
               add_word(command, string_between(comma + 1, end));
    return add_word(command, string_between(span.start, end));
}

// An array of values is itself a value.
static bool add_rest(Command *command, const Term *term) {
    Variadic arguments = command->arguments;
    Value first = redis_argument(arguments, term->position);
    if (first.tag == TAG_ARRAY && term->position + 1 == arguments.count && term->kind->add != add_value)
        return add_each(command, first, term->kind->add) || term->is_optional;
    for (size_t i = term->position; i < arguments.count; i++) term->kind->add(command, redis_argument(arguments, i));
    return true;
}

static bool add_term(Command *command, const Term *term) {
    if (!term->kind) return add_span(command, term->label);
    if (term->is_rest) return add_rest(command, term);
    command->position = term->position;
    Value value = redis_argument(command->arguments, term->position);
    if (term->is_optional && value.tag == TAG_NULL) return add_span(command, term->fallback);
    if (!term->kind->add) return !value_to_bool(value) || add_span(command, term->label);
    uint32_t type = term->is_array ? TYPE_ARRAY : term->kind->type;
    if (type && !redis_coerce(term->position, type)) return false;
    value = redis_argument(command->arguments, term->position);
    add_span(command, term->label);
    uint32_t count = array_count(command->words);
    bool is_added = term->is_array ? add_each(command, value, term->kind->add) : term->kind->add(command, value);
    if (term->label.length && array_count(command->words) == count) value_release(array_pop(command->words));
    return is_added;
}

Command redis_command_build(Client *client, Variadic arguments, const char *description) {
    enum { MOST_TERMS = 10 };
    Term terms[MOST_TERMS];
    size_t count = 0, next_position = 0, fewest = 0, most = 0;
    for (; *description && *description != ':'; take_mark(&description, " ")) {
        const Term *term = &terms[count];
        terms[count++] = read_term(&description, &next_position);
        if (term->kind && !term->is_optional && fewest <= term->position) fewest = term->position + 1;
        if (term->kind && most <= term->position) most = term->is_rest ? SIZE_MAX : term->position + 1;
    }
    take_mark(&description, ": ");
    Command command = {client, arguments, .decode = redis_decoder_named(description), .slot = ANY_SLOT};
    if (!redis_check_count(arguments, fewest, most)) return command;
    command.words = array_new(count);
    bool is_whole = true;
    for (size_t i = 0; i < count && is_whole; i++) is_whole = add_term(&command, &terms[i]) && !has_thrown();
    if (is_whole) return command;
    array_release(command.words);
    return (Command){0};
}
