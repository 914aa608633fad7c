// rt/ext/dom/modern/html_save.c: the standard's algorithm for writing HTML.
#include "rt/ext/dom/modern/html.h"

static void add(Buffer *text, const void *part) {
    if (part) buffer_add_c(text, part);
}

static void add_escaped(Buffer *text, const xmlChar *content, bool is_attribute) {
    static const char *const references[] = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    static const char no_break_space[] = "\xC2\xA0";
    for (const char *at = (const char *)content; at && *at;) {
        size_t length = strcspn(at, is_attribute ? "&\"\xC2" : "&<>\xC2");
        buffer_add(text, at, length);
        at += length;
        if (!strncmp(at, no_break_space, strlen(no_break_space))) {
            add(text, "&nbsp;");
            at += strlen(no_break_space);
        } else if (*at == *no_break_space) {
            buffer_add_byte(text, *at++);
        } else if (*at) {
            add(text, references[(unsigned char)*at++]);
        }
    }
}

static void add_name(Buffer *text, const xmlNode *node) {
    const xmlChar *uri = node_uri(node);
    const char *prefix = (const char *)node_prefix(node);
    if (node->type == XML_ATTRIBUTE_NODE)
        prefix = xmlStrEqual(uri, XML_XML_NAMESPACE) ? "xml" : xml_is(uri, XLINK_NAMESPACE) ? "xlink" : prefix;
    else if (prefix && (xml_is(uri, HTML_NAMESPACE) || xml_is(uri, SVG_NAMESPACE) || xml_is(uri, MATHML_NAMESPACE)))
        prefix = NULL;
    if (prefix) buffer_add_format(text, "%s:", prefix);
    add(text, node->name);
}

static void add_node(Buffer *text, const xmlNode *node);

static void add_content(Buffer *text, const xmlNode *node) {
    stack_check();
    if (element_is_void(node)) return;
    for (const xmlNode *child = (template_content(node) ? template_content(node) : node)->children; child;
         child = child->next)
        add_node(text, child);
}

static void add_element(Buffer *text, const xmlNode *element) {
    add(text, "<");
    add_name(text, element);
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        String *value = attribute_value(attribute);
        add(text, " ");
        add_name(text, (const xmlNode *)attribute);
        add(text, "=\"");
        add_escaped(text, xml_of(value), true);
        add(text, "\"");
        string_release(value);
    }
    add(text, ">");
    if (element_is_void(element)) return;
    add_content(text, element);
    add(text, "</");
    add_name(text, element);
    add(text, ">");
}

static void add_node(Buffer *text, const xmlNode *node) {
    switch (node->type) {
    case XML_ELEMENT_NODE: add_element(text, node); break;
    case XML_TEXT_NODE:
    case XML_CDATA_SECTION_NODE:
        if (element_is(node->parent, "style script xmp iframe noembed noframes plaintext"))
            add(text, node->content);
        else
            add_escaped(text, node->content, false);
        break;
    case XML_COMMENT_NODE:
        buffer_add_format(text, "<!--%s-->", node->content ? (const char *)node->content : "");
        break;
    case XML_PI_NODE:
        buffer_add_format(text, "<?%s %s>", node->name, node->content ? (const char *)node->content : "");
        break;
    case XML_ENTITY_REF_NODE: buffer_add_format(text, "&%s;", node->name); break;
    case XML_DTD_NODE: buffer_add_format(text, "<!DOCTYPE %s>", node->name); break;
    default:
        if (node_is_document(node) || node->type == XML_DOCUMENT_FRAG_NODE) add_content(text, node);
    }
}

String *html_serialize(const xmlNode *node, bool omits_root) {
    Buffer text = {0};
    (omits_root ? add_content : add_node)(&text, node);
    return buffer_finish(&text);
}

String *php_Dom_HTMLDocument__saveHtml(Object *self, Object *chosen) {
    const xmlNode *document = dom_this_node(self), *node = chosen ? dom_this_node(chosen) : document;
    if (!has_thrown() && node->doc != document->doc) dom_throw(DOM_ERROR(WRONG_DOCUMENT));
    return has_thrown() ? NULL : html_encode(html_serialize(node, false), (const char *)document->doc->encoding);
}

Value php_Dom_HTMLDocument__saveHtmlFile(Object *self, String *path) {
    if (!path->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    int64_t count = has_thrown() ? -1 : xml_save(php_Dom_HTMLDocument__saveHtml(self, NULL), path);
    return count < 0 ? VALUE_FALSE : value_int(count);
}
