// rt/ext/intl/intl.h: what the classes of intl share: errors, handles, and text on its way to and from ICU.
//
// A call first clears the request's last error, and that of its object. A failure is noted in both, and then warns or
// throws if the settings say so. In a constructor it always throws.
#pragma once

#include <unicode/parseerr.h>
#include <unicode/uenum.h>

#include "intl_stubs.h"
#include "rt/ext/api.h"

// Errors. Wherever `self` may be NULL, only the request's error is touched.

typedef struct IntlError {
    UErrorCode code;  // may be one of ICU's warnings
    String *message;  // may be NULL
} IntlError;

void intl_clear(Object *self);
void intl_note_code(Object *self, UErrorCode code);
// Always false, for the caller to return.
COLD bool intl_fail(Object *self, UErrorCode code, const char *format, ...) PRINTF_LIKE(3);
// Notes ICU's outcome, and tells whether it is a success.
bool intl_check(Object *self, UErrorCode status, const char *message);
// An IntlException, whatever the settings say.
COLD void intl_throw(const char *format, ...) PRINTF_LIKE(1);
String *intl_describe_parse_error(const UParseError *error);
// The bodies of getErrorCode() and getErrorMessage().
int64_t intl_error_code(Object *self);
String *intl_error_message(Object *self);

#define INTL_ERROR_METHODS(Class, CodeType, wrap_code, MessageType, wrap_message)                   \
    CodeType php_##Class##__getErrorCode(Object *self) { return wrap_code(intl_error_code(self)); } \
    MessageType php_##Class##__getErrorMessage(Object *self) { return wrap_message(intl_error_message(self)); }
#define ERROR_METHODS(Class) INTL_ERROR_METHODS(Class, int64_t, , String *, )
// For a class whose methods are declared as `int|false` and `string|false`.
#define ERROR_METHODS_OF_VALUES(Class) INTL_ERROR_METHODS(Class, Value, value_int, Value, value_string)

// Objects.

// The native data of each class starts with this.
typedef struct IntlObject {
    void *handle;  // ICU's; NULL until the object is constructed
    IntlError error;
} IntlObject;

#define INTL_NATIVE(Native) .native_size = NATIVE_SIZE(Native), .holds_outside_memory = true

INLINE IntlObject *intl_object(Object *object) {
    return (IntlObject *)((char *)object - object->class->handlers->native_size);
}

// Clears the errors and gives the handle, or throws "Found unconstructed NAME" and gives NULL.
void *intl_begin(Object *self, const char *name);
// For a `clone` handler: the original's handle, or NULL after throwing.
void *intl_handle_to_clone(Object *original, const char *name);
// For a `destroy` handler: releases the rest, and gives the handle to close.
void *intl_take_handle(Object *object);
// Clears the errors. False after throwing, if there is a handle already.
bool intl_begin_construction(Object *self, const char *name);
// A new object that owns the handle.
Object *intl_wrap(Class *class, void *handle);
// For a factory: the object if it was constructed, and otherwise NULL.
Object *intl_if_constructed(OWNED Object *object);
// An IntlIterator over the words, which it closes. False if `status` is a failure.
Value intl_iterator_new(UEnumeration *words, UErrorCode status, const char *message);
// The words as a list, after closing them. NULL on failure.
Array *intl_list_words(UEnumeration *words, UErrorCode *status);

// Arguments.

// The place of a method's argument (from 1), given that its procedural form takes the object first.
uint32_t intl_position(uint32_t in_method);
// False after throwing.
bool intl_is_int32(int64_t number, uint32_t position);
INLINE int32_t intl_clamp(int64_t number) {
    return number > INT32_MAX ? INT32_MAX : number < INT32_MIN ? INT32_MIN : (int32_t)number;
}

const char *intl_default_locale(void);
// The default if `locale` is NULL or empty.
const char *intl_locale(const String *locale);
// The same, or NULL after failing for one that is too long.
const char *intl_checked_locale(const String *locale);
// Throws for argument 1 and gives false, if the locale has no known language.
bool intl_is_known_locale(const char *locale);
// Whether the executable has the data of the locale's language.
bool intl_has_locale(const char *locale);

// Text.

// Owns its units, which end in a zero.
typedef struct Utf16 {
    UChar *units;
    int32_t length;
} Utf16;

// `units` is NULL if the text is malformed, or too long for ICU.
Utf16 utf16_from_bytes(const char *bytes, size_t length);
INLINE Utf16 utf16_of(const String *text) { return utf16_from_bytes(text->bytes, text->length); }
INLINE void utf16_release(Utf16 *text) { heap_free(text->units); }
#define SCOPED_UTF16 __attribute__((cleanup(utf16_release))) Utf16
// Fails with the message unless the text was converted.
bool intl_accepts(Object *self, Utf16 text, const char *message);
// NULL if `status` is or becomes a failure.
String *utf16_to_string(const UChar *units, int32_t length, UErrorCode *status);
String *intl_bytes_to_string(const char *bytes, int32_t length, const UErrorCode *status);

// Runs `call`, which writes to `target`, has room for `capacity` units and gives the length that it needs, until the
// room is enough. The result is a String, or NULL if `status` is a failure.
#define ICU_FILL(Unit, to_string, status, call)                                                                       \
    __extension__({                                                                                                   \
        Unit small_[256], *target = small_;                                                                           \
        int32_t capacity = LENGTH_OF(small_), length_;                                                                \
        while (length_ = (call), (status) == U_BUFFER_OVERFLOW_ERROR && length_ >= capacity && length_ < INT32_MAX) { \
            capacity = length_ + 1;                                                                                   \
            target = heap_resize(target == small_ ? NULL : target, (size_t)capacity * sizeof(Unit));                  \
            (status) = U_ZERO_ERROR;                                                                                  \
        }                                                                                                             \
        String *text_ = to_string(target, length_, &(status));                                                        \
        if (target != small_) heap_free(target);                                                                      \
        text_;                                                                                                        \
    })
#define ICU_TEXT(status, call) ICU_FILL(UChar, utf16_to_string, status, call)
#define ICU_BYTES(status, call) ICU_FILL(char, intl_bytes_to_string, status, call)

// The text that one of those gave, or false after failing with the message.
Value intl_result(Object *self, OWNED String *text, const UErrorCode *status, const char *message);
// The same for a name that ICU owns.
Value intl_name_result(Object *self, const char *name, const UErrorCode *status, const char *message);
