// rt/ext/xml/parser.c: making an XMLParser, its options and handlers, and feeding it.
#include "rt/ext/xml/parser.h"

#include "rt/core/calls/dispatch.h"

static const TargetEncoding encodings[] = {{"UTF-8", 0}, {"ISO-8859-1", 0xFF}, {"US-ASCII", 0x7F}};

static const TargetEncoding *target_named(const String *name) {
    for (size_t i = 0; i < LENGTH_OF(encodings); i++)
        if (string_is_caseless(name, encodings[i].name)) return &encodings[i];
    return NULL;
}

static XmlParser *parser_of(Object *object) { return NATIVE(XmlParser, object); }

static void destroy(Object *self) {
    XmlParser *parser = parser_of(self);
    if (parser->context) xmlFreeDoc(parser->context->myDoc);  // it holds the entities
    xmlFreeParserCtxt(parser->context);
    for (size_t i = 0; i < EVENT_COUNT; i++) callable_release(&parser->handlers[i].callable);
    object_release(parser->object);
}

static void visit(Object *self, Visitor *visitor) {
    for (size_t i = 0; i < EVENT_COUNT; i++) visit_value(visitor, parser_of(self)->handlers[i].callable.holder);
    visit_value(visitor, value_object_or_null(parser_of(self)->object));
}

static int never_equal(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

const ObjectHandlers handlers_XMLParser = {
    .native_size = NATIVE_SIZE(XmlParser),
    .destroy = destroy,
    .visit = visit,
    .compare = never_equal,
    .holds_outside_memory = true,
    .refuses_new = "Cannot directly construct XMLParser, use xml_parser_create() or xml_parser_create_ns() instead"};

// `separator` is NULL if names are to stay as they are written.
Object *php_xml_parser_create_ns(String *encoding, String *separator) {
    const TargetEncoding *target = xml_unless_empty(encoding) ? target_named(encoding) : encodings;
    if (!target) {
        throw_argument_error(CLASS(ValueError), 1, "is not a supported source encoding");
        return NULL;
    }
    Object *self = object_new(CLASS(XMLParser));
    XmlParser *parser = parser_of(self);
    *parser = (XmlParser){xml_events_connect(parser, separator), .target = target, .folds_case = true};
    if (separator) parser->separator[0] = separator->bytes[0];
    return self;
}

Object *php_xml_parser_create(String *encoding) { return php_xml_parser_create_ns(encoding, NULL); }

bool php_xml_parser_free(Object *self) {
    if (parser_of(self)->is_parsing) builtin_warning("Parser cannot be freed while it is parsing.");
    return !parser_of(self)->is_parsing;
}

// Handlers.

static void replace_handler(XmlParser *parser, XmlEvent event, OWNED XmlHandler handler) {
    Callable previous = parser->handlers[event].callable;
    parser->handlers[event] = handler;
    parser->handlers[event].is_claimed = true;
    callable_release(&previous);
}

static XmlHandler method_handler(Object *object, String *name) {
    Function *method = class_find_method(object->class, name);
    return method ? (XmlHandler){callable_of(method, object), .is_method = true} : (XmlHandler){0};
}

static bool check_handler_type(Value value, uint32_t position) {
    if (value.tag != TAG_ARRAY && value.tag != TAG_RESOURCE && value.tag != TAG_OBJECT) return true;
    if (value_is_callable(value) || (value.tag == TAG_OBJECT && value.object->class->magic.to_string)) return true;
    if (!has_thrown()) throw_argument_error(CLASS(TypeError), position, "must be of type callable|string|null");
    return false;
}

// What is not callable is the name of a method. Empty after throwing.
static XmlHandler handler_from(const XmlParser *parser, Value value, uint32_t position, bool *has_warned) {
    XmlHandler handler = {0};
    if (value.tag == TAG_NULL || has_thrown() || callable_resolve(value, &handler.callable, NULL)) return handler;
    if (!*has_warned) builtin_deprecated("Passing non-callable strings is deprecated since 8.4");
    *has_warned = true;
    String *name = has_thrown() ? string_empty() : value_to_string(value);
    if (name->length && !parser->object)
        throw_argument_error(CLASS(ValueError), position,
                             "an object must be set via xml_set_object() to be able to lookup method");
    else if (name->length && !(handler = method_handler(parser->object, name)).is_method)
        throw_argument_error(CLASS(ValueError), position, "method %s::%s() does not exist",
                             parser->object->class->name->bytes, name->bytes);
    string_release(name);
    return handler;
}

static void set_handler(Object *self, XmlEvent event, Value value) {
    if (!check_handler_type(value, 2)) return;
    XmlHandler handler = handler_from(parser_of(self), value, 2, &(bool){false});
    if (!has_thrown()) replace_handler(parser_of(self), event, handler);
}

void php_xml_set_element_handler(Object *self, Value on_start, Value on_end) {
    if (!check_handler_type(on_start, 2) || !check_handler_type(on_end, 3)) return;
    bool has_warned = false;
    XmlHandler start = handler_from(parser_of(self), on_start, 2, &has_warned);
    XmlHandler end = handler_from(parser_of(self), on_end, 3, &has_warned);
    if (has_thrown()) {
        callable_release(&start.callable);
        return;
    }
    replace_handler(parser_of(self), EVENT_START, start);
    replace_handler(parser_of(self), EVENT_END, end);
}

#define SINGLE_HANDLERS(HANDLER)                         \
    HANDLER(character_data, EVENT_TEXT)                  \
    HANDLER(processing_instruction, EVENT_INSTRUCTION)   \
    HANDLER(default, EVENT_DEFAULT)                      \
    HANDLER(unparsed_entity_decl, EVENT_UNPARSED_ENTITY) \
    HANDLER(notation_decl, EVENT_NOTATION)               \
    HANDLER(external_entity_ref, EVENT_EXTERNAL_ENTITY)  \
    HANDLER(start_namespace_decl, EVENT_NAMESPACE_START) \
    HANDLER(end_namespace_decl, EVENT_NAMESPACE_END)
#define DEFINE_SETTER(name, event) \
    void php_xml_set_##name##_handler(Object *self, Value handler) { set_handler(self, event, handler); }
#define NAME_SETTER(name, event) [event] = #name,

SINGLE_HANDLERS(DEFINE_SETTER)

static const char *const setter_names[] = {"element", "element", SINGLE_HANDLERS(NAME_SETTER)};

void php_xml_set_object(Object *self, Object *object) {
    XmlParser *parser = parser_of(self);
    for (XmlEvent event = 0; event < EVENT_COUNT; event++) {
        if (!parser->handlers[event].is_method) continue;
        String *name = parser->handlers[event].callable.function->name;
        XmlHandler handler = method_handler(object, name);
        if (!handler.is_method) {
            throw_argument_error(CLASS(ValueError), 2,
                                 "cannot safely swap to object of class %s as method \"%s\" does not exist, "
                                 "which was set via xml_set_%s_handler()",
                                 object->class->name->bytes, name->bytes, setter_names[event]);
            return;
        }
        replace_handler(parser, event, handler);
    }
    Object *previous = parser->object;
    parser->object = object_retain(object);
    object_release(previous);
}

// Parsing.

static bool feed(XmlParser *parser, const String *text, bool is_final) {
    enum { LARGEST_PIECE = 1 << 30 };
    xmlParserCtxt *context = parser->context;
    context->options = (context->options & ~XML_PARSE_HUGE) | (parser->allows_huge ? XML_PARSE_HUGE : 0);
    if (parser->allows_huge) xmlDictSetLimit(context->dict, 0);
    parser->is_parsing = true;
    const char *cursor = text->bytes, *end = string_end(text);
    int error;
    do {
        int length = end - cursor < LARGEST_PIECE ? (int)(end - cursor) : LARGEST_PIECE;
        error = xmlParseChunk(context, cursor, length, is_final && cursor + length == end);
        cursor += length;
    } while (cursor < end);
    parser->is_parsing = false;
    return !error || (context->lastError.level <= XML_ERR_WARNING && !context->disableSAX);
}

int64_t php_xml_parse(Object *self, String *text, bool is_final) {
    if (parser_of(self)->is_parsing) throw_error(CLASS(Error), "Parser must not be called recursively");
    return !has_thrown() && feed(parser_of(self), text, is_final);
}

Value php_xml_parse_into_struct(Object *self, String *text, Reference *entries, Reference *index) {
    XmlParser *parser = parser_of(self);
    if (parser->is_parsing) {
        builtin_warning("Parser must not be called recursively");
        return VALUE_FALSE;
    }
    if (!reference_assign(index, value_array(array_empty())) || !reference_assign(entries, value_array(array_empty())))
        return VALUE_NULL;
    parser->outline = (Outline){array_new(0), array_new_hashed(0), .open_tags = array_new(0)};
    parser->depth = 0;
    for (XmlEvent event = EVENT_START; event <= EVENT_TEXT; event++) parser->handlers[event].is_claimed = true;
    bool is_parsed = feed(parser, text, true);
    Outline outline = parser->outline;
    parser->outline = (Outline){0};
    array_release(outline.open_tags);
    reference_assign(index, value_array(outline.index));
    reference_assign(entries, value_array(outline.entries));
    return value_int(is_parsed);
}

int64_t php_xml_get_error_code(Object *self) { return parser_of(self)->context->errNo; }
int64_t php_xml_get_current_line_number(Object *self) { return parser_of(self)->context->input->line; }
int64_t php_xml_get_current_column_number(Object *self) { return parser_of(self)->context->input->col; }

int64_t php_xml_get_current_byte_index(Object *self) {
    const xmlParserInput *input = parser_of(self)->context->input;
    return (int64_t)input->consumed + (input->cur - input->base);
}

// Options.

static void set_target(XmlParser *parser, Value value) {
    String *name = value_to_string(value);
    if (target_named(name))
        parser->target = target_named(name);
    else if (!has_thrown())
        throw_argument_error(CLASS(ValueError), 3, "is not a supported target encoding");
    string_release(name);
}

static bool set_skipped_bytes(XmlParser *parser, int64_t count) {
    if ((uint64_t)count <= INT32_MAX)
        parser->skipped_bytes = count;
    else
        builtin_warning("Argument #3 ($value) must be between 0 and %d for option XML_OPTION_SKIP_TAGSTART", INT32_MAX);
    return (uint64_t)count <= INT32_MAX;
}

static void throw_unknown_option(void) {
    throw_argument_error(CLASS(ValueError), 2, "must be a XML_OPTION_* constant");
}

bool php_xml_parser_set_option(Object *self, int64_t option, Value value) {
    XmlParser *parser = parser_of(self);
    if (!value_is_bool(value) && value.tag != TAG_INT && value.tag != TAG_STRING)
        builtin_warning("Argument #3 ($value) must be of type string|int|bool, %s given", value_type_name(value));
    switch (option) {
    case CONSTANT_XML_OPTION_CASE_FOLDING: parser->folds_case = value_to_bool(value); break;
    case CONSTANT_XML_OPTION_SKIP_WHITE: parser->skips_white_space = value_to_bool(value); break;
    case CONSTANT_XML_OPTION_SKIP_TAGSTART: return set_skipped_bytes(parser, value_to_int(value));
    case CONSTANT_XML_OPTION_TARGET_ENCODING: set_target(parser, value); break;
    case CONSTANT_XML_OPTION_PARSE_HUGE:
        if (parser->is_parsing)
            throw_error(CLASS(Error), "Cannot change option XML_OPTION_PARSE_HUGE while parsing");
        else
            parser->allows_huge = value_to_bool(value);
        break;
    default: throw_unknown_option();
    }
    return true;
}

Value php_xml_parser_get_option(Object *self, int64_t option) {
    const XmlParser *parser = parser_of(self);
    switch (option) {
    case CONSTANT_XML_OPTION_CASE_FOLDING: return value_bool(parser->folds_case);
    case CONSTANT_XML_OPTION_SKIP_WHITE: return value_bool(parser->skips_white_space);
    case CONSTANT_XML_OPTION_SKIP_TAGSTART: return value_int(parser->skipped_bytes);
    case CONSTANT_XML_OPTION_TARGET_ENCODING: return value_from_c(parser->target->name);
    case CONSTANT_XML_OPTION_PARSE_HUGE: return value_bool(parser->allows_huge);
    default: throw_unknown_option(); return VALUE_NULL;
    }
}
