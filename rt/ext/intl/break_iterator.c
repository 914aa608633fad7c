// rt/ext/intl/break_iterator.c: the boundaries of characters, words, lines and sentences, as offsets in UTF-8 text.
#include <unicode/utext.h>

#include "rt/core/library/internal_iterator.h"
#include "rt/ext/intl/bridge.h"
#include "rt/ext/intl/iterator.h"

// The handle is the UText, whose own position serves an iterator over code points.
typedef struct Breaks {
    IntlObject base;
    UBreakIterator *rules;  // NULL for code points
    String *text;           // NULL until one is set
    String *compiled;       // the rules, if ICU reads them from here
    UChar32 last_point;
} Breaks;

static Breaks *breaks_of(Object *self) { return intl_begin(self, "BreakIterator") ? NATIVE(Breaks, self) : NULL; }

static void start(Object *self, UBreakIterator *rules) {
    UErrorCode status = U_ZERO_ERROR;
    Breaks *breaks = NATIVE(Breaks, self);
    breaks->base.handle = utext_openUTF8(NULL, "", 0, &status);
    breaks->rules = rules;
    breaks->last_point = U_SENTINEL;
}

// Moving. Each function gives the new position, or UBRK_DONE.

static int32_t current(const Breaks *breaks) {
    return breaks->rules ? ubrk_current(breaks->rules) : (int32_t)utext_getNativeIndex(breaks->base.handle);
}

static int32_t passed(Breaks *breaks, UChar32 point) {
    breaks->last_point = point;
    return point == U_SENTINEL ? UBRK_DONE : current(breaks);
}

static int32_t jump(Breaks *breaks, int64_t position) {
    utext_setNativeIndex(breaks->base.handle, position);
    breaks->last_point = U_SENTINEL;
    return current(breaks);
}

static int32_t first(Breaks *breaks) { return breaks->rules ? ubrk_first(breaks->rules) : jump(breaks, 0); }
static int32_t last(Breaks *breaks) { return breaks->rules ? ubrk_last(breaks->rules) : jump(breaks, INT32_MAX); }

static int32_t next(Breaks *breaks) {
    return breaks->rules ? ubrk_next(breaks->rules) : passed(breaks, utext_next32(breaks->base.handle));
}

static int32_t previous(Breaks *breaks) {
    return breaks->rules ? ubrk_previous(breaks->rules) : passed(breaks, utext_previous32(breaks->base.handle));
}

// Handlers.

static void destroy(Object *object) {
    Breaks *breaks = NATIVE(Breaks, object);
    ubrk_close(breaks->rules);
    utext_close(intl_take_handle(object));
    string_release(breaks->text);
    string_release(breaks->compiled);
}

static void clone_breaks(Object *copy, Object *original) {
    const UText *text = intl_handle_to_clone(original, "BreakIterator");
    if (!text) return;
    UErrorCode status = U_ZERO_ERROR;
    Breaks *breaks = NATIVE(Breaks, copy);
    *breaks = *NATIVE(Breaks, original);
    breaks->base = (IntlObject){.handle = utext_clone(NULL, text, false, true, &status)};
    if (breaks->rules) breaks->rules = ubrk_clone(breaks->rules, &status);
    if (breaks->text) string_retain(breaks->text);
    if (breaks->compiled) string_retain(breaks->compiled);
}

static int compare(Value left, Value right) {
    if (!value_is_instance(left, CLASS(IntlBreakIterator)) || !value_is_instance(right, CLASS(IntlBreakIterator)))
        return ordinary_compare(left, right);
    const Breaks *one = NATIVE(Breaks, left.object), *other = NATIVE(Breaks, right.object);
    if (one->rules && other->rules) return !icu_breaks_equal(one->rules, other->rules);
    return one->rules || other->rules || !utext_equals(one->base.handle, other->base.handle);
}

static Array *properties(Object *object, Purpose purpose) {
    if (purpose != PURPOSE_DEBUG) return ordinary_properties(object, purpose);
    const Breaks *breaks = NATIVE(Breaks, object);
    Array *shown = array_new_hashed(3);
    array_set_c(shown, "valid", value_bool(breaks->base.handle));
    if (!breaks->base.handle) return shown;
    array_set_c(shown, "text", value_retain(value_string_or_null(breaks->text)));
    // PHP shows the mangled name of a C++ class.
    array_set_c(shown, "type",
                value_from_c(breaks->rules ? "N6icu_" U_ICU_VERSION_SHORT "22RuleBasedBreakIteratorE"
                                           : "N3PHP22CodePointBreakIteratorE"));
    return shown;
}

typedef struct Boundaries {
    Iterator iterator;
    int32_t position, index;
} Boundaries;

static void rewind_boundaries(Iterator *iterator) {
    ((Boundaries *)iterator)->index = 0;
    ((Boundaries *)iterator)->position = first(NATIVE(Breaks, iterator->subject.object));
}

static void next_boundary(Iterator *iterator) {
    ((Boundaries *)iterator)->index++;
    ((Boundaries *)iterator)->position = next(NATIVE(Breaks, iterator->subject.object));
}

static bool has_boundary(Iterator *iterator) { return ((Boundaries *)iterator)->position != UBRK_DONE; }
static Value current_boundary(Iterator *iterator) { return value_int(((Boundaries *)iterator)->position); }
static Value key_of_boundary(Iterator *iterator) { return value_int(((Boundaries *)iterator)->index); }

static Iterator *iterate(Object *self, bool by_reference) {
    static const IteratorMethods methods = {.rewind = rewind_boundaries,
                                            .valid = has_boundary,
                                            .current = current_boundary,
                                            .key = key_of_boundary,
                                            .next = next_boundary};
    if (!by_reference && intl_object(self)->handle)
        return iterator_allocate(sizeof(Boundaries), &methods, value_object(object_retain(self)));
    throw_error(CLASS(Exception), "%s",
                by_reference ? "Iteration by reference is not supported"
                             : "The BreakIterator is not properly constructed");
    return NULL;
}

const ObjectHandlers handlers_IntlBreakIterator = {INTL_NATIVE(Breaks), .destroy = destroy,       .clone = clone_breaks,
                                                   .compare = compare,  .properties = properties, .iterate = iterate};
ERROR_METHODS(IntlBreakIterator)

// Construction.

void php_IntlBreakIterator____construct(UNUSED Object *self) {
    throw_error(CLASS(Exception), "An object of this type cannot be created with the new operator");
}

static Object *create(UBreakIteratorType type, const String *locale) {
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *rules = ubrk_open(type, locale ? locale->bytes : intl_default_locale(), NULL, 0, &status);
    if (!intl_check(NULL, status, "error creating BreakIterator")) return NULL;
    Object *self = object_new(CLASS(IntlRuleBasedBreakIterator));
    start(self, rules);
    return self;
}

#define FACTORY(kind, type)                                                                       \
    Object *php_IntlBreakIterator__create##kind##Instance(UNUSED Class *called, String *locale) { \
        return create(type, locale);                                                              \
    }
FACTORY(Character, UBRK_CHARACTER)
FACTORY(Word, UBRK_WORD)
FACTORY(Line, UBRK_LINE)
FACTORY(Sentence, UBRK_SENTENCE)
FACTORY(Title, UBRK_TITLE)

Object *php_IntlBreakIterator__createCodePointInstance(UNUSED Class *called) {
    Object *self = object_new(CLASS(IntlCodePointBreakIterator));
    start(self, NULL);
    return self;
}

static UBreakIterator *open_source_rules(const String *source) {
    SCOPED_UTF16 units = utf16_of(source);
    if (!units.units) {
        intl_throw("rules were not a valid UTF-8 string");
        return NULL;
    }
    UErrorCode status = U_ZERO_ERROR;
    UParseError error = {0};
    UBreakIterator *rules = ubrk_openRules(units.units, units.length, NULL, 0, &error, &status);
    intl_note_code(NULL, status);
    if (rules) return rules;
    String *description = intl_describe_parse_error(&error);
    intl_throw("unable to create RuleBasedBreakIterator from rules (%s)", description->bytes);
    string_release(description);
    return NULL;
}

static UBreakIterator *open_compiled_rules(const String *compiled) {
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *rules =
        ubrk_openBinaryRules((const uint8_t *)compiled->bytes, intl_clamp((int64_t)compiled->length), NULL, 0, &status);
    if (!rules) intl_throw("unable to create instance from compiled rules");
    return rules;
}

void php_IntlRuleBasedBreakIterator____construct(Object *self, String *source, bool is_compiled) {
    if (!intl_begin_construction(self, "IntlRuleBasedBreakIterator")) return;
    UBreakIterator *rules = is_compiled ? open_compiled_rules(source) : open_source_rules(source);
    if (rules) start(self, rules);
    if (rules && is_compiled) NATIVE(Breaks, self)->compiled = string_retain(source);
}

// Methods.

String *php_IntlBreakIterator__getText(Object *self) {
    const Breaks *breaks = breaks_of(self);
    return breaks && breaks->text ? string_retain(breaks->text) : NULL;
}

bool php_IntlBreakIterator__setText(Object *self, String *text) {
    Breaks *breaks = breaks_of(self);
    if (!breaks) return false;
    UErrorCode status = text->length > INT32_MAX ? U_INDEX_OUTOFBOUNDS_ERROR : U_ZERO_ERROR;
    utext_openUTF8(breaks->base.handle, text->bytes, (int64_t)text->length, &status);
    if (breaks->rules) ubrk_setUText(breaks->rules, breaks->base.handle, &status);
    if (!intl_check(self, status, "error opening UText")) return false;
    String *old = breaks->text;
    breaks->text = string_retain(text);
    breaks->last_point = U_SENTINEL;
    string_release(old);
    return true;
}

#define MOVE_METHOD(move) \
    int64_t php_IntlBreakIterator__##move(Object *self) { return breaks_of(self) ? move(NATIVE(Breaks, self)) : 0; }
MOVE_METHOD(current)
MOVE_METHOD(first)
MOVE_METHOD(last)
MOVE_METHOD(previous)

static Breaks *breaks_with_offset(Object *self, int64_t offset) {
    return intl_is_int32(offset, 1) ? breaks_of(self) : NULL;
}

int64_t php_IntlBreakIterator__next(Object *self, Value given) {
    int64_t steps = given.tag == TAG_INT ? given.integer : 1;
    Breaks *breaks = breaks_with_offset(self, steps);
    int32_t position = breaks ? current(breaks) : UBRK_DONE;
    for (; steps > 0 && position != UBRK_DONE; steps--) position = next(breaks);
    for (; steps < 0 && position != UBRK_DONE; steps++) position = previous(breaks);
    if (given.tag == TAG_INT && position != UBRK_DONE) breaks->last_point = utext_current32(breaks->base.handle);
    return position;
}

int64_t php_IntlBreakIterator__following(Object *self, int64_t offset) {
    Breaks *breaks = breaks_with_offset(self, offset);
    if (!breaks) return 0;
    return breaks->rules ? ubrk_following(breaks->rules, (int32_t)offset)
                         : passed(breaks, utext_next32From(breaks->base.handle, offset));
}

int64_t php_IntlBreakIterator__preceding(Object *self, int64_t offset) {
    Breaks *breaks = breaks_with_offset(self, offset);
    if (!breaks) return 0;
    return breaks->rules ? ubrk_preceding(breaks->rules, (int32_t)offset)
                         : passed(breaks, utext_previous32From(breaks->base.handle, offset));
}

bool php_IntlBreakIterator__isBoundary(Object *self, int64_t offset) {
    Breaks *breaks = breaks_with_offset(self, offset);
    if (!breaks) return false;
    if (breaks->rules) return ubrk_isBoundary(breaks->rules, (int32_t)offset);
    utext_setNativeIndex(breaks->base.handle, offset);
    return current(breaks) == offset;
}

Value php_IntlBreakIterator__getLocale(Object *self, int64_t type) {
    const Breaks *breaks = breaks_of(self);
    if (!breaks) return VALUE_NULL;
    if (type != ULOC_ACTUAL_LOCALE && type != ULOC_VALID_LOCALE)
        return value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "invalid locale type"));
    UErrorCode status = U_ZERO_ERROR;
    const char *name = breaks->rules ? ubrk_getLocaleByType(breaks->rules, (ULocDataLocaleType)type, &status) : "";
    return intl_name_result(self, name, &status, "Call to ICU method has failed");
}

Object *php_IntlBreakIterator__getIterator(Object *self) { return internal_iterator_new(iterate(self, false)); }

int64_t php_IntlCodePointBreakIterator__getLastCodePoint(Object *self) {
    return breaks_of(self) ? NATIVE(Breaks, self)->last_point : 0;
}

static UBreakIterator *rules_of(Object *self) { return breaks_of(self) ? NATIVE(Breaks, self)->rules : NULL; }

Value php_IntlRuleBasedBreakIterator__getRules(Object *self) {
    const UBreakIterator *rules = rules_of(self);
    if (!rules) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_TEXT(status, icu_breaks_rules(rules, target, capacity, &status));
    return intl_result(self, text, &status, "Error converting result to UTF-8 string");
}

Value php_IntlRuleBasedBreakIterator__getBinaryRules(Object *self) {
    UBreakIterator *rules = rules_of(self);
    if (!rules) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    String *bytes = ICU_BYTES(status, ubrk_getBinaryRules(rules, (uint8_t *)target, capacity, &status));
    return intl_result(self, bytes, &status, "the rules are too large");
}

int64_t php_IntlRuleBasedBreakIterator__getRuleStatus(Object *self) {
    UBreakIterator *rules = rules_of(self);
    return rules ? ubrk_getRuleStatus(rules) : 0;
}

Value php_IntlRuleBasedBreakIterator__getRuleStatusVec(Object *self) {
    UBreakIterator *rules = rules_of(self);
    if (!rules) return VALUE_NULL;
    UErrorCode too_small = U_ZERO_ERROR, status = U_ZERO_ERROR;
    int32_t count = ubrk_getRuleStatusVec(rules, NULL, 0, &too_small);
    int32_t *numbers = heap_allocate((size_t)(count + 1) * sizeof *numbers);
    ubrk_getRuleStatusVec(rules, numbers, count, &status);
    Array *list = array_new((size_t)count);
    for (int32_t i = 0; i < count; i++) array_append(list, value_int(numbers[i]));
    heap_free(numbers);
    return value_array(list);
}

// The parts between the boundaries. The iterator's `state` says what its keys are.

static void fetch_part(IntlIterator *iterator, bool is_first) {
    Breaks *breaks = NATIVE(Breaks, iterator->source.object);
    int32_t left = is_first ? first(breaks) : current(breaks), right = next(breaks);
    if (left == UBRK_DONE || right == UBRK_DONE) return;
    if (iterator->state == CONSTANT_IntlPartsIterator__KEY_LEFT) iterator->key = left;
    if (iterator->state == CONSTANT_IntlPartsIterator__KEY_RIGHT) iterator->key = right;
    iterator->current = value_string(string_slice(breaks->text, (size_t)left, (size_t)(right - left)));
}

Object *php_IntlBreakIterator__getPartsIterator(Object *self, Value given) {
    static const Type integer = {.mask = TYPE_INT};
    if (builtin_argument_count() && !builtin_coerce(request.frame, 0, &integer)) return NULL;
    int64_t keys = builtin_argument_count() ? request.frame->arguments[0].integer : given.integer;
    if (keys < CONSTANT_IntlPartsIterator__KEY_SEQUENTIAL || keys > CONSTANT_IntlPartsIterator__KEY_RIGHT)
        throw_argument_error(CLASS(ValueError), 1,
                             "must be one of IntlPartsIterator::KEY_SEQUENTIAL, IntlPartsIterator::KEY_LEFT, or "
                             "IntlPartsIterator::KEY_RIGHT");
    if (has_thrown() || !breaks_of(self)) return NULL;
    Object *parts = object_new(CLASS(IntlPartsIterator));
    *NATIVE(IntlIterator, parts) =
        (IntlIterator){.source = value_object(object_retain(self)), .fetch = fetch_part, .state = keys};
    return parts;
}

Object *php_IntlPartsIterator__getBreakIterator(Object *self) {
    Value source = NATIVE(IntlIterator, self)->source;
    if (source.tag == TAG_OBJECT) return object_retain(source.object);
    throw_error(CLASS(Error), "Found unconstructed IntlIterator");
    return NULL;
}

int64_t php_IntlPartsIterator__getRuleStatus(Object *self) {
    Object *breaks = php_IntlPartsIterator__getBreakIterator(self);
    int64_t status = breaks ? php_IntlRuleBasedBreakIterator__getRuleStatus(breaks) : 0;
    object_release(breaks);
    return status;
}
