// rt/ext/libxml/errors.c: libxml2's messages, as warnings or in the list that libxml_get_errors() gives.
#include "rt/ext/libxml/libxml.h"

typedef struct Errors {
    Buffer message;  // the pieces of one, until its newline comes
    bool is_collecting;
    xmlError *collected;
    size_t count;
} Errors;

static void forget_collected(Errors *errors) {
    while (errors->count) xmlResetError(&errors->collected[--errors->count]);
}

static void finish(void *state) {
    Errors *errors = state;
    forget_collected(errors);
    heap_free(errors->collected);
    buffer_discard(&errors->message);
    xmlSetStructuredErrorFunc(NULL, NULL);
}

static StateKey errors_key = {.size = sizeof(Errors), .finish = finish};

static void collect(UNUSED void *context, xmlError *error) {
    Errors *errors = request_state(&errors_key);
    if (!(errors->count & (errors->count - 1)))
        errors->collected = heap_resize(errors->collected, heap_checked_size(2 * errors->count + 1, sizeof *error, 0));
    xmlError *copy = &errors->collected[errors->count++];
    *copy = (xmlError){0};
    xmlCopyError(error, copy);
}

static void add_piece(OWNED String *piece, const xmlParserCtxt *parser, ErrorLevel level) {
    Errors *errors = request_state(&errors_key);
    size_t length = piece->length;
    while (length && piece->bytes[length - 1] == '\n') length--;
    bool is_complete = length < piece->length;
    buffer_add(&errors->message, piece->bytes, length);
    string_release(piece);
    if (!is_complete) return;
    String *message = buffer_finish(&errors->message);
    const xmlParserInput *input = parser ? parser->input : NULL;
    if (errors->is_collecting)
        collect(NULL, &(xmlError){.code = XML_ERR_INTERNAL_ERROR, .level = XML_ERR_ERROR, .message = message->bytes});
    else if (!has_thrown() && input)
        builtin_raise(level, "",
                      string_format("%s in %s, line: %d", message->bytes, input->filename ? input->filename : "Entity",
                                    input->line));
    else if (!has_thrown())
        builtin_warning("%s", message->bytes);
    string_release(message);
}

void libxml_report(UNUSED void *context, const char *format, ...) {
    add_piece(FORMAT_REST(format), NULL, LEVEL_WARNING);
}
PRINTF_LIKE(2) static void report_error(void *parser, const char *format, ...) {
    add_piece(FORMAT_REST(format), parser, LEVEL_WARNING);
}
PRINTF_LIKE(2) static void report_warning(void *parser, const char *format, ...) {
    add_piece(FORMAT_REST(format), parser, LEVEL_NOTICE);
}

void libxml_report_with_position(xmlParserCtxt *parser) {
    parser->vctxt.error = parser->sax->error = report_error;
    parser->vctxt.warning = parser->sax->warning = report_warning;
}

void libxml_errors_prepare(void) { xmlSetGenericErrorFunc(NULL, libxml_report); }

bool php_libxml_use_internal_errors(Value wanted) {
    Errors *errors = request_state(&errors_key);
    bool previous = errors->is_collecting;
    if (wanted.tag == TAG_NULL) return previous;
    errors->is_collecting = wanted.tag == TAG_TRUE;
    xmlSetStructuredErrorFunc(NULL, errors->is_collecting ? collect : NULL);
    if (!errors->is_collecting) forget_collected(errors);
    return previous;
}

static Value error_to_object(const xmlError *error) {
    Object *object = object_new(CLASS(LibXMLError));
    object->slots[SLOT_LibXMLError__level] = value_int(error->level);
    object->slots[SLOT_LibXMLError__code] = value_int(error->code);
    object->slots[SLOT_LibXMLError__column] = value_int(error->int2);
    object->slots[SLOT_LibXMLError__message] = value_from_c(error->message ? error->message : "");
    object->slots[SLOT_LibXMLError__file] = value_from_c(error->file ? error->file : "");
    object->slots[SLOT_LibXMLError__line] = value_int(error->line);
    return value_object(object);
}

Value php_libxml_get_last_error(void) {
    const Errors *errors = request_state(&errors_key);
    const xmlError *last = !errors->is_collecting ? xmlGetLastError()
                           : errors->count        ? &errors->collected[errors->count - 1]
                                                  : NULL;
    return last ? error_to_object(last) : VALUE_FALSE;
}

Array *php_libxml_get_errors(void) {
    const Errors *errors = request_state(&errors_key);
    Array *list = array_new(errors->count);
    for (size_t i = 0; i < errors->count; i++) array_append(list, error_to_object(&errors->collected[i]));
    return list;
}

void php_libxml_clear_errors(void) {
    xmlResetLastError();
    forget_collected(request_state(&errors_key));
}
