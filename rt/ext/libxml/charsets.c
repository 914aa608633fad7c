// rt/ext/libxml/charsets.c: the two converters that Debian's libxml2 is built to use. A static executable cannot load
// glibc's, and ICU's would add 30 MB. So its iconv is tusk's own, and its ICU knows no encoding.
#include <errno.h>
#include <iconv.h>
#include <libxml/xmlversion.h>

#include "rt/core/memory/heap.h"
#include "rt/ext/iconv/converter.h"

iconv_t iconv_open(const char *to, const char *from) {
    Converter converter;
    if (converter_open(&converter, from, to))
        return memcpy(heap_allocate(sizeof converter), &converter, sizeof converter);
    errno = EINVAL;
    return (iconv_t)-1;
}

int iconv_close(iconv_t handle) {
    buffer_discard(&((Converter *)handle)->writer.text);
    heap_free(handle);
    return 0;
}

// Zero, or the errno of the failure, in which case nothing has changed.
static int convert_one(Converter *converter, char **input, size_t *input_left, char **output, size_t *output_left) {
    Buffer *text = &converter->writer.text;
    Converter before = *converter;
    const char *cursor = *input;
    text->length = 0;
    Conversion conversion = converter_step(converter, &cursor, cursor + *input_left, READ_STEP);
    if (conversion != CONVERTED || text->length > *output_left) {
        before.writer.text = *text;
        *converter = before;
        return conversion == CONVERTED ? E2BIG : conversion == ILLEGAL_CHARACTER ? EILSEQ : EINVAL;
    }
    *input_left -= (size_t)(cursor - *input);
    *input = (char *)cursor;
    *output_left -= text->length;
    *output = bytes_put(*output, buffer_bytes(text), text->length);
    return 0;
}

size_t iconv(iconv_t handle, char **input, size_t *input_left, char **output, size_t *output_left) {
    while (input && *input && *input_left)
        if ((errno = convert_one(handle, input, input_left, output, output_left))) return (size_t)-1;
    return 0;
}

#ifdef LIBXML_ICU_ENABLED  // which one that is built from source is not
#include <unicode/ucnv.h>

// libraries/clashes.toml gives libxml2 names of its own for ICU's functions, since intl links the real ones.
#define NAME_IN_LIBRARY(name) "libxml2_" QUOTED(name)
#define QUOTED(name) #name

UConverter *open_no_converter(const char *name, UErrorCode *error) __asm__(NAME_IN_LIBRARY(ucnv_open));
UConverter *open_no_converter(UNUSED const char *name, UErrorCode *error) {
    *error = U_FILE_ACCESS_ERROR;
    return NULL;
}

// Since none opens, nothing calls these.
#define NEVER_CALLED(name) \
    __attribute__((alias("never_called"))) void unused_##name(void) __asm__(NAME_IN_LIBRARY(name));
__attribute__((used)) static void never_called(void) { __builtin_trap(); }
NEVER_CALLED(ucnv_close)
NEVER_CALLED(ucnv_convertEx)
NEVER_CALLED(ucnv_setFromUCallBack)
NEVER_CALLED(ucnv_setToUCallBack)
NEVER_CALLED(UCNV_FROM_U_CALLBACK_STOP)
NEVER_CALLED(UCNV_TO_U_CALLBACK_STOP)
#endif
