// rt/ext/dom/save.c: writing XML, HTML and canonical XML.
#include <libxml/HTMLtree.h>
#include <libxml/c14n.h>
#include <libxml/xpathInternals.h>

#include "rt/ext/dom/dom.h"
#include "rt/ext/iconv/converter.h"

// The node to write, which is the document unless another is given. NULL after a diagnostic.
static xmlNode *subject_of(Object *self, Object *chosen) {
    xmlNode *document = dom_this_node(self), *node = chosen ? dom_this_node(chosen) : document;
    if (has_thrown()) return NULL;
    if (node->doc == document->doc) return node;
    dom_fail(document, DOM_ERROR(WRONG_DOCUMENT));
    return NULL;
}

static bool is_formatted(const xmlNode *node) { return document_of(node)->options.formats_output; }

Value php_DOMDocument__saveXML(Object *self, Object *chosen, int64_t flags) {
    xmlNode *node = subject_of(self, chosen);
    if (!node) return VALUE_FALSE;
    SaveOptions options = {is_formatted(node), .omits_declaration = flags & CONSTANT_LIBXML_NOXMLDECL,
                           .avoids_empty_tags = flags & CONSTANT_LIBXML_NOEMPTYTAG};
    return value_string_or_false(xml_node_serialize(node, NULL, options));
}

static bool check_path(const String *path) {
    if (!path->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    return path->length;
}

static Value count_or_false(int64_t count) { return count < 0 ? VALUE_FALSE : value_int(count); }

static Value save(Value text, const String *path) {
    return text.tag == TAG_STRING ? count_or_false(xml_save(text.string, path)) : VALUE_FALSE;
}

Value php_DOMDocument__save(Object *self, String *path, int64_t flags) {
    return check_path(path) ? save(php_DOMDocument__saveXML(self, NULL, flags & CONSTANT_LIBXML_NOEMPTYTAG), path)
                            : VALUE_FALSE;
}

// In the document's encoding, or else with entities for all but ASCII. Left to itself, this libxml2 heeds only an
// encoding that <meta http-equiv> names.
static String *document_to_html(xmlDoc *document, bool is_indented) {
    const xmlChar *own = document->encoding, *encoding = htmlGetMetaEncoding(document);
    if (!encoding) encoding = own;
    if (!encoding || !charset_named((const char *)encoding)) encoding = (const xmlChar *)"HTML";
    Buffer text = {0};
    xmlOutputBuffer *output = xml_output_to_buffer(&text, encoding);
    document->encoding = (const xmlChar *)"UTF-8";  // without one, libxml2 writes references before it encodes
    htmlDocContentDumpFormatOutput(output, document, NULL, is_indented);
    document->encoding = own;
    xmlOutputBufferClose(output);
    return buffer_finish(&text);
}

Value php_DOMDocument__saveHTML(Object *self, Object *chosen) {
    xmlNode *node = subject_of(self, chosen);
    if (!node) return VALUE_FALSE;
    if (!chosen) return value_string(document_to_html(node->doc, is_formatted(node)));
    Buffer text = {0};
    xmlOutputBuffer *output = xml_output_to_buffer(&text, NULL);
    const xmlChar *encoding = node->doc->encoding;
    node->doc->encoding = (const xmlChar *)"UTF-8";  // without one, libxml2 writes references for all but ASCII
    bool is_fragment = node->type == XML_DOCUMENT_FRAG_NODE;
    for (xmlNode *part = is_fragment ? node->children : node; part; part = is_fragment ? part->next : NULL)
        htmlNodeDumpFormatOutput(output, node->doc, part, NULL, is_formatted(node));
    node->doc->encoding = encoding;
    xmlOutputBufferClose(output);
    return value_string(buffer_finish(&text));
}

Value php_DOMDocument__saveHTMLFile(Object *self, String *path) {
    const xmlNode *node = check_path(path) ? dom_this_node(self) : NULL;
    if (!node) return VALUE_FALSE;
    xmlChar *encoding = xmlStrdup(htmlGetMetaEncoding(node->doc));  // saving rewrites the element that holds it
    int count = htmlSaveFileFormat(path->bytes, node->doc, (const char *)encoding, is_formatted(node));
    xmlFree(encoding);
    return count_or_false(count);
}

static Value option_in(const Array *options, const char *name) {
    const Value *found = array_find_c(options, name);
    return found ? value_deref(*found) : VALUE_UNDEFINED;
}

// The nodes that `selection` asks for, or all those in `node`. NULL after throwing.
static xmlXPathObject *select_nodes(xmlNode *node, const Array *selection, uint32_t position) {
    Value query = selection ? option_in(selection, "query") : value_string(LITERAL("(.//. | .//@* | .//namespace::*)"));
    Value namespaces = selection ? option_in(selection, "namespaces") : VALUE_NULL;
    if (!query.tag)
        throw_argument_error(CLASS(ValueError), position, "must have a \"query\" key");
    else if (query.tag != TAG_STRING)
        throw_argument_error(CLASS(TypeError), position, "\"query\" option must be a string, %s given",
                             value_name(query));
    if (has_thrown()) return NULL;
    xmlXPathContext *context = xmlXPathNewContext(node->doc);
    ARRAY_FOR_EACH(entry, namespaces.tag == TAG_ARRAY ? namespaces.array : &empty_array) {
        if (entry.key.string && entry.value.tag == TAG_STRING)
            xmlXPathRegisterNs(context, xml_of(entry.key.string), xml_of(entry.value.string));
    }
    xmlXPathObject *result = xpath_evaluate(context, query.string, node, false);
    xmlXPathFreeContext(context);
    if (result && result->type == XPATH_NODESET) return result;
    xmlXPathFreeObject(result);
    throw_error(CLASS(Error), "XPath query did not return a nodeset");
    return NULL;
}

// Ends with NULL, and borrows the strings.
static xmlChar **prefix_list(const Array *prefixes) {
    xmlChar **list = heap_allocate_zeroed(heap_checked_size(array_count(prefixes) + 1, sizeof *list, 0)), **next = list;
    ARRAY_FOR_EACH(entry, prefixes) {
        if (entry.value.tag == TAG_STRING) *next++ = (xmlChar *)entry.value.string->bytes;
    }
    return list;
}

static Value canonicalize_node(xmlNode *node, bool is_exclusive, bool has_comments, const Array *selection,
                               const Array *prefixes, uint32_t position) {
    xmlXPathObject *selected = selection || !node_is_document(node) ? select_nodes(node, selection, position) : NULL;
    if (has_thrown()) return VALUE_FALSE;
    xmlChar **list = prefixes && is_exclusive ? prefix_list(prefixes) : NULL;
    Buffer text = {0};
    xmlOutputBuffer *output = xml_output_to_buffer(&text, NULL);
    int status =
        xmlC14NDocSaveTo(node->doc, selected ? selected->nodesetval : NULL, is_exclusive, list, has_comments, output);
    xmlOutputBufferClose(output);
    xmlXPathFreeObject(selected);
    heap_free((void *)list);
    if (status >= 0) return value_string(buffer_finish(&text));
    buffer_discard(&text);
    return VALUE_FALSE;
}

static Value canonicalize(Object *self, bool is_exclusive, bool has_comments, const Array *selection,
                          const Array *prefixes, uint32_t position) {
    if (prefixes && !is_exclusive) builtin_notice("Inclusive namespace prefixes only allowed in exclusive mode.");
    xmlNode *node = dom_this_node(self);
    if (node && !node->doc) throw_error(CLASS(Error), "Node must be associated with a document");
    if (has_thrown()) return VALUE_FALSE;
    Anchor *document = xml_document_as_classic(&node);
    Value text = node ? canonicalize_node(node, is_exclusive, has_comments, selection, prefixes, position)
                      : dom_throw_because(DOM_ERROR(HIERARCHY_REQUEST),
                                          "Canonicalization can only happen on nodes attached to a document.");
    anchor_release(document);
    return text;
}

Value php_DOMNode__C14N(Object *self, bool is_exclusive, bool has_comments, Array *selection, Array *prefixes) {
    return canonicalize(self, is_exclusive, has_comments, selection, prefixes, 3);
}

Value php_DOMNode__C14NFile(Object *self, String *path, bool is_exclusive, bool has_comments, Array *selection,
                            Array *prefixes) {
    return save(canonicalize(self, is_exclusive, has_comments, selection, prefixes, 4), path);
}
