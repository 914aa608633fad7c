// rt/ext/libxml/libxml.h: libxml2, set up to report errors as PHP does and to reach files only through streams.
#pragma once

#include <libxml/parser.h>
#include <libxml/tree.h>
#include <libxml/xpath.h>

#include "libxml_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"

// Call it before making a parser, a writer or a node.
void libxml_prepare(void);

// What to tell a parser for a program's LIBXML_ flags.
int xml_parser_flags(int64_t flags);

// NULL is allowed.
INLINE const xmlChar *xml_of(const String *string) { return string ? (const xmlChar *)string->bytes : NULL; }
INLINE const xmlChar *xml_unless_empty(const String *string) {
    return string && string->length ? xml_of(string) : NULL;
}
INLINE bool xml_is(const xmlChar *text, const char *wanted) { return xmlStrEqual(text, (const xmlChar *)wanted); }
// Empty for NULL.
INLINE String *string_from_xml(const xmlChar *text) {
    return text ? string_from_c((const char *)text) : string_empty();
}
INLINE Value value_from_xml(const xmlChar *text) { return text ? value_string(string_from_xml(text)) : VALUE_NULL; }
// The same two for text that libxml2 has handed over.
String *string_take_xml(OWNED xmlChar *text);
INLINE Value value_take_xml(OWNED xmlChar *text) { return text ? value_string(string_take_xml(text)) : VALUE_NULL; }

// Callbacks for libxml2, which gives a message in pieces. A parser's also say where it is.
void libxml_report(void *context, const char *format, ...) PRINTF_LIKE(2);
void libxml_report_with_position(xmlParserCtxt *parser);
void libxml_errors_prepare(void);

// Borrowed: the one that libxml_set_streams_context() chose, or the default.
Resource *xml_stream_context(void);
// Callbacks for libxml2 to read a stream with. The context is a count of its Resource, which the second releases.
int xml_read_stream(void *resource, char *bytes, int size);
int xml_release_stream(void *resource);
// What a document in a string refers to files from. The caller frees it; NULL if it is unknown.
xmlChar *xml_working_folder(void);

// Where libxml2 writes to. Closing it leaves the text in the buffer.
xmlOutputBuffer *xml_output_to_buffer(Buffer *text, const xmlChar *encoding);
// NULL after PHP's warning.
xmlOutputBuffer *xml_output_to_file(const char *uri, const xmlChar *encoding);
// Closing it leaves the stream open.
xmlOutputBuffer *xml_output_to_stream(Resource *stream);

typedef struct SaveOptions {
    bool is_formatted, omits_declaration, avoids_empty_tags;
    bool must_be_well_formed, omits_root;  // only for a modern node
} SaveOptions;

// A document or any other node as XML. NULL on failure.
String *xml_node_serialize(xmlNode *node, const xmlChar *encoding, SaveOptions options);
// Takes the text, which may be NULL. Gives the number of bytes, or -1.
int64_t xml_save(OWNED String *text, const String *uri);

// Call the first on what libxml2 has parsed, which may be NULL, and the others around its writing. Escaping is false if
// there is nothing to undo.
void namespace_uris_after_parsing(xmlNode *root);
bool namespace_uris_escape(xmlNode *root);
void namespace_uris_unescape(xmlNode *root);

// At `node`, and perhaps with the prefixes in scope there. NULL on failure.
xmlXPathObject *xpath_evaluate(xmlXPathContext *context, const String *expression, xmlNode *node, bool uses_scope);

// Throws PHP's ValueError and returns false unless the argument fits libxml2's int.
bool xml_argument_fits_int(int64_t number, uint32_t position, const char *complaint);
