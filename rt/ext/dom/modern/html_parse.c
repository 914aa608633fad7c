// rt/ext/dom/modern/html_parse.c: from Gumbo's tree to libxml2's.
#include <gumbo.h>
#include <stdlib.h>

#include "rt/ext/dom/modern/html.h"

// Gumbo would free its tree by recursion, as deep as the text is nested. So its blocks are kept in a ring instead.
typedef struct Block {
    struct Block *previous, *next;
} Block;

static void *allocate(void *ring, size_t size) {
    Block *head = ring, *block = malloc(sizeof *block + size);
    if (!block) fatal_error("Out of memory while parsing HTML");
    *block = (Block){head, head->next};
    head->next = block->next->previous = block;
    return block + 1;
}

static void deallocate(UNUSED void *ring, void *memory) {
    if (!memory) return;
    Block *block = (Block *)memory - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    free(block);
}

typedef struct Builder {
    xmlDoc *document;
    xmlNs *namespaces[GUMBO_NAMESPACE_MATHML + 1];
    bool omits_implied;
    Block ring;
} Builder;

static const char *const element_namespaces[] = {[GUMBO_NAMESPACE_HTML] = HTML_NAMESPACE,
                                                 [GUMBO_NAMESPACE_SVG] = SVG_NAMESPACE,
                                                 [GUMBO_NAMESPACE_MATHML] = MATHML_NAMESPACE};

static const GumboOutput *parse(Builder *builder, const String *text, GumboTag context, GumboNamespaceEnum namespace) {
    builder->ring = (Block){&builder->ring, &builder->ring};
    GumboOptions options = {allocate,
                            deallocate,
                            &builder->ring,
                            .tab_stop = 1,
                            .fragment_context = context,
                            .fragment_namespace = namespace};
    return gumbo_parse_with_options(&options, text->bytes, text->length);
}

static void finish(Builder *builder) {
    for (Block *block = builder->ring.next, *next; block != &builder->ring; block = next) {
        next = block->next;
        free(block);
    }
}

static xmlNs *attribute_namespace(xmlDoc *document, const GumboAttribute *attribute) {
    switch (attribute->attr_namespace) {
    case GUMBO_ATTR_NAMESPACE_XLINK:
        return namespace_interned(document, (const xmlChar *)XLINK_NAMESPACE, (const xmlChar *)"xlink");
    case GUMBO_ATTR_NAMESPACE_XML: return namespace_interned(document, XML_XML_NAMESPACE, (const xmlChar *)"xml");
    case GUMBO_ATTR_NAMESPACE_XMLNS:
        return namespace_interned(document, (const xmlChar *)XMLNS_NAMESPACE,
                                  strcmp(attribute->name, "xmlns") != 0 ? (const xmlChar *)"xmlns" : NULL);
    default: return NULL;
    }
}

static String *name_of(const GumboElement *element) {
    GumboStringPiece written = element->original_tag;
    if (written.length) gumbo_tag_from_original_text(&written);
    const char *svg_name =
        element->tag_namespace == GUMBO_NAMESPACE_SVG && written.length ? gumbo_normalize_svg_tagname(&written) : NULL;
    if (svg_name || element->tag != GUMBO_TAG_UNKNOWN)
        return string_from_c(svg_name ? svg_name : gumbo_normalized_tagname(element->tag));
    Buffer name = {0};
    for (size_t i = 0; i < written.length; i++) buffer_add_byte(&name, ascii_lower(written.data[i]));
    return buffer_finish(&name);
}

static xmlNode *element_from(const Builder *builder, const GumboElement *source) {
    String *name = name_of(source);
    xmlNode *element = xmlNewDocNode(builder->document, builder->namespaces[source->tag_namespace], xml_of(name), NULL);
    string_release(name);
    for (unsigned i = 0; i < source->attributes.length; i++) {
        const GumboAttribute *own = source->attributes.data[i];
        xmlAttr *attribute = attribute_new(builder->document, element, attribute_namespace(builder->document, own),
                                           (const xmlChar *)own->name, (const xmlChar *)own->value);
        if (!attribute->ns && !strcmp(own->name, "id")) xml_attribute_mark_as_id(attribute);
    }
    return element;
}

static bool is_element(const GumboNode *node) {
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

static bool is_omitted(const Builder *builder, const GumboNode *node) {
    if (!builder->omits_implied || !is_element(node) || !(node->parse_flags & GUMBO_INSERTION_IMPLIED)) return false;
    GumboTag tag = node->v.element.tag;
    return tag == GUMBO_TAG_HTML || tag == GUMBO_TAG_HEAD || tag == GUMBO_TAG_BODY;
}

static void add_text(xmlNode *parent, const char *text) {
    if (parent->last && parent->last->type == XML_TEXT_NODE)
        xmlNodeAddContent(parent->last, (const xmlChar *)text);
    else
        xml_node_link(parent, xmlNewDocText(parent->doc, (const xmlChar *)text), NULL);
}

// Gives where the node's children go.
static xmlNode *enter(const Builder *builder, xmlNode *parent, const GumboNode *node) {
    if (is_omitted(builder, node)) return parent;
    if (is_element(node))
        xml_node_link(parent, element_from(builder, &node->v.element), NULL);
    else if (node->type == GUMBO_NODE_COMMENT)
        xml_node_link(parent, xmlNewDocComment(parent->doc, (const xmlChar *)node->v.text.text), NULL);
    else
        add_text(parent, node->v.text.text);
    return is_element(node) ? element_container(parent->last) : parent;
}

static xmlNode *leave(const Builder *builder, xmlNode *container, const GumboNode *node) {
    if (!is_element(node) || is_omitted(builder, node)) return container;
    return container->type == XML_DOCUMENT_FRAG_NODE ? container->parent->parent : container->parent;
}

// NULL past the last.
static const GumboNode *child_at(const GumboNode *node, size_t index) {
    return is_element(node) && index < node->v.element.children.length ? node->v.element.children.data[index] : NULL;
}

static void add_tree(const Builder *builder, xmlNode *container, const GumboNode *root) {
    for (const GumboNode *node = root, *next; node; node = next) {
        container = enter(builder, container, node);
        for (next = child_at(node, 0); !next && node != root; node = node->parent) {
            container = leave(builder, container, node);
            next = child_at(node->parent, node->index_within_parent + 1);
        }
    }
}

static const xmlChar *unless_empty(const char *text) { return *text ? (const xmlChar *)text : NULL; }

void html_parse_document(xmlDoc *document, const String *text, int64_t flags) {
    Builder builder = {document, .omits_implied = flags & CONSTANT_LIBXML_HTML_NOIMPLIED};
    for (size_t i = 0; i < LENGTH_OF(element_namespaces) && !(flags & CONSTANT_Dom_HTML_NO_DEFAULT_NS); i++)
        builder.namespaces[i] = namespace_interned(document, (const xmlChar *)element_namespaces[i], NULL);
    const GumboDocument *source = &parse(&builder, text, GUMBO_TAG_LAST, GUMBO_NAMESPACE_HTML)->document->v.document;
    document_of((xmlNode *)document)->options.is_quirky = source->doc_type_quirks_mode == GUMBO_DOCTYPE_QUIRKS;
    if (source->has_doctype)  // before any comment, as in PHP
        xmlCreateIntSubset(document, (const xmlChar *)source->name, unless_empty(source->public_identifier),
                           unless_empty(source->system_identifier));
    for (unsigned i = 0; i < source->children.length; i++)
        add_tree(&builder, (xmlNode *)document, source->children.data[i]);
    finish(&builder);
}

void html_parse_fragment(xmlNode *fragment, const String *text, const xmlChar *context, const xmlChar *context_uri) {
    Builder builder = {.document = fragment->doc};
    GumboNamespaceEnum namespace = GUMBO_NAMESPACE_HTML;
    for (size_t i = 0; i < LENGTH_OF(element_namespaces); i++) {
        builder.namespaces[i] = namespace_interned(fragment->doc, (const xmlChar *)element_namespaces[i], NULL);
        if (xml_is(context_uri, element_namespaces[i])) namespace = (GumboNamespaceEnum)i;
    }
    const GumboNode *root = parse(&builder, text, gumbo_tag_enum((const char *)context), namespace)->root;
    for (size_t i = 0; child_at(root, i); i++) add_tree(&builder, fragment, child_at(root, i));
    finish(&builder);
}
