// rt/ext/xmlreader/source.c: what an XMLReader reads, and the schema that it checks that against.
#include <limits.h>

#include "rt/core/memory/lifetime.h"
#include "rt/ext/dom/dom.h"
#include "rt/ext/standard/stream/stream.h"
#include "rt/ext/xmlreader/reader.h"

bool xml_reader_enter(Object *self) {
    if (NATIVE(XmlReader, self)->is_busy) {
        throw_error(CLASS(Error), "XMLReader must not be used while it is reading");
        return false;
    }
    return NATIVE(XmlReader, self)->is_busy = true;
}

void xml_reader_close(Object *self) {
    XmlReader own = *NATIVE(XmlReader, self);
    *NATIVE(XmlReader, self) = (XmlReader){0};
    xmlFreeTextReader(own.cursor);
    xmlRelaxNGFree(own.grammar);
    string_release(own.source);
}

void php_XMLReader__close(Object *self) {
    if (xml_reader_enter(self)) xml_reader_close(self);
}

Function *xml_reader_instance_method(Object **self, String *name) {
    static PER_PROCESS Function twins[2];  // a call site may remember one for longer than a request
    bool is_open = string_is_caseless(name, "open");
    if (!is_open && !string_is_caseless(name, "XML")) return NULL;
    Function *method = &twins[is_open];
    *method = *class_find_method((*self)->class, name);
    method->modifiers &= ~(uint32_t)MODIFIER_STATIC;
    return method;
}

static bool check_encoding(const String *name) {
    libxml_prepare();
    xmlCharEncodingHandler *handler = name ? xmlFindCharEncodingHandler(name->bytes) : NULL;
    if (name && !handler) throw_argument_error(CLASS(ValueError), 2, "must be a valid character encoding");
    xmlCharEncCloseFunc(handler);
    return !has_thrown();
}

static bool check_source(const String *source, const String *encoding) {
    if (!source->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    return source->length && check_encoding(encoding);
}

static XmlReader open_uri(const String *uri, const String *encoding, int64_t flags) {
    if (!check_source(uri, encoding)) return (XmlReader){0};
    String *location = dom_source_location(uri);
    xmlTextReader *cursor = xmlReaderForFile(location->bytes, (const char *)xml_of(encoding), xml_parser_flags(flags));
    string_release(location);
    return (XmlReader){.cursor = cursor};
}

static XmlReader open_string(String *text, const String *encoding, int64_t flags) {
    if (!check_source(text, encoding) || text->length > INT_MAX) return (XmlReader){0};
    xmlChar *base = xml_working_folder();
    xmlTextReader *cursor = xmlReaderForMemory(text->bytes, (int)text->length, (const char *)base,
                                               (const char *)xml_of(encoding), xml_parser_flags(flags));
    xmlFree(base);
    return (XmlReader){cursor, .source = cursor ? string_retain(text) : NULL};
}

// NULL after throwing.
static Object *construct(Class *class, OWNED XmlReader opened, const char *complaint) {
    if (!opened.cursor && !has_thrown()) throw_error(CLASS(Error), "%s", complaint);
    Object *self = has_thrown() ? NULL : object_construct(class, NO_ARGUMENTS);
    if (self) {
        xml_reader_close(self);
        *NATIVE(XmlReader, self) = opened;
    } else {
        xmlFreeTextReader(opened.cursor);
        string_release(opened.source);
    }
    return self;
}

#define UNOPENED "Unable to open source data"
#define UNLOADED "Unable to load source data"

// For the two methods that may be called on an object, which `self` then is.
static Value install(Object *self, OWNED XmlReader opened, const char *complaint) {
    if (!opened.cursor && !has_thrown()) builtin_warning("%s", complaint);
    if (self) xml_reader_leave(self);
    if (!opened.cursor) return VALUE_FALSE;
    Object *target = self ? self : object_new(CLASS(XMLReader));
    *NATIVE(XmlReader, target) = opened;
    return self ? VALUE_TRUE : value_object(target);
}

// False after throwing.
static bool close_receiver(Object **self) {
    *self = receiver_object(request.frame->receiver);
    if (*self) php_XMLReader__close(*self);
    return !*self || (!has_thrown() && xml_reader_enter(*self));
}

Value php_XMLReader__open(UNUSED Class *called, String *uri, String *encoding, int64_t flags) {
    Object *self;
    return close_receiver(&self) ? install(self, open_uri(uri, encoding, flags), UNOPENED) : VALUE_NULL;
}

Value php_XMLReader__XML(UNUSED Class *called, String *text, String *encoding, int64_t flags) {
    Object *self;
    return close_receiver(&self) ? install(self, open_string(text, encoding, flags), UNLOADED) : VALUE_NULL;
}

Object *php_XMLReader__fromUri(Class *called, String *uri, String *encoding, int64_t flags) {
    return construct(called, open_uri(uri, encoding, flags), UNOPENED);
}

Object *php_XMLReader__fromString(Class *called, String *text, String *encoding, int64_t flags) {
    return construct(called, open_string(text, encoding, flags), UNLOADED);
}

Object *php_XMLReader__fromStream(Class *called, Value stream, String *encoding, int64_t flags, String *uri) {
    if (!stream_argument(stream, 1) || !check_encoding(encoding)) return NULL;
    xmlTextReader *cursor =
        xmlReaderForIO(xml_read_stream, xml_release_stream, value_retain(stream).resource, (const char *)xml_of(uri),
                       (const char *)xml_of(encoding), xml_parser_flags(flags));
    return construct(called, (XmlReader){.cursor = cursor}, "Could not construct libxml reader");
}

// Schemas. Null turns checking off.

static bool check_schema(const String *source) {
    if (source && !source->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    return !has_thrown();
}

static bool warn_unless_accepted(bool is_accepted) {
    if (!is_accepted && !has_thrown()) builtin_warning("Schema contains errors");
    return is_accepted;
}

bool php_XMLReader__setSchema(Object *self, String *path) {
    if (check_schema(path) && !xml_reader_cursor(self))
        throw_error(CLASS(Error), "Schema must be set prior to reading");
    if (has_thrown() || !xml_reader_enter(self)) return false;
    bool is_accepted = !xmlTextReaderSchemaValidate(xml_reader_cursor(self), (const char *)xml_of(path));
    xml_reader_leave(self);
    return warn_unless_accepted(is_accepted);
}

static xmlRelaxNG *parse_grammar(const String *source, bool is_path) {
    String *location = is_path ? dom_source_location(source) : NULL;
    xmlRelaxNGParserCtxt *parser = is_path ? xmlRelaxNGNewParserCtxt(location->bytes)
                                           : xmlRelaxNGNewMemParserCtxt(source->bytes, (int)source->length);
    xmlRelaxNG *grammar = xmlRelaxNGParse(parser);
    xmlRelaxNGFreeParserCtxt(parser);
    string_release(location);
    return grammar;
}

static bool set_grammar(Object *self, const String *source, bool is_path) {
    if (!check_schema(source) || !xml_reader_enter(self)) return false;
    XmlReader *own = NATIVE(XmlReader, self);
    xmlRelaxNG *grammar = source && own->cursor ? parse_grammar(source, is_path) : NULL;
    bool is_accepted = (grammar || !source) && !xmlTextReaderRelaxNGSetSchema(own->cursor, grammar);
    xmlRelaxNGFree(is_accepted ? own->grammar : grammar);
    if (is_accepted) own->grammar = grammar;
    xml_reader_leave(self);
    return warn_unless_accepted(is_accepted);
}

bool php_XMLReader__setRelaxNGSchema(Object *self, String *path) { return set_grammar(self, path, true); }
bool php_XMLReader__setRelaxNGSchemaSource(Object *self, String *text) { return set_grammar(self, text, false); }
