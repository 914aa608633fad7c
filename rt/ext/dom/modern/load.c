// rt/ext/dom/modern/load.c: making an HTMLDocument or an XMLDocument from a string, a file or nothing.
#include <libxml/parserInternals.h>
#include <libxml/uri.h>

#include "rt/ext/dom/modern/html.h"
#include "rt/ext/standard/stream/wrapper.h"

#define HTML_FLAGS(FLAG) FLAG(NOERROR) FLAG(COMPACT) FLAG(HTML_NOIMPLIED)
// clang-format off
#define XML_FLAGS(FLAG) \
    FLAG(RECOVER) FLAG(NOENT) FLAG(NO_XXE) FLAG(DTDLOAD) FLAG(DTDATTR) FLAG(DTDVALID) FLAG(NOERROR) \
    FLAG(NOWARNING) FLAG(NOBLANKS) FLAG(XINCLUDE) FLAG(NSCLEAN) FLAG(NOCDATA) FLAG(NONET) FLAG(PEDANTIC) \
    FLAG(COMPACT) FLAG(PARSEHUGE)
// clang-format on
#define FLAG_BIT(name) CONSTANT_LIBXML_##name |
#define FLAG_NAME(name) "LIBXML_" #name ", "

static bool check_flags(int64_t flags, int64_t allowed, const char *names) {
    if (flags & ~allowed)
        throw_argument_error(CLASS(ValueError), 2, "contains invalid flags (allowed flags: %s)", names);
    return !has_thrown();
}

static bool check_path(const String *path) {
    if (strstr(path->bytes, "%00"))
        throw_argument_error(CLASS(ValueError), 1, "must not contain percent-encoded NUL bytes");
    return !has_thrown();
}

static bool check_encoding(bool is_known, uint32_t position) {
    if (!is_known) throw_argument_error(CLASS(ValueError), position, "must be a valid document encoding");
    return is_known;
}

static void throw_unopened(const String *path) {
    if (!has_thrown()) throw_error(CLASS(Exception), "Cannot open file '%s'", path->bytes);
}

static void set_url_from_path(xmlDoc *document, const String *path) {
    String *location = dom_source_location(path);
    xmlChar *escaped = *location->bytes == '/' ? xmlPathToURI(xml_of(location)) : NULL;
    xmlFree((xmlChar *)document->URL);
    document->URL = escaped ? xmlStrncatNew((const xmlChar *)"file://", escaped, -1) : xmlStrdup(xml_of(location));
    xmlFree(escaped);
    string_release(location);
}

// HTML.

Object *php_Dom_HTMLDocument__createEmpty(UNUSED Class *called, String *encoding) {
    return check_encoding(html_encoding_named(encoding->bytes), 1)
               ? dom_document_object(dom_document_new(true, encoding->bytes))
               : NULL;
}

static bool check_html_options(int64_t flags, const String *encoding) {
    return check_flags(flags, HTML_FLAGS(FLAG_BIT) CONSTANT_Dom_HTML_NO_DEFAULT_NS,
                       HTML_FLAGS(FLAG_NAME) "Dom\\HTML_NO_DEFAULT_NS") &&
           check_encoding(!encoding || html_encoding_named(encoding->bytes), 3);
}

static Anchor *parse_html(String *source, int64_t flags, const String *label) {
    const char *encoding = label ? html_encoding_named(label->bytes) : html_encoding_of(source);
    Anchor *document = dom_document_new(true, encoding);
    String *text = html_decode(source, encoding);
    html_parse_document(document->node->doc, text, flags);
    string_release(text);
    return document;
}

Object *php_Dom_HTMLDocument__createFromString(UNUSED Class *called, String *source, int64_t flags, String *encoding) {
    return check_html_options(flags, encoding) ? dom_document_object(parse_html(source, flags, encoding)) : NULL;
}

Object *php_Dom_HTMLDocument__createFromFile(UNUSED Class *called, String *path, int64_t flags, String *encoding) {
    if (!check_path(path) || !check_html_options(flags, encoding)) return NULL;
    Stream *stream = stream_open(path, "rb", OPEN_REPORTING_ERRORS, xml_stream_context());
    if (!stream) {
        throw_unopened(path);
        return NULL;
    }
    String *source = stream_read_all(stream, SIZE_MAX);
    stream_close(stream);
    Anchor *document = parse_html(source, flags, encoding);
    string_release(source);
    set_url_from_path(document->node->doc, path);
    return dom_document_object(document);
}

// XML.

static bool libxml_knows(const String *encoding) {
    libxml_prepare();
    xmlCharEncodingHandler *handler = encoding ? xmlFindCharEncodingHandler(encoding->bytes) : NULL;
    bool is_known = !encoding || handler;
    xmlCharEncCloseFunc(handler);
    return is_known;
}

Object *php_Dom_XMLDocument__createEmpty(UNUSED Class *called, String *version, String *encoding) {
    if (!libxml_knows(encoding)) {
        throw_argument_error(CLASS(ValueError), 2, "is not a valid document encoding");
        return NULL;
    }
    Anchor *document = dom_document_new(false, encoding->bytes);
    xmlFree((xmlChar *)document->node->doc->version);
    document->node->doc->version = xmlStrdup(xml_of(version));
    return dom_document_object(document);
}

static bool check_xml_options(const String *source, int64_t flags, const String *encoding) {
    if (!source->length || source->length > INT32_MAX)
        throw_argument_error(CLASS(ValueError), 1, source->length ? "is too long" : "must not be empty");
    return !has_thrown() &&
           check_flags(flags, XML_FLAGS(FLAG_BIT) CONSTANT_LIBXML_BIGLINES, XML_FLAGS(FLAG_NAME) "LIBXML_BIGLINES") &&
           check_encoding(libxml_knows(encoding), 3);
}

// `path` and `encoding` may be NULL. NULL after throwing.
static Object *parse_xml(xmlParserCtxt *parser, const String *path, int64_t flags, const String *encoding) {
    if (encoding) xmlSwitchToEncoding(parser, xmlFindCharEncodingHandler(encoding->bytes));
    xmlDoc *document = dom_parse_xml(parser, (int)flags | (encoding ? XML_PARSE_IGNORE_ENC : 0), (DocumentOptions){0});
    if (!document) {
        if (!has_thrown()) dom_throw_because(DOM_ERROR(SYNTAX), "XML fragment is not well-formed");
        return NULL;
    }
    if (!document->encoding) document->encoding = xmlStrdup(xml_of(encoding));
    if (path) set_url_from_path(document, path);
    Anchor *anchor = anchor_of((xmlNode *)document);
    modern_convert(document);
    return dom_document_object(anchor);
}

Object *php_Dom_XMLDocument__createFromString(UNUSED Class *called, String *source, int64_t flags, String *encoding) {
    if (!check_xml_options(source, flags, encoding)) return NULL;
    return parse_xml(xmlCreateMemoryParserCtxt(source->bytes, (int)source->length), NULL, flags, encoding);
}

Object *php_Dom_XMLDocument__createFromFile(UNUSED Class *called, String *path, int64_t flags, String *encoding) {
    if (!check_path(path) || !check_xml_options(path, flags, encoding)) return NULL;
    String *location = dom_source_location(path);
    xmlParserCtxt *parser = xmlCreateFileParserCtxt(location->bytes);
    string_release(location);
    if (!parser) throw_unopened(path);
    return parser ? parse_xml(parser, path, flags, encoding) : NULL;
}

int64_t php_Dom_XMLDocument__xinclude(Object *self, int64_t flags) {
    int64_t count = value_to_int(php_DOMDocument__xinclude(self, flags));
    if (count < 0 && !has_thrown()) dom_throw(DOM_ERROR(INVALID_MODIFICATION));
    return count;
}
