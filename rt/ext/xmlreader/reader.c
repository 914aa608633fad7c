// rt/ext/xmlreader/reader.c: moving an XMLReader, and what it tells of the node that it is at.
#include "rt/ext/xmlreader/reader.h"

#include "rt/ext/dom/dom.h"

typedef struct ReaderProperty {
    const char *name;
    const xmlChar *(*text)(xmlTextReader *cursor);  // or else one of the next two
    int (*number)(xmlTextReader *cursor), (*flag)(xmlTextReader *cursor);
} ReaderProperty;

static const ReaderProperty reader_properties[] = {
    {"attributeCount", .number = xmlTextReaderAttributeCount},
    {"baseURI", .text = xmlTextReaderConstBaseUri},
    {"depth", .number = xmlTextReaderDepth},
    {"hasAttributes", .flag = xmlTextReaderHasAttributes},
    {"hasValue", .flag = xmlTextReaderHasValue},
    {"isDefault", .flag = xmlTextReaderIsDefault},
    {"isEmptyElement", .flag = xmlTextReaderIsEmptyElement},
    {"localName", .text = xmlTextReaderConstLocalName},
    {"name", .text = xmlTextReaderConstName},
    {"namespaceURI", .text = xmlTextReaderConstNamespaceUri},
    {"nodeType", .number = xmlTextReaderNodeType},
    {"prefix", .text = xmlTextReaderConstPrefix},
    {"value", .text = xmlTextReaderConstValue},
    {"xmlLang", .text = xmlTextReaderConstXmlLang},
};

static const ReaderProperty *property_named(const String *name) {
    for (const ReaderProperty *own = reader_properties; own < reader_properties + LENGTH_OF(reader_properties); own++)
        if (own->name[0] == name->bytes[0] && string_is(name, own->name)) return own;
    return NULL;
}

// Undefined if libxml2 has no answer.
static Value value_of(Object *self, const ReaderProperty *property) {
    xmlTextReader *cursor = xml_reader_cursor(self);
    if (property->text) return value_string(string_from_xml(cursor ? property->text(cursor) : NULL));
    int answer = cursor ? (property->flag ? property->flag : property->number)(cursor) : 0;
    return answer < 0 ? VALUE_UNDEFINED : property->flag ? value_bool(answer) : value_int(answer);
}

static Value read_property(Object *self, String *name, Class *scope, Fetch fetch) {
    const ReaderProperty *property = property_named(name);
    if (!property) return ordinary_read_property(self, name, scope, fetch);
    Value value = value_of(self, property);
    if (!value.tag) throw_error(CLASS(Error), "Failed to read property because no XML data has been read yet");
    return value.tag ? value : VALUE_NULL;
}

static void write_property(Object *self, String *name, Class *scope, Value value) {
    if (property_named(name))
        throw_error(CLASS(Error), "Cannot modify readonly property %s::$%s", self->class->name->bytes, name->bytes);
    else
        ordinary_write_property(self, name, scope, value);
}

static Value *property_place(Object *self, String *name, Class *scope, Fetch fetch) {
    return property_named(name) ? NULL : ordinary_property_place(self, name, scope, fetch);
}

static bool has_property(Object *self, String *name, Class *scope, Presence presence) {
    if (!property_named(name)) return ordinary_has_property(self, name, scope, presence);
    if (presence == PRESENCE_EXISTS) return true;
    Value value = read_property(self, name, scope, FETCH_QUIET);
    bool is_present = value_has_presence(value, presence);
    value_release(value);
    return is_present;
}

static void unset_property(Object *self, String *name, Class *scope) {
    if (property_named(name))
        throw_error(CLASS(Error), "Cannot unset %s::$%s", self->class->name->bytes, name->bytes);
    else
        ordinary_unset_property(self, name, scope);
}

static Array *properties(Object *self, Purpose purpose) {
    Array *table = ordinary_properties(self, purpose);
    if (purpose != PURPOSE_DEBUG || self->class->magic.debug_info) return table;
    for (size_t i = 0; i < LENGTH_OF(reader_properties); i++) {
        Value value = value_of(self, &reader_properties[i]);
        if (value.tag) array_set_c(array_separate(&table), reader_properties[i].name, value);
    }
    return table;
}

const ObjectHandlers handlers_XMLReader = {.native_size = NATIVE_SIZE(XmlReader),
                                           .destroy = xml_reader_close,
                                           .holds_outside_memory = true,
                                           .read_property = read_property,
                                           .write_property = write_property,
                                           .property_place = property_place,
                                           .has_property = has_property,
                                           .unset_property = unset_property,
                                           .properties = properties,
                                           .missing_method = xml_reader_instance_method};

// Attributes. libxml2 answers for a NULL cursor that there are none.

static bool check_name(const String *name, uint32_t position) {
    if (!name->length) throw_argument_error(CLASS(ValueError), position, "must not be empty");
    return name->length;
}

static String *string_or_null(OWNED xmlChar *text) { return text ? string_take_xml(text) : NULL; }

String *php_XMLReader__getAttribute(Object *self, String *name) {
    return check_name(name, 1) ? string_or_null(xmlTextReaderGetAttribute(xml_reader_cursor(self), xml_of(name)))
                               : NULL;
}
String *php_XMLReader__getAttributeNo(Object *self, int64_t index) {
    return string_or_null(xmlTextReaderGetAttributeNo(xml_reader_cursor(self), (int)index));
}
String *php_XMLReader__getAttributeNs(Object *self, String *name, String *uri) {
    if (!check_name(name, 1) || !check_name(uri, 2)) return NULL;
    return string_or_null(xmlTextReaderGetAttributeNs(xml_reader_cursor(self), xml_of(name), xml_of(uri)));
}
String *php_XMLReader__lookupNamespace(Object *self, String *prefix) {
    if (!check_name(prefix, 1)) return NULL;
    return string_or_null(xmlTextReaderLookupNamespace(xml_reader_cursor(self), xml_of(prefix)));
}
bool php_XMLReader__moveToAttribute(Object *self, String *name) {
    return check_name(name, 1) && xmlTextReaderMoveToAttribute(xml_reader_cursor(self), xml_of(name)) > 0;
}
bool php_XMLReader__moveToAttributeNo(Object *self, int64_t index) {
    return xmlTextReaderMoveToAttributeNo(xml_reader_cursor(self), (int)index) > 0;
}
bool php_XMLReader__moveToAttributeNs(Object *self, String *name, String *uri) {
    return check_name(name, 1) && check_name(uri, 2) &&
           xmlTextReaderMoveToAttributeNs(xml_reader_cursor(self), xml_of(name), xml_of(uri)) > 0;
}
bool php_XMLReader__moveToElement(Object *self) { return xmlTextReaderMoveToElement(xml_reader_cursor(self)) > 0; }
bool php_XMLReader__moveToFirstAttribute(Object *self) {
    return xmlTextReaderMoveToFirstAttribute(xml_reader_cursor(self)) > 0;
}
bool php_XMLReader__moveToNextAttribute(Object *self) {
    return xmlTextReaderMoveToNextAttribute(xml_reader_cursor(self)) > 0;
}

// The parser.

bool php_XMLReader__isValid(Object *self) { return xmlTextReaderIsValid(xml_reader_cursor(self)) > 0; }

static bool check_parser_property(Object *self, int answer) {
    if (!xml_reader_cursor(self))
        throw_error(CLASS(Error), "Cannot access parser properties before loading data");
    else if (answer < 0)
        throw_argument_error(CLASS(ValueError), 1, "must be a valid parser property");
    return answer >= 0;
}

bool php_XMLReader__getParserProperty(Object *self, int64_t property) {
    int answer = xmlTextReaderGetParserProp(xml_reader_cursor(self), (int)property);
    return check_parser_property(self, answer) && answer;
}

bool php_XMLReader__setParserProperty(Object *self, int64_t property, bool is_on) {
    return check_parser_property(self, xmlTextReaderSetParserProp(xml_reader_cursor(self), (int)property, is_on));
}

// Reading on.

static bool enter_loaded(Object *self, const char *action) {
    if (!xml_reader_cursor(self)) throw_error(CLASS(Error), "Data must be loaded before %s", action);
    return xml_reader_cursor(self) && xml_reader_enter(self);
}

bool php_XMLReader__read(Object *self) {
    if (!enter_loaded(self, "reading")) return false;
    int status = xmlTextReaderRead(xml_reader_cursor(self));
    xml_reader_leave(self);
    return status > 0;
}

bool php_XMLReader__next(Object *self, String *name) {
    if (!enter_loaded(self, "reading")) return false;
    xmlTextReader *cursor = xml_reader_cursor(self);
    int status = xmlTextReaderNext(cursor);
    while (name && status > 0 && !xmlStrEqual(xmlTextReaderConstLocalName(cursor), xml_of(name)))
        status = xmlTextReaderNext(cursor);
    xml_reader_leave(self);
    return status > 0;
}

static String *read_text(Object *self, xmlChar *(*read)(xmlTextReader *cursor)) {
    if (!xml_reader_enter(self)) return NULL;
    xmlChar *text = xml_reader_cursor(self) ? read(xml_reader_cursor(self)) : NULL;
    xml_reader_leave(self);
    return string_take_xml(text);
}

// For other kinds of node, this libxml2 complains of code that it lacks.
static xmlChar *read_content(xmlTextReader *cursor) {
    const xmlNode *node = xmlTextReaderCurrentNode(cursor);
    if (node && (node->type == XML_CDATA_SECTION_NODE || node->type == XML_ATTRIBUTE_NODE))
        return xmlNodeGetContent(node);
    return node && (node->type == XML_ELEMENT_NODE || node->type == XML_TEXT_NODE) ? xmlTextReaderReadString(cursor)
                                                                                   : NULL;
}

String *php_XMLReader__readString(Object *self) { return read_text(self, read_content); }
String *php_XMLReader__readInnerXml(Object *self) { return read_text(self, xmlTextReaderReadInnerXml); }
String *php_XMLReader__readOuterXml(Object *self) { return read_text(self, xmlTextReaderReadOuterXml); }

Value php_XMLReader__expand(Object *self, Object *base) {
    if ((base && !dom_this_node(base)) || !enter_loaded(self, "expanding")) return VALUE_NULL;
    xmlNode *node = xmlTextReaderExpand(xml_reader_cursor(self));
    xml_reader_leave(self);
    xmlNode *copy = node ? xmlDocCopyNode(node, base && dom_node_of(base) ? dom_node_of(base)->doc : NULL, true) : NULL;
    if (!node)
        builtin_warning("An Error Occurred while expanding");
    else if (!copy)
        builtin_notice("Cannot expand this node type");
    namespace_uris_after_parsing(copy);
    return copy ? dom_node_value(copy) : VALUE_FALSE;
}
