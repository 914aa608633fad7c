// rt/ext/libxml/modern_save.c: writing a modern tree as XML, with whatever declarations its names need.
#include <libxml/chvalid.h>

#include "rt/ext/libxml/modern.h"
#include "rt/ext/standard/utf8.h"

// `bindings` is the namespace prefix map of the standard, as a stack: each prefix, then its URI.
typedef struct Serializer {
    Buffer text;
    SaveOptions options;
    Array *bindings;
    uint32_t first_local;  // where those of the element whose tag is being written start
    unsigned invented_count;
    bool is_malformed;
} Serializer;

static const xmlChar *binding_at(const Serializer *serializer, uint32_t index) {
    return xml_of(array_find_int(serializer->bindings, index)->string);
}

static const xmlChar *bind(Serializer *serializer, OWNED String *prefix, const xmlChar *uri) {
    array_append(serializer->bindings, value_string(prefix));
    array_append(serializer->bindings, value_string(string_from_xml(uri)));
    return xml_of(prefix);
}

// Among the bindings from `first` on. NULL if there is none.
static const xmlChar *uri_bound_to(const Serializer *serializer, const xmlChar *prefix, uint32_t first) {
    for (uint32_t end = array_count(serializer->bindings); end > first; end -= 2)
        if (xmlStrEqual(binding_at(serializer, end - 2), prefix)) return binding_at(serializer, end - 1);
    return NULL;
}

// The preferred one if that will do. NULL if there is none.
static const xmlChar *prefix_bound_to(const Serializer *serializer, const xmlChar *uri, const xmlChar *preferred) {
    if (!uri) return NULL;
    if (preferred && xmlStrEqual(uri_bound_to(serializer, preferred, 0), uri)) return preferred;
    for (uint32_t end = array_count(serializer->bindings); end; end -= 2) {
        const xmlChar *prefix = binding_at(serializer, end - 2);
        if (xmlStrEqual(binding_at(serializer, end - 1), uri) && xmlStrEqual(uri_bound_to(serializer, prefix, 0), uri))
            return prefix;
    }
    return NULL;
}

// Invents a prefix if the preferred one is NULL or is taken on this element.
static const xmlChar *bind_anew(Serializer *serializer, const xmlChar *uri, const xmlChar *preferred) {
    if (preferred && !uri_bound_to(serializer, preferred, serializer->first_local))
        return bind(serializer, string_from_xml(preferred), uri);
    for (;;) {
        String *prefix = string_format("ns%u", ++serializer->invented_count);
        if (!uri_bound_to(serializer, xml_of(prefix), serializer->first_local)) return bind(serializer, prefix, uri);
        string_release(prefix);
    }
}

static void add(Serializer *serializer, const void *text) {
    if (text) buffer_add_c(&serializer->text, text);
}

static void check_characters(Serializer *serializer, const xmlChar *text) {
    if (!serializer->options.must_be_well_formed || !text) return;
    for (const char *cursor = (const char *)text, *end = cursor + strlen(cursor); cursor < end;) {
        uint32_t point = utf8_read(&cursor, end);
        if (!xmlIsCharQ(point)) serializer->is_malformed = true;
    }
}

static void add_escaped(Serializer *serializer, const xmlChar *text, bool is_attribute) {
    static const char *const references[] = {['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",  ['"'] = "&quot;",
                                             ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;"};
    check_characters(serializer, text);
    while (text && *text) {
        size_t length = strcspn((const char *)text, is_attribute ? "&<>\"\t\n\r" : "&<>");
        buffer_add(&serializer->text, (const char *)text, length);
        text += length;
        if (*text) add(serializer, references[*text++]);
    }
}

static void add_name(Serializer *serializer, const xmlChar *prefix, const xmlChar *local) {
    if (serializer->options.must_be_well_formed && xmlValidateNCName(local, 0)) serializer->is_malformed = true;
    if (prefix) buffer_add_format(&serializer->text, "%s:", prefix);
    add(serializer, local);
}

static void add_declaration(Serializer *serializer, const xmlChar *prefix, const xmlChar *uri) {
    buffer_add_format(&serializer->text, " xmlns%s%s=\"", prefix ? ":" : "", prefix ? (const char *)prefix : "");
    add_escaped(serializer, uri, true);
    add(serializer, "\"");
}

static void add_attribute(Serializer *serializer, const xmlChar *prefix, const xmlAttr *attribute) {
    add_name(serializer, prefix, attribute->name);
    add(serializer, "=\"");
    for (const xmlNode *part = attribute->children; part; part = part->next) {
        if (part->type == XML_ENTITY_REF_NODE)
            buffer_add_format(&serializer->text, "&%s;", part->name);
        else
            add_escaped(serializer, part->content, true);
    }
    add(serializer, "\"");
}

static void add_attributes(Serializer *serializer, const xmlNode *element, bool omits_default) {
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const xmlChar *uri = node_uri((const xmlNode *)attribute), *prefix = node_prefix((const xmlNode *)attribute);
        if (attribute_is_declaration(attribute)) {
            if (attribute_is(attribute, (const char *)XML_XML_NAMESPACE) || (!prefix && omits_default)) continue;
            serializer->is_malformed |=
                attribute_is(attribute, XMLNS_NAMESPACE) || (prefix && attribute_is(attribute, ""));
        } else if (uri && prefix_bound_to(serializer, uri, prefix)) {
            prefix = prefix_bound_to(serializer, uri, prefix);
        } else if (uri) {
            add_declaration(serializer, prefix = bind_anew(serializer, uri, prefix), uri);
        } else if (xml_is(attribute->name, "xmlns")) {
            if (omits_default) continue;
            serializer->is_malformed = true;
        }
        add(serializer, " ");
        add_attribute(serializer, prefix, attribute);
    }
}

// Binds the prefixes that the element declares. Gives the default namespace that it declares, or NULL.
static String *record_declarations(Serializer *serializer, const xmlNode *element) {
    String *declared = NULL;
    serializer->first_local = array_count(serializer->bindings);
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        if (!attribute_is_declaration(attribute)) continue;
        String *uri = attribute_value(attribute);
        if (declared_prefix(attribute))
            bind(serializer, string_from_xml(attribute->name), xml_of(uri));
        else if (!declared)
            declared = string_retain(uri);
        string_release(uri);
    }
    return declared;
}

// Without its last bracket. Gives the prefix that it used, and sets *inherited to the children's default namespace.
static const xmlChar *add_start_tag(Serializer *serializer, const xmlNode *element, const String *declared,
                                    const xmlChar **inherited) {
    const xmlChar *uri = node_uri(element), *own = node_prefix(element);
    bool is_inherited = xmlStrEqual(*inherited, uri), agrees = declared && xmlStrEqual(xml_unless_empty(declared), uri);
    const xmlChar *prefix = is_inherited ? NULL : xml_is(own, "xmlns") ? own : prefix_bound_to(serializer, uri, own);
    if (!own && agrees) prefix = NULL;
    bool is_unbound = !is_inherited && !prefix;
    if (is_unbound && own) prefix = bind_anew(serializer, uri, own);
    serializer->is_malformed |= xml_is(prefix, "xmlns");
    add(serializer, "<");
    add_name(serializer, prefix, element->name);
    bool declares_default = is_unbound && !own && !agrees;
    if (declares_default || (is_unbound && own)) add_declaration(serializer, prefix, uri);
    add_attributes(serializer, element, declares_default || (!prefix && declared && !agrees));
    if (!prefix || declared) *inherited = prefix ? xml_unless_empty(declared) : uri;
    return prefix;
}

static void add_node(Serializer *serializer, xmlNode *node, const xmlChar *inherited, int indent);

static void add_line_break(Serializer *serializer, int indent) {
    add(serializer, "\n");
    buffer_add_repeated(&serializer->text, ' ', 2 * (size_t)indent);
}

static bool has_text_child(const xmlNode *parent) {
    for (const xmlNode *child = parent->children; child; child = child->next)
        if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE || child->type == XML_ENTITY_REF_NODE)
            return true;
    return false;
}

// A negative indent stands for no formatting.
static void add_content(Serializer *serializer, const xmlNode *element, const xmlChar *inherited, int indent) {
    stack_check();
    const xmlNode *parent = template_content(element) ? template_content(element) : element;
    bool is_formatted = indent >= 0 && parent->children && !has_text_child(parent);
    for (xmlNode *child = parent->children; child; child = child->next) {
        if (is_formatted) add_line_break(serializer, indent + 1);
        add_node(serializer, child, inherited, is_formatted ? indent + 1 : -1);
    }
    if (is_formatted) add_line_break(serializer, indent);
}

static void add_element(Serializer *serializer, const xmlNode *element, const xmlChar *inherited, int indent) {
    uint32_t outer_count = array_count(serializer->bindings);
    String *declared = record_declarations(serializer, element);
    const xmlChar *prefix = add_start_tag(serializer, element, declared, &inherited);
    if (element->children || serializer->options.avoids_empty_tags ||
        (element_is_html(element) && !element_is_void(element))) {
        add(serializer, ">");
        add_content(serializer, element, inherited, indent);
        add(serializer, "</");
        add_name(serializer, prefix, element->name);
        add(serializer, ">");
    } else {
        add(serializer, element_is_html(element) ? " />" : "/>");
    }
    string_release(declared);
    while (array_count(serializer->bindings) > outer_count) value_release(array_pop(serializer->bindings));
}

static void add_doctype(Serializer *serializer, xmlNode *node) {
    xmlOutputBuffer *output = xml_output_to_buffer(&serializer->text, NULL);
    xmlNodeDumpOutput(output, NULL, node, 0, 0, NULL);
    xmlOutputBufferClose(output);
    add(serializer, "\n");
}

// Text that cannot be escaped, and so must not hold `forbidden`.
static void add_raw(Serializer *serializer, const xmlChar *text, const char *forbidden, const char *ending) {
    check_characters(serializer, text);
    if (text && strstr((const char *)text, forbidden)) serializer->is_malformed = true;
    add(serializer, text);
    add(serializer, ending);
}

static void add_node(Serializer *serializer, xmlNode *node, const xmlChar *inherited, int indent) {
    switch (node->type) {
    case XML_ELEMENT_NODE: add_element(serializer, node, inherited, indent); break;
    case XML_ATTRIBUTE_NODE: add_attribute(serializer, node_prefix(node), (xmlAttr *)node); break;
    case XML_TEXT_NODE: add_escaped(serializer, node->content, false); break;
    case XML_ENTITY_REF_NODE: buffer_add_format(&serializer->text, "&%s;", node->name); break;
    case XML_CDATA_SECTION_NODE:
        add(serializer, "<![CDATA[");
        add_raw(serializer, node->content, "]]>", "]]>");
        break;
    case XML_COMMENT_NODE:
        add(serializer, "<!--");
        serializer->is_malformed |= xmlStrlen(node->content) && node->content[xmlStrlen(node->content) - 1] == '-';
        add_raw(serializer, node->content, "--", "-->");
        break;
    case XML_PI_NODE:
        buffer_add_format(&serializer->text, "<?%s ", node->name);
        serializer->is_malformed |= xmlStrchr(node->name, ':') || !xmlStrcasecmp(node->name, (const xmlChar *)"xml");
        add_raw(serializer, node->content, "?>", "?>");
        break;
    case XML_DOCUMENT_NODE:
    case XML_HTML_DOCUMENT_NODE:
    case XML_DOCUMENT_FRAG_NODE:
        for (xmlNode *child = node->children; child; child = child->next) add_node(serializer, child, NULL, indent);
        break;
    default: add_doctype(serializer, node);
    }
}

static void add_prolog(Serializer *serializer, const xmlDoc *document) {
    buffer_add_format(&serializer->text, "<?xml version=\"%s\" encoding=\"%s\"%s?>\n",
                      document->version ? (const char *)document->version : "1.0", document->encoding,
                      document->standalone > 0 ? " standalone=\"yes\"" : "");
}

static String *encoded(OWNED String *text, const xmlChar *encoding) {
    if (!xmlStrcasecmp(encoding, (const xmlChar *)"UTF-8")) return text;
    Buffer result = {0};
    xmlOutputBuffer *output = xml_output_to_buffer(&result, encoding);
    bool is_written = text->length <= INT32_MAX && xmlOutputBufferWrite(output, (int)text->length, text->bytes) >= 0;
    string_release(text);
    if (xmlOutputBufferClose(output) >= 0 && is_written) return buffer_finish(&result);
    buffer_discard(&result);
    return NULL;
}

String *modern_xml_serialize(xmlNode *node, SaveOptions options) {
    Serializer serializer = {.options = options, .bindings = array_new(2)};
    bind(&serializer, string_from_c("xml"), XML_XML_NAMESPACE);
    if (node_is_document(node) && !options.omits_declaration) add_prolog(&serializer, node->doc);
    if (options.omits_root)
        add_content(&serializer, node, NULL, -1);
    else
        add_node(&serializer, node, NULL, options.is_formatted ? 0 : -1);
    array_release(serializer.bindings);
    if (!options.must_be_well_formed) return encoded(buffer_finish(&serializer.text), node->doc->encoding);
    if (!serializer.is_malformed) return buffer_finish(&serializer.text);
    buffer_discard(&serializer.text);
    return NULL;
}
