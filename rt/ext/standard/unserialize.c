// rt/ext/standard/unserialize.c: PHP's serialization format to values.
//
// A value is stored in its place before its parts are read, since they may refer to it. Places are remembered by
// holder and key, not by address, and holders are kept alive: PHP code that runs meanwhile cannot leave one dangling.
#include <inttypes.h>
#include <math.h>

#include "rt/core/library/offer.h"
#include "rt/core/request/ini.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/serialize.h"
#include "rt/ext/standard/serialize_session.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef struct Place {
    Counted *holder;           // an array or object; NULL if the value is no longer available
    Key key;                   // its string is owned by `places`
    const Property *property;  // instead of the key, for a declared one
} Place;

typedef struct Options {
    Array *allowed_classes;  // by lower-case name; NULL for all
    int64_t depth, depth_limit;
} Options;

struct Unserializer {
    uint32_t users;
    Options options;
    Place *places;  // by number, less one
    size_t place_count, place_capacity;
    Array *kept;     // holders, replaced values, and the outermost values
    Array *delayed;  // pairs of an object and its data, which is null for __wakeup
};

typedef struct Reader {
    Unserializer *session;
    const char *at, *end;
} Reader;

static bool read_into(Reader *reader, Place place);

Unserializer *unserializer_begin(void) {
    Unserializer **open = &serializer_open_sessions()->unserializer;
    if (!*open) {
        *open = heap_allocate(sizeof **open);
        **open = (Unserializer){.options.depth_limit = ini_int(INI_UNSERIALIZE_MAX_DEPTH), .kept = array_new(8)};
    }
    (*open)->users++;
    return *open;
}

static Function *wakeup_method(const Class *class) { return table_find(class->methods, LITERAL("__wakeup")); }

static void run_delayed(const Array *delayed) {
    for (uint32_t i = 0; i < array_count(delayed); i += 2) {
        Object *object = array_find_int(delayed, i)->object;
        const Value *data = array_find_int(delayed, i + 1);
        bool has_data = data->tag == TAG_ARRAY;
        Function *method = has_data ? object->class->magic.unserialize : wakeup_method(object->class);
        value_release(call_outside_sessions(method, object, has_data, data));
        if (has_thrown()) object->header.flags |= OBJECT_DESTRUCTED;
    }
}

// Returns the value that `kept` has at `index`, as it is after the delayed calls.
static Value end_session(Unserializer *session, int64_t index) {
    bool is_last = --session->users == 0;
    if (is_last && serializer_open_sessions()->unserializer == session) serializer_open_sessions()->unserializer = NULL;
    if (is_last && session->delayed) run_delayed(session->delayed);
    const Value *root = array_find_int(session->kept, index);
    Value result = root ? value_copy(*root) : VALUE_FALSE;
    if (!is_last) return result;
    for (size_t i = 0; i < session->place_count; i++) string_release(session->places[i].key.string);
    heap_free(session->places);
    array_release(session->delayed);
    array_release(session->kept);
    heap_free(session);
    return result;
}

void unserializer_end(Unserializer *unserializer) { end_session(unserializer, -1); }

static void keep(Unserializer *session, OWNED Value value) {
    if (value_is_counted(value)) array_append(session->kept, value);
}

static void delay(Unserializer *session, Object *object, Value data) {
    if (!session->delayed) session->delayed = array_new(0);
    array_append(session->delayed, value_object(object_retain(object)));
    array_append(session->delayed, value_retain(data));
}

static void remember(Unserializer *session, Place place) {
    if (session->place_count == session->place_capacity) {
        session->place_capacity = 2 * session->place_capacity + 16;
        session->places = heap_resize(session->places, session->place_capacity * sizeof place);
    }
    if (place.key.string) string_retain(place.key.string);
    session->places[session->place_count++] = place;
}

static Array *table_of(Place place) {
    return place.holder->tag == TAG_ARRAY ? (Array *)place.holder : object_dynamic_properties((Object *)place.holder);
}

static Value *declared_slot(Place place) { return &((Object *)place.holder)->slots[place.property->slot]; }

// NULL if there is nothing in the place.
static Value *find_slot(Place place) {
    if (!place.holder) return NULL;
    Value *slot = place.property ? declared_slot(place) : array_find(table_of(place), place.key);
    return slot && slot->tag != TAG_UNDEFINED ? slot : NULL;
}

static bool is_source_of(const Property *property, const Value *slot) {
    const TypeSources *sources = slot->tag == TAG_REFERENCE ? slot->reference->sources : NULL;
    for (uint32_t i = 0; sources && i < sources->count; i++)
        if (sources->properties[i] == property) return true;
    return false;
}

static bool store(Reader *reader, Place place, OWNED Value value) {
    Value *slot = place.property ? declared_slot(place) : array_place(table_of(place), place.key), old = *slot;
    if (place.property && is_source_of(place.property, slot)) reference_remove_source(slot->reference, place.property);
    *slot = value;
    if (place.property && value.tag == TAG_REFERENCE && type_is_declared(&place.property->type))
        reference_add_source(value.reference, place.property);
    keep(reader->session, old);
    return true;
}

static bool fail_at(Reader *reader, const char *position) {
    reader->at = position;
    return false;
}

// Reads an optional sign and any digits, saturating.
static const char *scan_int(const char *at, int64_t *integer) {
    bool is_negative = *at == '-', overflows = false;
    uint64_t magnitude = 0, limit = (uint64_t)INT64_MAX + is_negative;
    for (at += is_negative || *at == '+'; byte_is_digit(*at); at++)
        overflows |= __builtin_mul_overflow(magnitude, 10, &magnitude) ||
                     __builtin_add_overflow(magnitude, *at - '0', &magnitude) || magnitude > limit;
    if (overflows) builtin_warning("Numerical result out of range");
    if (overflows) magnitude = limit;
    *integer = (int64_t)(is_negative ? -magnitude : magnitude);
    return at;
}

// Matches a tag, a colon, an unsigned number and `ending`. Returns what follows, or NULL.
INLINE const char *scan_header(const Reader *reader, const char *ending, size_t *number) {
    if (reader->at[1] != ':') return NULL;
    const char *at = reader->at + 2;
    if (!byte_is_digit(*at)) return NULL;
    for (*number = 0; byte_is_digit(*at); at++) *number = *number * 10 + (size_t)(*at - '0');
    for (; *ending; ending++)
        if (*at++ != *ending) return NULL;
    return at <= reader->end ? at : NULL;
}

static bool check_closing(Reader *reader, const char *quote, char ending) {
    if (*quote != '"') return fail_at(reader, quote);
    return quote[1] == ending || fail_at(reader, quote + 1);
}

// Checks `X:length:"bytes"` and its ending. The cursor moves only on failure.
static const char *scan_quoted(Reader *reader, size_t least, char ending, size_t *length) {
    const char *bytes = scan_header(reader, ":\"", length);
    if (!bytes) return NULL;
    if (*length <= (size_t)(reader->end - bytes) && *length >= least)
        return check_closing(reader, bytes + *length, ending) ? bytes : NULL;
    reader->at += 2;
    return NULL;
}

static Value read_string(Reader *reader) {
    size_t length;
    const char *bytes = scan_quoted(reader, 0, ';', &length);
    if (!bytes) return VALUE_UNDEFINED;
    reader->at = bytes + length + 2;
    return value_from_bytes(bytes, length);
}

static Value read_escaped_string(Reader *reader) {
    size_t length;
    const char *at = scan_header(reader, ":\"", &length);
    if (!at) return VALUE_UNDEFINED;
    if (length > (size_t)(reader->end - at)) {
        reader->at += 2;
        return VALUE_UNDEFINED;
    }
    Buffer text = {0};
    for (; text.length < length && at < reader->end && (*at != '\\' || is_hex_pair(at + 1)); at += *at == '\\' ? 3 : 1)
        buffer_add_byte(&text, (char)(*at == '\\' ? hex_pair_value(at + 1) : *at));
    if (text.length < length || !check_closing(reader, at, ';')) {
        buffer_discard(&text);
        return VALUE_UNDEFINED;
    }
    reader->at = at + 2;
    builtin_deprecated("Unserializing the 'S' format is deprecated");
    return value_string(buffer_finish(&text));
}

static const char *scan_float(const char *at, double *real) {
    bool is_negative = *at == '-';
    if (strncmp(at, "NAN", 3) == 0 || strncmp(at + is_negative, "INF", 3) == 0) {
        *real = *at == 'N' ? NAN : is_negative ? -INFINITY : INFINITY;
        return at + 3 + is_negative;
    }
    *real = parse_float(at, &at);
    return at;
}

static Value read_scalar(Reader *reader) {
    char tag = *reader->at;
    if (tag == 's') return read_string(reader);
    if (tag == 'S') return read_escaped_string(reader);
    if (tag == '}') builtin_warning("Unexpected end of serialized data");
    if (tag != 'N' && reader->at[1] != ':') return VALUE_UNDEFINED;
    const char *start = reader->at + 2, *stop = start;
    Value value = VALUE_NULL;
    if (tag == 'N') {
        stop = reader->at + 1;
    } else if (tag == 'b' && (*start == '0' || *start == '1')) {
        value = value_bool(*stop++ == '1');
    } else if (tag == 'i' && byte_is_digit(start[*start == '-' || *start == '+'])) {
        value.tag = TAG_INT;
        stop = scan_int(start, &value.integer);
    } else if (tag == 'd') {
        value.tag = TAG_FLOAT;
        stop = scan_float(start, &value.real);
    }
    if (stop == start || stop >= reader->end || *stop != ';') return VALUE_UNDEFINED;
    reader->at = stop + 1;
    return value;
}

// An int or a string; otherwise undefined.
static Value read_key(Reader *reader) {
    if (reader->at >= reader->end) return VALUE_UNDEFINED;
    size_t ignored;
    if (byte_is_one_of(*reader->at, "aRr")) {
        const char *after = scan_header(reader, *reader->at == 'a' ? ":{" : ";", &ignored);
        if (after) reader->at = after;
        return VALUE_UNDEFINED;
    }
    Value key = read_scalar(reader);
    return key.tag == TAG_INT || key.tag == TAG_STRING ? key : VALUE_UNDEFINED;
}

static bool read_back_reference(Reader *reader, Place place) {
    bool is_alias = *reader->at == 'R';
    size_t number;
    const char *after = scan_header(reader, ";", &number);
    if (!after) return false;
    reader->at = after;
    if (number - 1 >= reader->session->place_count) return false;
    Place target = reader->session->places[number - 1];
    Value *slot = find_slot(target);
    if (!slot || slot == find_slot(place)) return false;
    if (!is_alias) return value_deref(*slot).tag == TAG_OBJECT && store(reader, place, value_copy(*slot));
    Reference *reference = target.property ? property_make_reference(target.property, slot) : slot_make_reference(slot);
    return store(reader, place, value_retain(value_reference(reference)));
}

static bool check_property_type(Reader *reader, Place place) {
    Value *slot = declared_slot(place), value = value_copy(*slot);
    bool fits = property_admit(place.property, &value, true);
    if (fits && value.tag != value_deref(*slot).tag) {
        if (slot->tag == TAG_REFERENCE)
            fits = reference_assign(slot->reference, value_copy(*slot));
        else
            *slot = value;  // an int became a float
    }
    value_release(value);
    if (!fits) store(reader, place, (Value){.bits = SLOT_NEVER_SET});
    return fits;
}

// A property is found under its own mangled name, or under one that it had with another visibility.
static const Property *find_declared(const Class *class, String *key, UnmangledName name) {
    for (uint32_t slot = 0; name.class_name && slot < class->slot_count; slot++) {
        const Property *property = class->slot_properties[slot];
        if (property && string_equals(property->mangled_name, key)) return property;
    }
    if (name.class_name && strcmp(name.class_name, "*") != 0 && !string_is_caseless(class->name, name.class_name))
        return NULL;
    const Value *found = class->properties ? array_find_bytes(class->properties, name.name, name.length) : NULL;
    const Property *property = found ? found->pointer : NULL;
    return property && !(property->modifiers & MODIFIER_STATIC) ? property : NULL;
}

static bool check_mangling(const String *key) {
    if (!key->length || key->bytes[0]) return true;
    bool is_illegal = key->length < 3 || !key->bytes[1];
    if (!is_illegal && memchr(key->bytes + 1, '\0', key->length - 2)) return true;
    raise_notice(is_illegal ? "Illegal member variable name" : "Corrupt member variable name");
    return false;
}

static bool read_property(Reader *reader, Object *object, String *key) {
    const Class *class = object->class;
    if (class->slot_count && !check_mangling(key)) return false;
    UnmangledName name = property_name_unmangle(key);
    const Property *property = find_declared(class, key, name);
    if (property && property->slot == NO_SLOT) {
        builtin_warning("Cannot unserialize value for virtual property %s::$%s", class->name->bytes, name.name);
        return false;
    }
    bool is_new = !property && !(object->dynamic && array_find_name(object->dynamic, key));
    if (is_new && class->flags & (CLASS_FORBIDS_DYNAMIC_PROPERTIES | CLASS_READONLY))
        throw_error(CLASS(Error), "Cannot create dynamic property %s::$%s", class->name->bytes, name.name);
    else if (is_new && !(class->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES))
        raise_deprecated("Creation of dynamic property %s::$%s is deprecated", class->name->bytes, name.name);
    if (has_thrown()) return false;
    Place place = {&object->header, key_name(property ? NULL : key), property};
    bool is_read = read_into(reader, place);
    if (!property || !type_is_declared(&property->type)) return is_read;
    if (!is_read) store(reader, place, (Value){.bits = SLOT_NEVER_SET});
    return is_read && check_property_type(reader, place);
}

static bool read_entry(Reader *reader, Counted *holder) {
    Value key = read_key(reader);
    if (key.tag == TAG_UNDEFINED) return false;
    bool is_read;
    if (holder->tag == TAG_ARRAY) {
        is_read = read_into(reader,
                            (Place){holder, key.tag == TAG_INT ? key_int(key.integer) : key_string(key.string), NULL});
    } else {
        if (key.tag == TAG_INT) key = value_string(string_from_int(key.integer));
        is_read = read_property(reader, (Object *)holder, key.string);
    }
    value_release(key);
    return is_read;
}

static bool read_entries(Reader *reader, OWNED Value holder, size_t count) {
    Options *options = &reader->session->options;
    keep(reader->session, holder);
    if (options->depth_limit > 0 && options->depth >= options->depth_limit) {
        builtin_warning("Maximum depth of %" PRId64 " exceeded. The depth limit can be changed using the max_depth "
                        "unserialize() option or the unserialize_max_depth ini setting",
                        options->depth_limit);
        return false;
    }
    stack_check();
    options->depth++;
    while (count && read_entry(reader, holder.counted)) count--;
    options->depth--;
    if (count || reader->at >= reader->end || *reader->at != '}') return false;
    reader->at++;
    return true;
}

static bool read_array(Reader *reader, Place place) {
    enum { MOST_PREPARED = 1024 };  // the count is not to be trusted
    size_t count;
    const char *after = scan_header(reader, ":{", &count);
    if (!after) return false;
    reader->at = after;
    if (count > (size_t)(reader->end - after)) return false;
    if (!count) return *after == '}' && store(reader, place, value_array(array_empty())) && ++reader->at;
    size_t capacity = count < MOST_PREPARED ? count : MOST_PREPARED;
    Array *array = *after == 's' ? array_new_hashed(capacity) : array_new(capacity);
    store(reader, place, value_array(array_retain(array)));
    return read_entries(reader, value_array(array), count);
}

static bool is_class_name(const String *name) {
    for (size_t i = 0; i < name->length; i++)
        if (!byte_is_alphanumeric(name->bytes[i]) && !byte_is_one_of(name->bytes[i], "_\\") &&
            (unsigned char)name->bytes[i] < 0x80)
            return false;
    return true;
}

static Class *load_through_callback(String *name) {
    String *function = string_retain(ini_string(INI_UNSERIALIZE_CALLBACK_FUNC)), *problem = NULL;
    Callable callback;
    if (callable_resolve(value_string(function), &callback, &problem)) {
        value_release(callable_call(&callback, ARGUMENTS(value_string(name))));
        callable_release(&callback);
    } else if (problem) {
        throw_error(CLASS(Error), "Invalid callback %s, %s", function->bytes, problem->bytes);
    }
    Class *class = has_thrown() ? NULL : class_load(name);
    if (!class && !has_thrown())
        builtin_warning("Function %s() hasn't defined the class it was called for", function->bytes);
    string_release(problem);
    string_release(function);
    return class;
}

// NULL if it is missing or not allowed.
static Class *load_class(const Unserializer *session, String *name) {
    const Array *allowed = session->options.allowed_classes;
    if (allowed && !table_find_caseless(allowed, name->bytes, name->length)) return NULL;
    OpenSessions saved = sessions_suspend();
    Class *class = class_load(name);
    if (!class && !has_thrown() && *ini_text(INI_UNSERIALIZE_CALLBACK_FUNC)) class = load_through_callback(name);
    sessions_resume(saved);
    return class;
}

// Reads the number after a class's name, and the brace. Negative on failure.
static int64_t read_body_start(Reader *reader, bool is_count) {
    int64_t number;
    reader->at = scan_int(reader->at + 2, &number);
    if (number < 0 || (is_count && number > reader->end - reader->at) || reader->end - reader->at < 2) return -1;
    if (*reader->at != ':' || *++reader->at != '{') return -1;
    reader->at++;
    return number;
}

// The object is stored and borrowed. `missing_name` is set for an incomplete one.
static Object *create_object(Reader *reader, Place place, Class *class, String *missing_name) {
    Object *object = object_new(class);
    if (!object) return NULL;
    if (missing_name)
        array_set_c(object_dynamic_properties(object), INCOMPLETE_NAME_PROPERTY,
                    value_string(string_retain(missing_name)));
    store(reader, place, value_object(object));
    return object;
}

static const OldFormat *old_format_of(const Class *class) {
    const OldFormat *format = offer_find(OLD_FORMAT_OFFER, class->name->bytes, class->name->length);
    return format || !class->parent ? format : old_format_of(class->parent);
}

static bool read_custom_body(Reader *reader, Place place, Class *class, String *missing_name) {
    int64_t length = read_body_start(reader, false);
    if (length < 0) return false;
    if (length >= reader->end - reader->at) {
        raise_warning("Insufficient data for unserializing - %" PRId64 " required, %td present", length,
                      reader->end - reader->at);
        return false;
    }
    if (reader->at[length] != '}') return fail_at(reader, reader->at + length);
    bool has_method = class_is_subtype(class, CLASS(Serializable));
    const OldFormat *old_format = has_method ? NULL : old_format_of(class);
    if (!has_method && !old_format) raise_warning("Class %s has no unserializer", class->name->bytes);
    Object *object = create_object(reader, place, class, missing_name);
    if (object && has_method) {
        Value data = value_from_bytes(reader->at, (size_t)length);
        keep(reader->session, value_object(object_retain(object)));
        value_release(method_call(object, "unserialize", ARGUMENTS(data)));
        value_release(data);
    }
    if (object && old_format) {
        keep(reader->session, value_object(object_retain(object)));
        old_format->read(object, reader->at, reader->at + length);
    }
    if (!has_thrown()) reader->at += length + 1;
    return !has_thrown();
}

static bool read_object_body(Reader *reader, Place place, Class *class, String *missing_name) {
    if (reader->end - reader->at <= 2) {
        raise_warning("Bad unserialize data");
        return false;
    }
    int64_t count = read_body_start(reader, true);
    if (count < 0) return false;
    if (!class->magic.unserialize && class_is_subtype(class, CLASS(Serializable))) {
        raise_warning("Erroneous data format for unserializing '%s'", class->name->bytes);
        return false;
    }
    Object *object = create_object(reader, place, class, missing_name);
    if (!object) return false;
    keep(reader->session, value_object(object_retain(object)));
    Value data = class->magic.unserialize ? value_array(array_new(0)) : VALUE_NULL;
    bool is_read =
        read_entries(reader, data.tag == TAG_ARRAY ? data : value_object(object_retain(object)), (size_t)count);
    if (data.tag == TAG_NULL && !wakeup_method(class)) return is_read;
    if (is_read)
        delay(reader->session, object, data);
    else
        object->header.flags |= OBJECT_DESTRUCTED;
    return is_read;
}

static bool read_object(Reader *reader, Place place) {
    bool is_custom = *reader->at == 'C';
    size_t length;
    const char *bytes = scan_quoted(reader, 1, ':', &length);
    if (!bytes) return false;
    if (bytes[0] == '\0' || bytes[0] == '\\') return fail_at(reader, reader->at + 2);
    String *name = string_new(bytes, length);
    bool is_read = is_class_name(name);
    Class *found = is_read ? load_class(reader->session, name) : NULL;
    if (is_read) reader->at = bytes + length;
    if (found && (found->flags & CLASS_NOT_SERIALIZABLE))
        throw_error(CLASS(Exception), "Unserialization of '%s' is not allowed", found->name->bytes);
    Class *class = found ? found : CLASS(__PHP_Incomplete_Class);
    is_read = is_read && !has_thrown() &&
              (is_custom ? read_custom_body : read_object_body)(reader, place, class, found ? NULL : name);
    string_release(name);
    return is_read;
}

static const Value *find_case(Reader *reader, String *class_name, String *case_name, const char *after) {
    if (!is_class_name(class_name)) return NULL;
    Class *class = class_load(class_name);
    if (!class || class->kind != KIND_ENUM) {
        if (!has_thrown())
            builtin_warning(class ? "Class '%s' is not an enum" : "Class '%s' not found", class_name->bytes);
        return NULL;
    }
    reader->at = after;
    ClassConstant *constant = class_find_constant(class, case_name);
    if (constant && constant->declaration->modifiers & MODIFIER_ENUM_CASE) return class_constant_value(constant);
    builtin_warning(constant ? "%s::%s is not an enum case" : "Undefined constant %s::%s", class_name->bytes,
                    case_name->bytes);
    return NULL;
}

static bool read_enum(Reader *reader, Place place) {
    size_t length;
    const char *bytes = scan_quoted(reader, 1, ';', &length);
    if (!bytes) return false;
    const char *colon = memchr(bytes, ':', length);
    if (!colon) {
        builtin_warning("Invalid enum name '%.*s' (missing colon)", (int)length, bytes);
        return false;
    }
    String *class_name = string_between(bytes, colon), *case_name = string_between(colon + 1, bytes + length);
    const Value *found = find_case(reader, class_name, case_name, bytes + length + 2);
    string_release(class_name);
    string_release(case_name);
    return found && store(reader, place, value_copy(*found));
}

static bool read_into(Reader *reader, Place place) {
    if (reader->at >= reader->end) return false;
    if (*reader->at != 'R') remember(reader->session, place);
    switch (*reader->at) {
    case 'R':
    case 'r': return read_back_reference(reader, place);
    case 'a': return read_array(reader, place);
    case 'O':
    case 'C': return read_object(reader, place);
    case 'E': return read_enum(reader, place);
    default: break;
    }
    Value value = read_scalar(reader);
    return value.tag != TAG_UNDEFINED && store(reader, place, value);
}

// Returns the value's index in `kept`, or -1.
int64_t unserializer_read_root(Unserializer *session, const char **cursor, const char *end) {
    Reader reader = {session, *cursor, end};
    size_t first_place = session->place_count;
    int64_t index = array_count(session->kept);
    array_append(session->kept, VALUE_NULL);
    bool is_read = read_into(&reader, (Place){&session->kept->header, key_int(index), NULL});
    for (size_t i = first_place; !is_read && i < session->place_count; i++) session->places[i].holder = NULL;
    *cursor = reader.at;
    return is_read ? index : -1;
}

Value unserializer_root(const Unserializer *session, int64_t root) {
    return value_copy_element(*array_find_int(session->kept, root));
}

bool unserializer_read(Unserializer *unserializer, const char **cursor, const char *end, Value *result) {
    int64_t index = unserializer_read_root(unserializer, cursor, end);
    *result = index < 0 ? VALUE_NULL : value_copy(*array_find_int(unserializer->kept, index));
    return index >= 0;
}

static Array *list_allowed_classes(Value option) {
    if (option.tag == TAG_TRUE) return NULL;
    Array *allowed = array_new_hashed(0);
    if (option.tag == TAG_FALSE) return allowed;
    if (option.tag != TAG_ARRAY) {
        throw_error(CLASS(TypeError), "unserialize(): Option \"allowed_classes\" must be of type array|bool, %s given",
                    value_name(option));
        return allowed;
    }
    ARRAY_FOR_EACH(entry, option.array) {
        if (entry.value.tag != TAG_STRING && entry.value.tag != TAG_OBJECT) {
            throw_error(CLASS(TypeError),
                        "unserialize(): Option \"allowed_classes\" must be an array of class names, %s given",
                        value_name(entry.value));
            break;
        }
        String *name = value_to_string(entry.value), *lower = string_lower(name);
        if (!has_thrown() && !is_class_name(name))
            throw_error(CLASS(ValueError),
                        "unserialize(): Option \"allowed_classes\" must be an array of class names, \"%s\" given",
                        name->bytes);
        table_set(&allowed, lower, allowed);
        string_release(name);
        string_release(lower);
        if (has_thrown()) break;
    }
    return allowed;
}

// The caller releases `allowed_classes`.
static Options read_options(const Array *given, Options options) {
    const Value *classes = array_find_c(given, "allowed_classes"), *depth = array_find_c(given, "max_depth");
    options.allowed_classes = classes ? list_allowed_classes(value_deref(*classes)) : NULL;
    if (!depth || has_thrown()) return options;
    Value limit = value_deref(*depth);
    if (limit.tag != TAG_INT)
        throw_error(CLASS(TypeError), "unserialize(): Option \"max_depth\" must be of type int, %s given",
                    value_name(limit));
    else if (limit.integer < 0)
        throw_error(CLASS(ValueError), "unserialize(): Option \"max_depth\" must be greater than 0");
    return (Options){options.allowed_classes, 0, limit.integer};
}

Value php_unserialize(String *data, Array *options) {
    Unserializer *session = unserializer_begin();
    Options outer = session->options;
    bool has_options = builtin_argument_count() > 1 || array_count(options);  // the latter when C calls it
    if (has_options) session->options = read_options(options, outer);
    const char *cursor = data->bytes;
    int64_t index = has_thrown() ? -1 : unserializer_read_root(session, &cursor, string_end(data));
    if (index < 0 && !has_thrown() && data->length)
        builtin_warning("Error at offset %td of %zu bytes", cursor - data->bytes, data->length);
    else if (index >= 0 && cursor < string_end(data))
        builtin_warning("Extra data starting at offset %td of %zu bytes", cursor - data->bytes, data->length);
    if (has_options) array_release(session->options.allowed_classes);
    session->options = outer;
    return end_session(session, index);
}

Value unserialize_quietly(const String *text) {
    Unserializer *unserializer = unserializer_begin();
    const char *cursor = text->bytes;
    Value value;
    bool is_read = unserializer_read(unserializer, &cursor, string_end(text), &value);
    unserializer_end(unserializer);
    return is_read ? value : VALUE_UNDEFINED;
}
