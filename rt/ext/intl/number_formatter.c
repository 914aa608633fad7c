// rt/ext/intl/number_formatter.c: numbers and amounts of money, to and from a locale's text.
#include <unicode/unum.h>
#include <unicode/ustring.h>

#include "rt/ext/intl/intl.h"

static void destroy(Object *object) { unum_close(intl_take_handle(object)); }

static void clone_formatter(Object *copy, Object *original) {
    const UNumberFormat *format = intl_handle_to_clone(original, "NumberFormatter");
    UErrorCode status = U_ZERO_ERROR;
    if (format) intl_object(copy)->handle = unum_clone(format, &status);
}

const ObjectHandlers handlers_NumberFormatter = {INTL_NATIVE(IntlObject), .destroy = destroy, .clone = clone_formatter};
ERROR_METHODS(NumberFormatter)

static UNumberFormat *format_of(Object *self) { return intl_begin(self, "NumberFormatter"); }

void php_NumberFormatter____construct(Object *self, String *locale, int64_t style, String *pattern) {
    const char *name = intl_begin_construction(self, "NumberFormatter") ? intl_checked_locale(locale) : NULL;
    if (!name) return;
    SCOPED_UTF16 units = pattern ? utf16_of(pattern) : (Utf16){0};
    if ((pattern && !intl_accepts(self, units, "error converting pattern to UTF-16")) || !intl_is_known_locale(name))
        return;
    UErrorCode status = U_ZERO_ERROR;
    String *canonical = ICU_BYTES(status, uloc_canonicalize(name, target, capacity, &status));
    status = U_ZERO_ERROR;
    UNumberFormat *format = unum_open((UNumberFormatStyle)style, units.units, units.length,
                                      canonical ? canonical->bytes : name, NULL, &status);
    string_release(canonical);
    if (U_FAILURE(status)) unum_close(format);
    if (intl_check(self, status, "number formatter creation failed")) intl_object(self)->handle = format;
}

Object *php_NumberFormatter__create(UNUSED Class *called, String *locale, int64_t style, String *pattern) {
    Object *self = object_new(CLASS(NumberFormatter));
    php_NumberFormatter____construct(self, locale, style, pattern);
    return intl_if_constructed(self);
}

// Formatting and parsing.

static bool is_number_type(int64_t type, const char *verb) {
    if (type >= CONSTANT_NumberFormatter__TYPE_INT32 && type <= CONSTANT_NumberFormatter__TYPE_DOUBLE) return true;
    const char *refusal = "cannot be NumberFormatter::TYPE_CURRENCY constant";
    if (type != CONSTANT_NumberFormatter__TYPE_CURRENCY)
        throw_argument_error(CLASS(ValueError), intl_position(2), "must be a NumberFormatter::TYPE_* constant");
    else if (request.frame->function->scope)
        throw_argument_error(CLASS(ValueError), 2, "%s, use NumberFormatter::%sCurrency() method instead", refusal,
                             verb);
    else
        throw_argument_error(CLASS(ValueError), 3, "%s, use numfmt_%s_currency() function instead", refusal, verb);
    return false;
}

Value php_NumberFormatter__format(Object *self, Value number, int64_t type) {
    const UNumberFormat *format = format_of(self);
    if (type == CONSTANT_NumberFormatter__TYPE_DEFAULT)
        type = number.tag == TAG_INT ? CONSTANT_NumberFormatter__TYPE_INT64 : CONSTANT_NumberFormatter__TYPE_DOUBLE;
    if (!format || !is_number_type(type, "format")) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    String *text;
    if (type == CONSTANT_NumberFormatter__TYPE_DOUBLE) {
        text = ICU_TEXT(status, unum_formatDouble(format, value_to_float(number), target, capacity, NULL, &status));
    } else {
        int64_t integer = number.tag == TAG_INT ? number.integer : float_to_int(number.real);
        if (type == CONSTANT_NumberFormatter__TYPE_INT32) integer = (int32_t)integer;
        text = ICU_TEXT(status, unum_formatInt64(format, integer, target, capacity, NULL, &status));
    }
    return intl_result(self, text, &status, "Number formatting failed");
}

Value php_NumberFormatter__formatCurrency(Object *self, double amount, String *currency) {
    const UNumberFormat *format = format_of(self);
    SCOPED_UTF16 code = utf16_of(currency);
    if (!format || !intl_accepts(self, code, "Currency conversion to UTF-16 failed")) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    String *text =
        ICU_TEXT(status, unum_formatDoubleCurrency(format, amount, code.units, target, capacity, NULL, &status));
    return intl_result(self, text, &status, "Number formatting failed");
}

static int32_t start_of_parse(const Reference *offset) { return offset ? (int32_t)value_to_int(offset->value) : 0; }

Value php_NumberFormatter__parse(Object *self, String *text, int64_t type, Reference *offset) {
    int32_t position = start_of_parse(offset);
    const UNumberFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(text);
    if (!format || !intl_accepts(self, units, "String conversion to UTF-16 failed") || !is_number_type(type, "parse"))
        return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    Value number;
    if (type == CONSTANT_NumberFormatter__TYPE_INT32)
        number = value_int(unum_parse(format, units.units, units.length, &position, &status));
    else if (type == CONSTANT_NumberFormatter__TYPE_INT64)
        number = value_int(unum_parseInt64(format, units.units, units.length, &position, &status));
    else
        number = value_float(unum_parseDouble(format, units.units, units.length, &position, &status));
    reference_assign(offset, value_int(position));
    return intl_check(self, status, "Number parsing failed") ? number : VALUE_FALSE;
}

// One that follows rules, as for spelling out, has no symbols. ICU crashes when that has parsed an amount.
static bool knows_currencies(const UNumberFormat *format) {
    UErrorCode status = U_ZERO_ERROR;
    unum_getSymbol(format, UNUM_CURRENCY_SYMBOL, NULL, 0, &status);
    return status != U_UNSUPPORTED_ERROR;
}

Value php_NumberFormatter__parseCurrency(Object *self, String *text, Reference *currency, Reference *offset) {
    int32_t position = start_of_parse(offset);
    const UNumberFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(text);
    if (!format || !intl_accepts(self, units, "String conversion to UTF-16 failed")) return VALUE_FALSE;
    // ICU may crash if it fails at any offset but zero, so it sees only the rest of the text.
    UErrorCode status =
        position >= 0 && position <= units.length && knows_currencies(format) ? U_ZERO_ERROR : U_PARSE_ERROR;
    int32_t start = U_SUCCESS(status) ? position : 0, end = position - start;
    UChar code[5] = {0};
    double amount = unum_parseDoubleCurrency(format, units.units + start, units.length - start, &end, code, &status);
    reference_assign(offset, value_int(start + end));
    Value name = intl_result(self, utf16_to_string(code, u_strlen(code), &status), &status, "Number parsing failed");
    if (name.tag != TAG_STRING) return name;
    reference_assign(currency, name);
    return value_float(amount);
}

// Attributes.

static bool is_attribute(int64_t attribute) { return attribute >= 0 && attribute <= UNUM_LENIENT_PARSE; }

Value php_NumberFormatter__getAttribute(Object *self, int64_t attribute) {
    const UNumberFormat *format = format_of(self);
    if (!format) return VALUE_NULL;
    Value value = value_int(-1);
    if (attribute == UNUM_ROUNDING_INCREMENT)
        value = value_float(unum_getDoubleAttribute(format, UNUM_ROUNDING_INCREMENT));
    else if (is_attribute(attribute))
        value = value_int(unum_getAttribute(format, (UNumberFormatAttribute)attribute));
    if (value_to_float(value) != -1) return value;
    return value_bool(intl_fail(self, U_UNSUPPORTED_ERROR, "Error getting attribute value"));
}

bool php_NumberFormatter__setAttribute(Object *self, int64_t attribute, Value value) {
    UNumberFormat *format = format_of(self);
    if (!format) return false;
    if (!is_attribute(attribute)) return intl_fail(self, U_UNSUPPORTED_ERROR, "Error setting attribute value");
    if (attribute == UNUM_ROUNDING_INCREMENT)
        unum_setDoubleAttribute(format, UNUM_ROUNDING_INCREMENT, value_to_float(value));
    else
        unum_setAttribute(format, (UNumberFormatAttribute)attribute, (int32_t)value_to_int(value));
    return true;
}

Value php_NumberFormatter__getTextAttribute(Object *self, int64_t attribute) {
    const UNumberFormat *format = format_of(self);
    if (!format) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    UNumberFormatTextAttribute which = (UNumberFormatTextAttribute)attribute;
    String *text = ICU_TEXT(status, unum_getTextAttribute(format, which, target, capacity, &status));
    return intl_result(self, text, &status, "Error getting attribute value");
}

bool php_NumberFormatter__setTextAttribute(Object *self, int64_t attribute, String *value) {
    UNumberFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(value);
    if (!format || !intl_accepts(self, units, "Error converting attribute value to UTF-16")) return false;
    UErrorCode status = U_ZERO_ERROR;
    unum_setTextAttribute(format, (UNumberFormatTextAttribute)attribute, units.units, units.length, &status);
    return intl_check(self, status, "Error setting text attribute");
}

static bool is_symbol(int64_t symbol) {
    return (symbol >= 0 && symbol < UNUM_FORMAT_SYMBOL_COUNT) ||
           intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "invalid symbol value");
}

Value php_NumberFormatter__getSymbol(Object *self, int64_t symbol) {
    const UNumberFormat *format = format_of(self);
    if (!format || !is_symbol(symbol)) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_TEXT(status, unum_getSymbol(format, (UNumberFormatSymbol)symbol, target, capacity, &status));
    return intl_result(self, text, &status, "Error getting symbol value");
}

bool php_NumberFormatter__setSymbol(Object *self, int64_t symbol, String *value) {
    UNumberFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(value);
    if (!format || !is_symbol(symbol) || !intl_accepts(self, units, "Error converting symbol value to UTF-16"))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    unum_setSymbol(format, (UNumberFormatSymbol)symbol, units.units, units.length, &status);
    return intl_check(self, status, "Error setting symbol value");
}

Value php_NumberFormatter__getPattern(Object *self) {
    const UNumberFormat *format = format_of(self);
    if (!format) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_TEXT(status, unum_toPattern(format, false, target, capacity, &status));
    return intl_result(self, text, &status, "Error getting formatter pattern");
}

bool php_NumberFormatter__setPattern(Object *self, String *pattern) {
    UNumberFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(pattern);
    if (!format || !intl_accepts(self, units, "Error converting pattern to UTF-16")) return false;
    UErrorCode status = U_ZERO_ERROR;
    UParseError error = {0};
    unum_applyPattern(format, false, units.units, units.length, &error, &status);
    return U_SUCCESS(status) ||
           intl_fail(self, status, "Error setting pattern value at line %d, offset %d", error.line, error.offset);
}

Value php_NumberFormatter__getLocale(Object *self, int64_t type) {
    const UNumberFormat *format = format_of(self);
    if (!format) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    return intl_name_result(self, unum_getLocaleByType(format, (ULocDataLocaleType)type, &status), &status,
                            "Error getting locale");
}
