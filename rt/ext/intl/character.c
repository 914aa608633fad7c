// rt/ext/intl/character.c: IntlChar, the properties of code points. One is given as a number, or as itself in UTF-8.
#include <unicode/uchar.h>

#include "rt/ext/intl/intl.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

// These grow with ICU's version.
Value compute_IntlChar__UNICODE_VERSION(void) { return value_from_c(U_UNICODE_VERSION); }
Value compute_IntlChar__PROPERTY_BINARY_LIMIT(void) { return value_int(UCHAR_BINARY_LIMIT); }
Value compute_IntlChar__PROPERTY_INT_LIMIT(void) { return value_int(UCHAR_INT_LIMIT); }
Value compute_IntlChar__PROPERTY_OTHER_PROPERTY_LIMIT(void) { return value_int(UCHAR_OTHER_PROPERTY_LIMIT); }
Value compute_IntlChar__BLOCK_CODE_COUNT(void) { return value_int(UBLOCK_COUNT); }
Value compute_IntlChar__LB_COUNT(void) { return value_int(U_LB_COUNT); }

// Negative after failing.
static UChar32 point_of(Value given) {
    int64_t point = given.integer;
    const char *problem = "Codepoint out of range";
    if (given.tag == TAG_STRING) {
        const char *cursor = given.string->bytes, *end = string_end(given.string);
        point = cursor < end ? utf8_read(&cursor, end) : BAD_CHARACTER;
        if (cursor != end || !given.string->length) {
            point = BAD_CHARACTER;
            problem =
                "Passing a UTF-8 character for codepoint requires a string which is exactly one UTF-8 codepoint long.";
        }
    }
    if (point >= 0 && point <= LAST_CODE_POINT) return (UChar32)point;
    intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "%s", problem);
    return -1;
}

static String *utf8_of(UChar32 point) {
    char bytes[UTF8_MAX_LENGTH];
    return string_between(bytes, utf8_write(bytes, (uint32_t)point));
}

static Value in_form_of(Value given, UChar32 point) {
    return given.tag == TAG_STRING ? value_string(utf8_of(point)) : value_int(point);
}

// A method that gives `result`, which is worked out from `point`; or null.
#define POINT_METHOD(method, result, ...)                                            \
    Value php_IntlChar__##method(UNUSED Class *called, Value given, ##__VA_ARGS__) { \
        UChar32 point = point_of(given);                                             \
        return point < 0 ? VALUE_NULL : (result);                                    \
    }
#define TEST_METHOD(name) POINT_METHOD(name, value_bool(u_##name(point)))
#define MAPPING_METHOD(name) POINT_METHOD(name, in_form_of(given, u_##name(point)))

TEST_METHOD(isalnum)
TEST_METHOD(isalpha)
TEST_METHOD(isbase)
TEST_METHOD(isblank)
TEST_METHOD(iscntrl)
TEST_METHOD(isdefined)
TEST_METHOD(isdigit)
TEST_METHOD(isgraph)
TEST_METHOD(isIDIgnorable)
TEST_METHOD(isIDPart)
TEST_METHOD(isIDStart)
TEST_METHOD(isISOControl)
TEST_METHOD(isJavaIDPart)
TEST_METHOD(isJavaIDStart)
TEST_METHOD(isJavaSpaceChar)
TEST_METHOD(islower)
TEST_METHOD(isMirrored)
TEST_METHOD(isprint)
TEST_METHOD(ispunct)
TEST_METHOD(isspace)
TEST_METHOD(istitle)
TEST_METHOD(isUAlphabetic)
TEST_METHOD(isULowercase)
TEST_METHOD(isupper)
TEST_METHOD(isUUppercase)
TEST_METHOD(isUWhiteSpace)
TEST_METHOD(isWhitespace)
TEST_METHOD(isxdigit)
MAPPING_METHOD(charMirror)
MAPPING_METHOD(getBidiPairedBracket)
MAPPING_METHOD(tolower)
MAPPING_METHOD(totitle)
MAPPING_METHOD(toupper)
POINT_METHOD(ord, value_int(point))
POINT_METHOD(charDigitValue, value_int(u_charDigitValue(point)))
POINT_METHOD(charDirection, value_int(u_charDirection(point)))
POINT_METHOD(charType, value_int(u_charType(point)))
POINT_METHOD(getBlockCode, value_int(ublock_getCode(point)))
POINT_METHOD(getCombiningClass, value_int(u_getCombiningClass(point)))
POINT_METHOD(getNumericValue, value_float(u_getNumericValue(point)))
POINT_METHOD(foldCase, in_form_of(given, u_foldCase(point, (uint32_t)options)), int64_t options)
POINT_METHOD(hasBinaryProperty, value_bool(u_hasBinaryProperty(point, (UProperty)property)), int64_t property)
POINT_METHOD(getIntPropertyValue, value_int(u_getIntPropertyValue(point, (UProperty)property)), int64_t property)

static Value digit(UChar32 point, int64_t base) {
    int32_t value = u_digit(point, (int8_t)base);
    return value < 0 ? value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "Invalid digit")) : value_int(value);
}
POINT_METHOD(digit, digit(point, base), int64_t base)

static Value closure(UChar32 point) {
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_TEXT(status, u_getFC_NFKC_Closure(point, target, capacity, &status));
    return intl_result(NULL, text, &status, "Failed getting closure");
}
POINT_METHOD(getFC_NFKC_Closure, closure(point))

String *php_IntlChar__chr(UNUSED Class *called, Value given) {
    UChar32 point = point_of(given);
    return point < 0 ? NULL : utf8_of(point);
}

int64_t php_IntlChar__forDigit(UNUSED Class *called, int64_t value, int64_t base) {
    return u_forDigit((int32_t)value, (int8_t)base);
}

// Versions.

static Array *version_to_list(const UVersionInfo version) {
    Array *list = array_new(U_MAX_VERSION_LENGTH);
    for (int i = 0; i < U_MAX_VERSION_LENGTH; i++) array_append(list, value_int(version[i]));
    return list;
}

Array *php_IntlChar__charAge(UNUSED Class *called, Value given) {
    UChar32 point = point_of(given);
    if (point < 0) return NULL;
    UVersionInfo version;
    u_charAge(point, version);
    return version_to_list(version);
}

Array *php_IntlChar__getUnicodeVersion(UNUSED Class *called) {
    UVersionInfo version;
    u_getUnicodeVersion(version);
    return version_to_list(version);
}

// Names.

String *php_IntlChar__charName(UNUSED Class *called, Value given, int64_t type) {
    UChar32 point = point_of(given);
    if (point < 0) return NULL;
    UErrorCode status = U_ZERO_ERROR;
    String *name = ICU_BYTES(status, u_charName(point, (UCharNameChoice)type, target, capacity, &status));
    intl_check(NULL, status, "Failure getting character name");
    return name;
}

Value php_IntlChar__charFromName(UNUSED Class *called, String *name, int64_t type) {
    UErrorCode status = U_ZERO_ERROR;
    UChar32 point = u_charFromName((UCharNameChoice)type, name->bytes, &status);
    intl_note_code(NULL, status);
    return U_SUCCESS(status) ? value_int(point) : VALUE_NULL;
}

static UBool report_name(void *callback, UChar32 point, UCharNameChoice type, const char *name, int32_t length) {
    Value text = value_from_bytes(name, (size_t)length);
    value_release(callable_call(callback, ARGUMENTS(value_int(point), value_int(type), text)));
    value_release(text);
    return !has_thrown();
}

bool php_IntlChar__enumCharNames(UNUSED Class *called, Value first, Value limit, const Callable *callback,
                                 int64_t type) {
    UChar32 start = point_of(first), end = start < 0 ? start : point_of(limit);
    if (end < 0) return false;
    UErrorCode status = U_ZERO_ERROR;
    u_enumCharNames(start, end, report_name, (void *)callback, (UCharNameChoice)type, &status);
    intl_note_code(NULL, status);
    return U_SUCCESS(status);
}

static UBool report_range(const void *callback, UChar32 start, UChar32 limit, UCharCategory type) {
    value_release(callable_call(callback, ARGUMENTS(value_int(start), value_int(limit), value_int(type))));
    return !has_thrown();
}

void php_IntlChar__enumCharTypes(UNUSED Class *called, const Callable *callback) {
    u_enumCharTypes(report_range, callback);
}

// Properties themselves.

int64_t php_IntlChar__getIntPropertyMinValue(UNUSED Class *called, int64_t property) {
    return u_getIntPropertyMinValue((UProperty)property);
}

int64_t php_IntlChar__getIntPropertyMaxValue(UNUSED Class *called, int64_t property) {
    return u_getIntPropertyMaxValue((UProperty)property);
}

int64_t php_IntlChar__getPropertyEnum(UNUSED Class *called, String *alias) { return u_getPropertyEnum(alias->bytes); }

int64_t php_IntlChar__getPropertyValueEnum(UNUSED Class *called, int64_t property, String *name) {
    return u_getPropertyValueEnum((UProperty)property, name->bytes);
}

static Value name_or_false(const char *name) {
    return name ? value_from_c(name)
                : value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "Failed to get property name"));
}

Value php_IntlChar__getPropertyName(UNUSED Class *called, int64_t property, int64_t type) {
    return name_or_false(u_getPropertyName((UProperty)property, (UPropertyNameChoice)type));
}

Value php_IntlChar__getPropertyValueName(UNUSED Class *called, int64_t property, int64_t value, int64_t type) {
    return name_or_false(u_getPropertyValueName((UProperty)property, (int32_t)value, (UPropertyNameChoice)type));
}
