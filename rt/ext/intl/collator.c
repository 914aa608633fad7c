// rt/ext/intl/collator.c: comparing and sorting text as a language does.
#include <unicode/ucol.h>

#include "rt/ext/intl/intl.h"
#include "rt/ext/standard/sort.h"
#include "rt/ext/standard/utf8.h"

static void destroy(Object *object) { ucol_close(intl_take_handle(object)); }
const ObjectHandlers handlers_Collator = {INTL_NATIVE(IntlObject), .destroy = destroy};
ERROR_METHODS_OF_VALUES(Collator)

static UCollator *collator_of(Object *self) {
    intl_clear(self);
    if (!intl_object(self)->handle) throw_error(CLASS(Error), "Object not initialized");
    return intl_object(self)->handle;
}

void php_Collator____construct(Object *self, String *locale) {
    const char *name = intl_begin_construction(self, "Collator") ? intl_checked_locale(locale) : NULL;
    if (!name) return;
    UErrorCode status = U_ZERO_ERROR;
    intl_object(self)->handle = ucol_open(name, &status);
    intl_check(self, status, "unable to open ICU collator");
}

Object *php_Collator__create(UNUSED Class *called, String *locale) {
    Object *self = object_new(CLASS(Collator));
    php_Collator____construct(self, locale);
    return intl_if_constructed(self);
}

static bool is_collatable(String *text) { return text->length < INT32_MAX && string_is_utf8(text); }

static int collate(const UCollator *collator, const String *left, const String *right) {
    UErrorCode status = U_ZERO_ERROR;
    return ucol_strcollUTF8(collator, left->bytes, intl_clamp((int64_t)left->length), right->bytes,
                            intl_clamp((int64_t)right->length), &status);
}

Value php_Collator__compare(Object *self, String *left, String *right) {
    const UCollator *collator = collator_of(self);
    if (!collator) return VALUE_NULL;
    if (is_collatable(left) && is_collatable(right)) return value_int(collate(collator, left, right));
    return value_bool(intl_fail(self, U_INVALID_CHAR_FOUND, "Error converting %s argument to UTF-16",
                                is_collatable(left) ? "second" : "first"));
}

// NULL if the text is malformed. The key has no zero at its end.
static String *sort_key(const UCollator *collator, const String *text) {
    SCOPED_UTF16 units = utf16_of(text);
    int32_t size = units.units ? ucol_getSortKey(collator, units.units, units.length, NULL, 0) : 0;
    if (size <= 0) return NULL;
    String *key = string_allocate((size_t)size - 1);
    ucol_getSortKey(collator, units.units, units.length, (uint8_t *)key->bytes, size);
    return key;
}

Value php_Collator__getSortKey(Object *self, String *text) {
    const UCollator *collator = collator_of(self);
    if (!collator) return VALUE_NULL;
    String *key = sort_key(collator, text);
    if (!key) intl_fail(self, U_INVALID_CHAR_FOUND, "Error converting first argument to UTF-16");
    return value_string_or_false(key);
}

// Sorting. Each element is first reduced to what stands for it in comparisons.

typedef struct Collation {
    Ordering ordering;
    const UCollator *collator;
} Collation;

enum { SORT_BY_KEYS = -1 };

static bool is_numeric(const String *text) {
    NumericPrefix prefix = parse_numeric_prefix(text->bytes, text->length);
    return prefix.number.tag != TAG_UNDEFINED && prefix.is_whole;
}

static int compare_regularly(Ordering *ordering, const SortItem *left_item, const SortItem *right_item) {
    Value left = item_value(left_item), right = item_value(right_item);
    if (left.tag != TAG_STRING || right.tag != TAG_STRING || (is_numeric(left.string) && is_numeric(right.string)))
        return values_compare(left, right);
    return collate(((Collation *)ordering)->collator, left.string, right.string);
}

static int compare_texts(Ordering *ordering, const SortItem *left, const SortItem *right) {
    return collate(((Collation *)ordering)->collator, item_value(left).string, item_value(right).string);
}

static int compare_keys(UNUSED Ordering *ordering, const SortItem *left, const SortItem *right) {
    return strcmp(item_value(left).string->bytes, item_value(right).string->bytes);
}

static Value stand_in(const UCollator *collator, Value element, int64_t manner) {
    if (manner == CONSTANT_Collator__SORT_STRING) return value_string(value_to_string(element));
    if (manner == CONSTANT_Collator__SORT_NUMERIC)
        return value_float(element.tag == TAG_STRING && !is_numeric(element.string) ? 0 : value_to_float(element));
    if (manner == SORT_BY_KEYS) {
        String *key = element.tag == TAG_STRING ? sort_key(collator, element.string) : NULL;
        return value_string(key ? key : string_empty());
    }
    Value text;
    return element.tag == TAG_OBJECT && object_has_string_form(element.object, &text) ? text : value_retain(element);
}

static Array *sorted(const UCollator *collator, const Array *array, int64_t manner, bool keeps_keys) {
    Array *stand_ins = array_new(array_count(array)), *result = array_new(array_count(array));
    SortItem *items = sort_items_of(array, false);
    for (uint32_t i = 0; i < array_count(array) && !has_thrown(); i++) {
        Value value = stand_in(collator, value_deref(item_value(&items[i])), manner);
        items[i] = (SortItem){value.bits, value.tag, items[i].position};
        array_append(stand_ins, value);
    }
    Collation collation = {{.compare = compare_regularly}, collator};
    if (manner == CONSTANT_Collator__SORT_STRING) collation.ordering.compare = compare_texts;
    if (manner == SORT_BY_KEYS) collation.ordering.compare = compare_keys;
    if (!has_thrown()) sort_items(items, array_count(array), &collation.ordering);
    for (uint32_t i = 0; i < array_count(array); i++)
        array_set(result, keeps_keys ? array_key_at(array, items[i].position) : key_int(i),
                  value_copy_element(*array_slot_at(array, items[i].position)));
    heap_free(items);
    array_release(stand_ins);
    return result;
}

static bool sort(Object *self, Reference *variable, int64_t manner, bool keeps_keys) {
    const UCollator *collator = collator_of(self);
    if (!collator || variable->value.tag != TAG_ARRAY) return false;
    ARRAY_FOR_EACH(entry, variable->value.array) {
        if (entry.value.tag == TAG_STRING && !is_collatable(entry.value.string))
            return intl_fail(self, U_INVALID_CHAR_FOUND, "%s",
                             manner == SORT_BY_KEYS ? "Sort with sort keys failed"
                                                    : "Error converting hash from UTF-8 to UTF-16");
    }
    Array *array = array_as_copy(variable->value.array);  // __toString() may change the variable
    reference_assign(variable, value_array(sorted(collator, array, manner, keeps_keys)));
    array_release(array);
    return true;
}

bool php_Collator__sort(Object *self, Reference *array, int64_t flags) {
    return sort(self, array, flags < 0 ? CONSTANT_Collator__SORT_REGULAR : flags, false);
}
bool php_Collator__asort(Object *self, Reference *array, int64_t flags) {
    return sort(self, array, flags < 0 ? CONSTANT_Collator__SORT_REGULAR : flags, true);
}
bool php_Collator__sortWithSortKeys(Object *self, Reference *array) { return sort(self, array, SORT_BY_KEYS, false); }

// Attributes.

Value php_Collator__getAttribute(Object *self, int64_t attribute) {
    const UCollator *collator = collator_of(self);
    if (!collator) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    int value = ucol_getAttribute(collator, (UColAttribute)attribute, &status);
    return intl_check(self, status, "Error getting attribute value") ? value_int(value) : VALUE_FALSE;
}

bool php_Collator__setAttribute(Object *self, int64_t attribute, int64_t value) {
    UCollator *collator = collator_of(self);
    if (!collator) return false;
    UErrorCode status = U_ZERO_ERROR;
    ucol_setAttribute(collator, (UColAttribute)attribute, (UColAttributeValue)value, &status);
    return intl_check(self, status, "Error setting attribute value");
}

int64_t php_Collator__getStrength(Object *self) {
    const UCollator *collator = collator_of(self);
    return collator ? ucol_getStrength(collator) : 0;
}

void php_Collator__setStrength(Object *self, int64_t strength) {
    UCollator *collator = collator_of(self);
    if (collator) ucol_setStrength(collator, (UCollationStrength)strength);
}

Value php_Collator__getLocale(Object *self, int64_t type) {
    const UCollator *collator = collator_of(self);
    if (!collator) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    return intl_name_result(self, ucol_getLocaleByType(collator, (ULocDataLocaleType)type, &status), &status,
                            "Error getting locale by type");
}
