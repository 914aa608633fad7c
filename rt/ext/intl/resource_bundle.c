// rt/ext/intl/resource_bundle.c: ICU's trees of localised data, its own or a program's.
#include <limits.h>
#include <unicode/ures.h>

#include "rt/core/library/internal_iterator.h"
#include "rt/ext/intl/intl.h"

static UResourceBundle *bundle_of(Object *self) { return intl_begin(self, "ResourceBundle"); }

static bool has_fallen_back(UErrorCode status) {
    return status == U_USING_DEFAULT_WARNING || status == U_USING_FALLBACK_WARNING;
}

static const char *actual_locale(const UResourceBundle *bundle) {
    UErrorCode status = U_ZERO_ERROR;
    return ures_getLocaleByType(bundle, ULOC_ACTUAL_LOCALE, &status);
}

static Value list_of_integers(const UResourceBundle *resource, UErrorCode *status) {
    int32_t count = 0;
    const int32_t *integers = ures_getIntVector(resource, &count, status);
    Array *list = array_new((size_t)count);
    for (int32_t i = 0; i < count; i++) array_append(list, value_int(integers[i]));
    return value_array(list);
}

static Value value_of_leaf(const UResourceBundle *resource) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    switch (ures_getType(resource)) {
    case URES_STRING: {
        const UChar *units = ures_getString(resource, &length, &status);
        return value_string_or_false(utf16_to_string(units, length, &status));
    }
    case URES_BINARY: {
        const char *bytes = (const char *)ures_getBinary(resource, &length, &status);
        return value_string_or_false(intl_bytes_to_string(bytes, length, &status));
    }
    case URES_INT: return value_int(ures_getInt(resource, &status));
    case URES_INT_VECTOR: return list_of_integers(resource, &status);
    default: return VALUE_FALSE;
    }
}

// Takes over the resource.
static Value value_of(UResourceBundle *resource) {
    if (ures_getType(resource) == URES_ARRAY || ures_getType(resource) == URES_TABLE)
        return value_object(intl_wrap(CLASS(ResourceBundle), resource));
    Value value = value_of_leaf(resource);
    ures_close(resource);
    return value;
}

// `position` is that of the argument, or zero for a subscript.
static bool is_valid_index(Value index, uint32_t position) {
    if (index.tag == TAG_STRING ? index.string->length > 0 : index.integer == (int32_t)index.integer) return true;
    if (index.tag == TAG_STRING && position)
        throw_argument_error(CLASS(ValueError), position, "must not be empty");
    else if (index.tag == TAG_STRING)
        throw_error(CLASS(ValueError), "Offset must not be empty");
    else if (position)
        throw_argument_error(CLASS(ValueError), position, "index must be between %d and %d", INT32_MIN, INT32_MAX);
    else
        throw_error(CLASS(ValueError), "Index must be between %d and %d", INT32_MIN, INT32_MAX);
    return false;
}

static Value get(Object *self, Value index, bool may_fall_back, uint32_t position) {
    const UResourceBundle *bundle = bundle_of(self);
    if (!bundle || !is_valid_index(index, position)) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *child = index.tag == TAG_STRING ? ures_getByKey(bundle, index.string->bytes, NULL, &status)
                                                     : ures_getByIndex(bundle, (int32_t)index.integer, NULL, &status);
    intl_note_code(self, status);
    if (U_SUCCESS(status) && (may_fall_back || !has_fallen_back(status))) return value_of(child);
    ures_close(child);
    String *name =
        index.tag == TAG_STRING ? string_format("'%s'", index.string->bytes) : string_from_int(index.integer);
    if (U_FAILURE(status))
        intl_fail(self, status, "Cannot load resource element %s", name->bytes);
    else
        intl_fail(self, status, "Cannot load element %s without fallback from to %s", name->bytes,
                  actual_locale(bundle));
    string_release(name);
    return VALUE_NULL;
}

static Value read_element(Object *self, Value key, UNUSED Fetch fetch) {
    key = value_deref(key);
    if (key.tag == TAG_INT || key.tag == TAG_STRING) return get(self, key, true, 0);
    if (key.tag == TAG_UNDEFINED)
        throw_error(CLASS(Error), "Cannot apply [] to ResourceBundle object");
    else
        throw_error(CLASS(TypeError), "Cannot access offset of type %s on ResourceBundle", value_type_name(key));
    return VALUE_NULL;
}

// Iteration.

typedef struct Children {
    Iterator iterator;
    int32_t index;
} Children;

static const UResourceBundle *parent_of(const Iterator *iterator) {
    return intl_object(iterator->subject.object)->handle;
}
static void rewind_children(Iterator *iterator) { ((Children *)iterator)->index = 0; }
static void next_child(Iterator *iterator) { ((Children *)iterator)->index++; }
static bool has_child(Iterator *iterator) { return ((Children *)iterator)->index < ures_getSize(parent_of(iterator)); }

static UResourceBundle *open_child(Iterator *iterator) {
    UErrorCode status = U_ZERO_ERROR;
    return ures_getByIndex(parent_of(iterator), ((Children *)iterator)->index, NULL, &status);
}

static Value current_child(Iterator *iterator) {
    UResourceBundle *child = open_child(iterator);
    return child ? value_of(child) : VALUE_NULL;
}

static Value key_of_child(Iterator *iterator) {
    UResourceBundle *child = ures_getType(parent_of(iterator)) == URES_TABLE ? open_child(iterator) : NULL;
    Value key = ures_getKey(child) ? value_from_c(ures_getKey(child)) : value_int(((Children *)iterator)->index);
    ures_close(child);
    return key;
}

static Iterator *iterate(Object *self, bool by_reference) {
    static const IteratorMethods methods = {.rewind = rewind_children,
                                            .valid = has_child,
                                            .current = current_child,
                                            .key = key_of_child,
                                            .next = next_child};
    if (by_reference) throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
    if (by_reference || !bundle_of(self)) return NULL;
    return iterator_allocate(sizeof(Children), &methods, value_object(object_retain(self)));
}

static void destroy(Object *object) { ures_close(intl_take_handle(object)); }

const ObjectHandlers handlers_ResourceBundle = {INTL_NATIVE(IntlObject), .destroy = destroy,
                                                .read_element = read_element, .iterate = iterate};
ERROR_METHODS(ResourceBundle)

// Methods.

static bool is_bundle_name(const String *name, uint32_t position) {
    if (name && name->length >= PATH_MAX) throw_argument_error(CLASS(ValueError), position, "is too long");
    return !has_thrown();
}

void php_ResourceBundle____construct(Object *self, String *locale, String *name, bool may_fall_back) {
    if (!intl_begin_construction(self, "ResourceBundle") || !intl_checked_locale(locale) || !is_bundle_name(name, 2))
        return;
    const char *wanted = locale ? locale->bytes : intl_default_locale();
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *bundle = (may_fall_back ? ures_open : ures_openDirect)(name ? name->bytes : NULL, wanted, &status);
    if (!intl_check(self, status, "Cannot load libICU resource bundle")) return;
    if (may_fall_back || !has_fallen_back(status)) {
        intl_object(self)->handle = bundle;
        return;
    }
    intl_fail(self, status, "Cannot load libICU resource '%s' without fallback from %s to %s",
              name ? name->bytes : "(default data)", wanted, actual_locale(bundle));
    ures_close(bundle);
}

Object *php_ResourceBundle__create(UNUSED Class *called, String *locale, String *name, bool may_fall_back) {
    Object *self = object_new(CLASS(ResourceBundle));
    php_ResourceBundle____construct(self, locale, name, may_fall_back);
    return intl_if_constructed(self);
}

Value php_ResourceBundle__get(Object *self, Value index, bool may_fall_back) {
    return get(self, index, may_fall_back, intl_position(1));
}

int64_t php_ResourceBundle__count(Object *self) { return ures_getSize(bundle_of(self)); }
Object *php_ResourceBundle__getIterator(Object *self) { return internal_iterator_new(iterate(self, false)); }

Value php_ResourceBundle__getLocales(UNUSED Class *called, String *name) {
    if (!is_bundle_name(name, 1)) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    Array *listed = intl_list_words(ures_openAvailableLocales(name->length ? name->bytes : NULL, &status), &status);
    if (!intl_check(NULL, status, "Cannot fetch locales list")) return VALUE_FALSE;
    if (name->length && strncmp(name->bytes, "ICUDATA", strlen("ICUDATA")) != 0) return value_array(listed);
    Array *linked = array_new(array_count(listed));
    ARRAY_FOR_EACH(entry, listed) {
        if (intl_has_locale(entry.value.string->bytes)) array_append(linked, value_retain(entry.value));
    }
    array_release(listed);
    return value_array(linked);
}
