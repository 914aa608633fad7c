// rt/ext/xml/events.c: from libxml2's SAX events to the program's handlers.
#include <libxml/entities.h>

#include "rt/ext/standard/utf8.h"
#include "rt/ext/xml/parser.h"

static String *in_target_encoding(const XmlParser *parser, const xmlChar *text, size_t length) {
    const char *cursor = (const char *)text, *end = cursor + length;
    if (!parser->target->last_character) return string_new(cursor, length);
    Buffer result = {0};
    while (cursor < end) {
        uint32_t point = utf8_read_to_next_lead(&cursor, end);
        buffer_add_byte(&result, (char)(point <= parser->target->last_character ? point : '?'));
    }
    return buffer_finish(&result);
}

// False for NULL.
static Value text_value(const XmlParser *parser, const xmlChar *text) {
    return text ? value_string(in_target_encoding(parser, text, strlen((const char *)text))) : VALUE_FALSE;
}

// `uri` may be NULL.
static String *name_of(const XmlParser *parser, const xmlChar *uri, const xmlChar *local) {
    String *name = uri ? string_format("%s%s%s", uri, parser->separator, local) : string_from_xml(local);
    String *converted = in_target_encoding(parser, xml_of(name), name->length);
    String *folded = parser->folds_case ? string_upper(converted) : string_retain(converted);
    string_release(name);
    string_release(converted);
    return folded;
}

static String *tag_of(const XmlParser *parser, const xmlChar *uri, const xmlChar *local) {
    String *name = name_of(parser, uri, local);
    size_t skipped = (size_t)parser->skipped_bytes < name->length ? (size_t)parser->skipped_bytes : name->length;
    String *tag = string_slice(name, skipped, name->length - skipped);
    string_release(name);
    return tag;
}

// Takes the arguments but for the first, a place for the parser.
static Value call(XmlParser *parser, XmlEvent event, Value *arguments, size_t count) {
    Callable handler = callable_copy(&parser->handlers[event].callable);  // it may replace itself
    arguments[0] = value_object(OBJECT_OF_NATIVE(parser));
    Value answer = handler.function && !has_thrown() ? callable_call(&handler, count, arguments) : VALUE_NULL;
    callable_release(&handler);
    for (size_t i = 1; i < count; i++) value_release(arguments[i]);
    return answer;
}

#define ASK(parser, event, ...) \
    call(parser, event, (Value[]){VALUE_NULL, __VA_ARGS__}, sizeof((Value[]){VALUE_NULL, __VA_ARGS__}) / sizeof(Value))
#define NOTIFY(...) value_release(ASK(__VA_ARGS__))

static bool is_claimed(const XmlParser *parser, XmlEvent event) { return parser->handlers[event].is_claimed; }
static bool is_outlining(const XmlParser *parser) { return parser->outline.entries && !has_thrown(); }

PRINTF_LIKE(2) static void pass_to_default(XmlParser *parser, const char *format, ...) {
    if (!is_claimed(parser, EVENT_DEFAULT)) return;
    String *source = FORMAT_REST(format);
    NOTIFY(parser, EVENT_DEFAULT, text_value(parser, xml_of(source)));
    string_release(source);
}

// libxml2 is at the end of the tag, all of which is in its buffer.
static void pass_start_tag(XmlParser *parser) {
    const xmlParserInput *input = parser->context->input;
    const xmlChar *start = input->cur;
    while (start > input->base && *start != '<') start--;
    pass_to_default(parser, "%.*s>", (int)(input->cur - start), start);
}

static void add_attribute(const XmlParser *parser, Array *attributes, OWNED String *name, const xmlChar *text,
                          size_t length) {
    array_set(attributes, key_string(name), value_string(in_target_encoding(parser, text, length)));
    string_release(name);
}

static void start(XmlParser *parser, OWNED String *tag, OWNED Array *attributes) {
    parser->depth++;
    if (is_claimed(parser, EVENT_START))
        NOTIFY(parser, EVENT_START, value_string(string_retain(tag)), value_array(array_retain(attributes)));
    else
        pass_start_tag(parser);
    if (is_outlining(parser)) xml_outline_open(parser, tag, attributes);
    string_release(tag);
    array_release(attributes);
}

static void on_start(void *parser, const xmlChar *name, const xmlChar **pairs) {
    Array *attributes = array_new_hashed(0);
    for (; pairs && *pairs; pairs += 2)
        add_attribute(parser, attributes, name_of(parser, NULL, pairs[0]), pairs[1], (size_t)xmlStrlen(pairs[1]));
    start(parser, tag_of(parser, NULL, name), attributes);
}

static void on_qualified_start(void *parser, const xmlChar *local, UNUSED const xmlChar *prefix, const xmlChar *uri,
                               int declaration_count, const xmlChar **declarations, int attribute_count,
                               UNUSED int default_count, const xmlChar **fields) {
    enum { LOCAL, PREFIX, URI, VALUE_START, VALUE_END, FIELD_COUNT };
    for (; declaration_count--; declarations += 2)
        NOTIFY(parser, EVENT_NAMESPACE_START, text_value(parser, declarations[0]), text_value(parser, declarations[1]));
    Array *attributes = array_new_hashed(0);
    for (; attribute_count--; fields += FIELD_COUNT)
        add_attribute(parser, attributes, name_of(parser, fields[PREFIX] ? fields[URI] : NULL, fields[LOCAL]),
                      fields[VALUE_START], (size_t)(fields[VALUE_END] - fields[VALUE_START]));
    start(parser, tag_of(parser, uri, local), attributes);
}

static void on_qualified_end(void *context, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri) {
    XmlParser *parser = context;
    String *tag = tag_of(parser, uri, local);
    if (is_claimed(parser, EVENT_END))
        NOTIFY(parser, EVENT_END, value_string(string_retain(tag)));
    else
        pass_to_default(parser, "</%s%s%s>", prefix ? (const char *)prefix : "", prefix ? ":" : "", local);
    if (is_outlining(parser)) xml_outline_close(parser, tag);
    string_release(tag);
    parser->depth--;
}

static void on_end(void *parser, const xmlChar *name) { on_qualified_end(parser, name, NULL, NULL); }

static void on_text(void *parser, const xmlChar *bytes, int length) {
    String *text = in_target_encoding(parser, bytes, (size_t)length);
    NOTIFY(parser, is_claimed(parser, EVENT_TEXT) ? EVENT_TEXT : EVENT_DEFAULT, value_string(string_retain(text)));
    if (is_outlining(parser)) xml_outline_add_text(parser, text);
    string_release(text);
}

static void on_instruction(void *parser, const xmlChar *target, const xmlChar *data) {
    if (is_claimed(parser, EVENT_INSTRUCTION))
        NOTIFY(parser, EVENT_INSTRUCTION, text_value(parser, target), text_value(parser, data));
    else
        pass_to_default(parser, "<?%s %s?>", target, data ? (const char *)data : "(null)");
}

static void on_comment(void *parser, const xmlChar *text) { pass_to_default(parser, "<!--%s-->", text); }

static void on_notation(void *parser, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id) {
    NOTIFY(parser, EVENT_NOTATION, text_value(parser, name), VALUE_FALSE, text_value(parser, system_id),
           text_value(parser, public_id));
}

static void on_unparsed_entity(void *parser, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id,
                               const xmlChar *notation) {
    NOTIFY(parser, EVENT_UNPARSED_ENTITY, text_value(parser, name), VALUE_FALSE, text_value(parser, system_id),
           text_value(parser, public_id), text_value(parser, notation));
}

static void report_external_entity(XmlParser *parser, const xmlEntity *entity) {
    if (!is_claimed(parser, EVENT_EXTERNAL_ENTITY)) return;
    Value answer = ASK(parser, EVENT_EXTERNAL_ENTITY, text_value(parser, entity->name), value_string(string_empty()),
                       text_value(parser, entity->SystemID), text_value(parser, entity->ExternalID));
    if (!value_to_int(answer)) {
        xmlStopParser(parser->context);
        parser->context->errNo = CONSTANT_XML_ERROR_EXTERNAL_ENTITY_HANDLING;
    }
    value_release(answer);
}

// As in expat, a default handler gets a reference to an internal entity in place of its text.
static xmlEntity *on_entity_reference(void *context, const xmlChar *name) {
    XmlParser *parser = context;
    if (parser->context->inSubset) return NULL;
    xmlEntity *entity = xmlGetPredefinedEntity(name);
    bool is_text = entity && is_claimed(parser, EVENT_TEXT);
    if (!entity) entity = xmlGetDocEntity(parser->context->myDoc, name);
    if (entity && parser->context->instate != XML_PARSER_CONTENT) return entity;
    if (entity && entity->etype == XML_EXTERNAL_GENERAL_PARSED_ENTITY)
        report_external_entity(parser, entity);
    else if (entity && entity->etype == XML_EXTERNAL_GENERAL_UNPARSED_ENTITY)
        return entity;
    else if (is_claimed(parser, EVENT_DEFAULT) && !is_text)
        pass_to_default(parser, "&%s;", name);
    else if (entity)
        on_text(parser, entity->content, xmlStrlen(entity->content));
    return entity;
}

xmlParserCtxt *xml_events_connect(XmlParser *parser, bool knows_namespaces) {
    xmlSAXHandler events = {
        .getEntity = on_entity_reference,
        .notationDecl = on_notation,
        .unparsedEntityDecl = on_unparsed_entity,
        .startElement = on_start,
        .endElement = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .processingInstruction = on_instruction,
        .comment = on_comment,
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = knows_namespaces ? on_qualified_start : NULL,
        .endElementNs = knows_namespaces ? on_qualified_end : NULL,
    };
    libxml_prepare();
    xmlParserCtxt *context = xmlCreatePushParserCtxt(&events, parser, NULL, 0, NULL);
    xmlCtxtUseOptions(context, XML_PARSE_OLDSAX | XML_PARSE_NOENT);
    context->wellFormed = false;
    if (!knows_namespaces) context->sax->initialized = true;  // which stands for SAX 1
    return context;
}
