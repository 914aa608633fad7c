// rt/ext/dom/load.c: parsing XML and HTML, and XInclude.
#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <libxml/xinclude.h>

#include "rt/core/files/disk.h"
#include "rt/ext/dom/dom.h"
#include "rt/ext/standard/stream/wrapper.h"

static DocumentOptions options_of(Object *self) {
    const xmlNode *node = dom_node_of(self);
    return node ? document_of(node)->options : (DocumentOptions){0};
}

// The options stay with the object. Nodes of the old document keep that alive.
static bool replace_document(Object *self, xmlDoc *document) {
    if (!document) return false;
    DocumentOptions old = options_of(self), options;
    document_options_copy(&options, &old);
    dom_node_bind(self, (xmlNode *)document);
    document_of((xmlNode *)document)->options = options;
    return true;
}

static bool check_flags(int64_t flags) {
    if (flags != (int)flags) builtin_warning("Invalid options");
    return flags == (int)flags;
}

static bool check_source(const String *source, int64_t flags) {
    libxml_prepare();
    if (!source->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (source->length > INT32_MAX)
        builtin_warning("Input string is too long");
    else
        return check_flags(flags);
    return false;
}

String *dom_source_location(const String *path) {
    const char *local = wrapper_local_path(path->bytes);
    if (local == path->bytes && wrapper_scheme_length(local)) return string_from_c(local);
    String *real = disk_realpath(local);
    return real ? real : disk_absolute_path(local);
}

xmlDoc *dom_parse_xml(xmlParserCtxt *parser, int flags, DocumentOptions options) {
    if (!parser) return NULL;
    flags |= (options.validates ? XML_PARSE_DTDVALID : 0) | (options.resolves_externals ? XML_PARSE_DTDATTR : 0) |
             (options.substitutes_entities ? XML_PARSE_NOENT : 0) |
             (options.drops_white_space ? XML_PARSE_NOBLANKS : 0) | (options.recovers ? XML_PARSE_RECOVER : 0);
    if (!parser->directory) parser->directory = (char *)xml_working_folder();
    libxml_report_with_position(parser);
    xmlCtxtUseOptions(parser, xml_parser_flags(flags));
    xmlParseDocument(parser);
    xmlDoc *document = parser->myDoc;
    if (!parser->wellFormed && !(flags & XML_PARSE_RECOVER)) {
        xmlFreeDoc(document);
        document = NULL;
    }
    if (document && !document->URL) document->URL = xmlStrdup((const xmlChar *)parser->directory);
    xmlFreeParserCtxt(parser);
    namespace_uris_after_parsing((xmlNode *)document);
    return document;
}

bool php_DOMDocument__loadXML(Object *self, String *text, int64_t flags) {
    return check_source(text, flags) &&
           replace_document(self, dom_parse_xml(xmlCreateMemoryParserCtxt(text->bytes, (int)text->length), (int)flags,
                                                options_of(self)));
}

bool php_DOMDocument__load(Object *self, String *path, int64_t flags) {
    if (!check_source(path, flags)) return false;
    String *location = dom_source_location(path);
    xmlParserCtxt *parser = xmlCreateFileParserCtxt(location->bytes);
    string_release(location);
    return replace_document(self, dom_parse_xml(parser, (int)flags, options_of(self)));
}

static xmlDoc *parse_html(htmlParserCtxt *parser, int flags) {
    if (!parser) return NULL;
    libxml_report_with_position(parser);
    if (flags) htmlCtxtUseOptions(parser, flags);
    htmlParseDocument(parser);
    xmlDoc *document = parser->myDoc;
    // Later versions of libxml2 note the encoding that they read, however they chose it, and write in it again.
    const xmlCharEncodingHandler *read_as = parser->input && parser->input->buf ? parser->input->buf->encoder : NULL;
    const xmlChar *encoding = parser->input && parser->input->encoding ? parser->input->encoding
                              : read_as                                ? (const xmlChar *)read_as->name
                                                                       : NULL;
    if (document && !document->encoding) document->encoding = xmlStrdup(encoding);
    htmlFreeParserCtxt(parser);
    return document;
}

bool php_DOMDocument__loadHTML(Object *self, String *text, int64_t flags) {
    return check_source(text, flags) &&
           replace_document(self, parse_html(htmlCreateMemoryParserCtxt(text->bytes, (int)text->length), (int)flags));
}

bool php_DOMDocument__loadHTMLFile(Object *self, String *path, int64_t flags) {
    return check_source(path, flags) &&
           replace_document(self, parse_html(htmlCreateFileParserCtxt(path->bytes, NULL), (int)flags));
}

// libxml2 leaves a marker on each side of what it includes.
static void discard_markers(xmlNode *root) {
    for (xmlNode *node = root, *next; node; node = next) {
        next = xml_node_after(node, root);
        if (node->type == XML_XINCLUDE_START || node->type == XML_XINCLUDE_END) xml_node_discard(node);
    }
}

Value php_DOMDocument__xinclude(Object *self, int64_t flags) {
    xmlNode *document = dom_this_node(self);
    if (!document || !check_flags(flags)) return VALUE_FALSE;
    int count = xmlXIncludeProcessFlags(document->doc, (int)flags);
    xml_node_note_change(document);
    discard_markers(document);
    if (node_is_modern(document)) modern_convert(document->doc);
    return count ? value_int(count) : VALUE_FALSE;
}
