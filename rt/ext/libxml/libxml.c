// rt/ext/libxml/libxml.c: what libxml2 reads and writes. All of it goes through streams, and none through its own code
// for files or the network.
#include "rt/ext/libxml/libxml.h"

#include <libxml/catalog.h>
#include <libxml/parserInternals.h>
#include <libxml/uri.h>
#include <libxml/xmlsave.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/core/memory/lifetime.h"
#include "rt/core/memory/outside.h"
#include "rt/ext/libxml/modern.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "standard_stubs.h"

typedef struct Access {
    Value context;
    Callable loader;
    bool refuses_entities;
} Access;

static void finish(void *state) {
    value_release(((Access *)state)->context);
    callable_release(&((Access *)state)->loader);
}

static Access *access_settings(void) {
    static StateKey key = {.size = sizeof(Access), .finish = finish};
    return request_state(&key);
}

Value compute_LIBXML_VERSION(void) { return value_int(LIBXML_VERSION); }
Value compute_LIBXML_DOTTED_VERSION(void) { return value_from_c(LIBXML_DOTTED_VERSION); }
Value compute_LIBXML_LOADED_VERSION(void) { return value_from_c(LIBXML_VERSION_STRING); }

String *string_take_xml(xmlChar *text) {
    String *string = string_from_xml(text);
    xmlFree(text);
    return string;
}

bool xml_argument_fits_int(int64_t number, uint32_t position, const char *complaint) {
    if (number != (int)number) throw_argument_error(CLASS(ValueError), position, "%s", complaint);
    return number == (int)number;
}

// libxml2 escapes the paths that it works out, as the URIs that they are.
static String *path_of(const char *uri, bool is_for_reading) {
    xmlURI *parsed = xmlParseURI(uri);
    bool is_escaped = parsed && (parsed->scheme ? !strncmp(parsed->scheme, "file", strlen("file")) : is_for_reading);
    xmlFreeURI(parsed);
    return is_escaped ? string_take_xml((xmlChar *)xmlURIUnescapeString(uri, 0, NULL)) : string_from_c(uri);
}

// A DTD or a catalog that is missing need not be an error, so libxml2 is left to say so.
static bool may_exist(String *path, Resource *context) {
    const Wrapper *wrapper = wrapper_for(path, 0);
    return !wrapper || !wrapper->stat ||
           wrapper->stat((Target){wrapper, path, context}, CONSTANT_STREAM_URL_STAT_QUIET, &(FileStatus){0});
}

Resource *xml_stream_context(void) {
    Value chosen = access_settings()->context;
    return chosen.tag ? chosen.resource : context_default();
}

static Stream *open_uri(const char *uri, bool is_for_reading) {
    if (strstr(uri, "%00")) {
        builtin_warning("URI must not contain percent-encoded NUL bytes");
        return NULL;
    }
    Resource *context = xml_stream_context();
    String *path = path_of(uri, is_for_reading);
    Stream *stream = !is_for_reading || may_exist(path, context)
                         ? stream_open(path, is_for_reading ? "rb" : "wb", OPEN_REPORTING_ERRORS, context)
                         : NULL;
    string_release(path);
    return stream;
}

xmlChar *xml_working_folder(void) {
    String *folder = disk_getcwd();
    if (!folder) return NULL;
    if (string_end(folder)[-1] != '/') folder = string_append(folder, "/", 1);
    xmlChar *uri = xmlCanonicPath(xml_of(folder));
    string_release(folder);
    return uri;
}

// These are given a count of a stream's resource, which the program may close meanwhile.

int xml_read_stream(void *resource, char *bytes, int size) {
    Stream *stream = stream_of(value_resource(resource));
    return stream ? (int)stream_read(stream, bytes, (size_t)size) : -1;
}

static int write_stream(void *resource, const char *bytes, int size) {
    Stream *stream = stream_of(value_resource(resource));
    return stream ? (int)stream_write(stream, bytes, (size_t)size) : -1;
}

int xml_release_stream(void *resource) {
    value_release(value_resource(resource));
    return 0;
}

static xmlParserInputBuffer *open_input(const char *uri, xmlCharEncoding encoding) {
    Stream *stream = uri && !access_settings()->refuses_entities ? open_uri(uri, true) : NULL;
    return stream ? xmlParserInputBufferCreateIO(xml_read_stream, xml_release_stream, stream->resource, encoding)
                  : NULL;
}

static xmlOutputBuffer *open_output(const char *uri, xmlCharEncodingHandler *encoder, UNUSED int compression) {
    Stream *stream = uri ? open_uri(uri, false) : NULL;
    return stream ? xmlOutputBufferCreateIO(write_stream, xml_release_stream, stream->resource, encoder) : NULL;
}

static xmlCharEncodingHandler *encoder_for(const xmlChar *encoding) {
    return encoding ? xmlFindCharEncodingHandler((const char *)encoding) : NULL;
}

xmlOutputBuffer *xml_output_to_file(const char *uri, const xmlChar *encoding) {
    return open_output(uri, encoder_for(encoding), 0);
}

xmlOutputBuffer *xml_output_to_stream(Resource *stream) {
    return xmlOutputBufferCreateIO(write_stream, xml_release_stream, value_retain(value_resource(stream)).resource,
                                   NULL);
}

static int write_buffer(void *text, const char *bytes, int size) {
    buffer_add(text, bytes, (size_t)size);
    return size;
}

xmlOutputBuffer *xml_output_to_buffer(Buffer *text, const xmlChar *encoding) {
    return xmlOutputBufferCreateIO(write_buffer, NULL, text, encoder_for(encoding));
}

static bool add_document(Buffer *text, xmlDoc *document, SaveOptions options) {
    int flags = XML_SAVE_AS_XML | (options.is_formatted ? XML_SAVE_FORMAT : 0) |
                (options.omits_declaration ? XML_SAVE_NO_DECL : 0);
    xmlSaveCtxt *saver = xmlSaveToIO(write_buffer, NULL, text, (const char *)document->encoding, flags);
    bool is_written = saver && xmlSaveDoc(saver, document) >= 0;
    return xmlSaveClose(saver) >= 0 && is_written;
}

static bool add_node(Buffer *text, xmlNode *node, const xmlChar *encoding, SaveOptions options) {
    xmlOutputBuffer *output = xml_output_to_buffer(text, NULL);
    const xmlChar *declared = node->doc->encoding;
    node->doc->encoding = (const xmlChar *)"UTF-8";  // without one, attributes get references for all but ASCII
    xmlNodeDumpOutput(output, node->doc, node, 0, options.is_formatted, (const char *)encoding);
    node->doc->encoding = declared;
    return xmlOutputBufferClose(output) >= 0;
}

String *xml_node_serialize(xmlNode *node, const xmlChar *encoding, SaveOptions options) {
    if (node->type != XML_NAMESPACE_DECL && node_is_modern(node) && !document_of(node)->has_classic_writer)
        return modern_xml_serialize(node, options);
    Buffer text = {0};
    bool has_escapes = node->type != XML_NAMESPACE_DECL && namespace_uris_escape(node);
    xmlSaveNoEmptyTags = options.avoids_empty_tags;
    bool is_written =
        node_is_document(node) ? add_document(&text, node->doc, options) : add_node(&text, node, encoding, options);
    xmlSaveNoEmptyTags = false;
    if (has_escapes) namespace_uris_unescape(node);
    if (is_written) return buffer_finish(&text);
    buffer_discard(&text);
    return NULL;
}

int64_t xml_save(String *text, const String *uri) {
    Stream *stream = text ? open_uri(uri->bytes, false) : NULL;
    int64_t written = stream ? stream_write_string(stream, text) : -1;
    stream_close(stream);
    string_release(text);
    return written;
}

static PER_PROCESS xmlExternalEntityLoader default_loader;

static Value ask_loader(const char *url, const char *id, const xmlParserCtxt *parser) {
    Array *details = array_new_hashed(4);
    array_set_c(details, "directory", value_from_xml((const xmlChar *)parser->directory));
    array_set_c(details, "intSubName", value_from_xml(parser->intSubName));
    array_set_c(details, "extSubURI", value_from_xml(parser->extSubURI));
    array_set_c(details, "extSubSystem", value_from_xml(parser->extSubSystem));
    Value arguments[] = {value_from_xml((const xmlChar *)id), value_from_xml((const xmlChar *)url),
                         value_array(details)};
    Callable loader = callable_copy(&access_settings()->loader);
    Value answer = callable_call(&loader, LENGTH_OF(arguments), arguments);
    callable_release(&loader);
    for (size_t i = 0; i < LENGTH_OF(arguments); i++) value_release(arguments[i]);
    return answer;
}

// This libxml2 lacks LIBXML_NO_XXE, and forgets a flag that it does not know. These two do no harm, and a parser
// keeps them and hands them on to the parsers of its entities.
enum { WITHOUT_EXTERNAL_ENTITIES = XML_PARSE_NOBASEFIX | XML_PARSE_BIG_LINES };

int xml_parser_flags(int64_t flags) {
    return (int)flags | (flags & CONSTANT_LIBXML_NO_XXE ? WITHOUT_EXTERNAL_ENTITIES : 0);
}

static xmlParserInput *load_entity(const char *url, const char *id, xmlParserCtxt *parser) {
    if (parser && (parser->options & WITHOUT_EXTERNAL_ENTITIES) == WITHOUT_EXTERNAL_ENTITIES)
        return xmlNewStringInputStream(parser, (const xmlChar *)"");
    if (!access_settings()->loader.function) return default_loader(url, id, parser);
    Value answer = ask_loader(url, id, parser);
    if (stream_of(answer))
        return xmlNewIOInputStream(
            parser,
            xmlParserInputBufferCreateIO(xml_read_stream, xml_release_stream, answer.resource, XML_CHAR_ENCODING_NONE),
            XML_CHAR_ENCODING_NONE);
    String *path = answer.tag == TAG_NULL || answer.tag == TAG_RESOURCE ? NULL : value_to_string(answer);
    xmlParserInput *input = path && !has_thrown() ? xmlNewInputFromFile(parser, path->bytes) : NULL;
    errorSAXFunc report =
        parser->sax && parser->sax->error != xmlParserError && parser->sax->error ? parser->sax->error : libxml_report;
    if (!path && id)
        report(parser, "Failed to load external entity \"%s\"\n", id);
    else if (!path)
        report(parser, "Failed to load external entity because the resolver function returned null\n");
    string_release(path);
    value_release(answer);
    return input;
}

// Without its block, libxml2 may loop for ever, or give a part of a document for the whole.
static void *allocate(size_t size) {
    heap_note_outside(size);
    return outside_resize_or_fail(NULL, size);
}

// An error quotes its document, and catalogs were read through the streams of the request that first needed them.
static void forget_request(UNUSED void *state) {
    xmlResetLastError();
    xmlCatalogCleanup();
}

void libxml_prepare(void) {
    static StateKey key = {.size = 1, .reset = forget_request};
    request_state(&key);
    if (default_loader) return;
    xmlMemSetup(free, allocate, outside_resize_or_fail, strdup);
    xmlInitParser();
    default_loader = xmlGetExternalEntityLoader();
    xmlSetExternalEntityLoader(load_entity);
    xmlParserInputBufferCreateFilenameDefault(open_input);
    xmlOutputBufferCreateFilenameDefault(open_output);
    libxml_errors_prepare();
    anchors_prepare();
}

void php_libxml_set_streams_context(Value context) {
    if (context.tag != TAG_RESOURCE)
        throw_argument_error(CLASS(TypeError), 1, "must be of type resource, %s given", value_name(context));
    else if (stream_context_argument(context, 1))
        value_replace(&access_settings()->context, value_retain(value_resource(stream_context_argument(context, 1))));
}

bool php_libxml_disable_entity_loader(bool disables) {
    bool previous = access_settings()->refuses_entities;
    access_settings()->refuses_entities = disables;
    return previous;
}

void php_libxml_set_external_entity_loader(const Callable *loader) {
    Callable previous = access_settings()->loader;
    access_settings()->loader = loader ? callable_copy(loader) : (Callable){0};
    callable_release(&previous);
}

Value php_libxml_get_external_entity_loader(void) {
    return access_settings()->loader.function ? callable_to_value(&access_settings()->loader) : VALUE_NULL;
}
