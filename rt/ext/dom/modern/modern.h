// rt/ext/dom/modern/modern.h: the classes in the namespace Dom, where they differ from the classic ones.
//
// What the two families do alike, the stub takes from the classic classes by Alias. rt/ext/libxml/modern.h describes
// the trees. A program cannot construct a modern node, and a doctype is the only one that may lack a document.
#pragma once

#include "rt/ext/dom/properties.h"

#define HTML_SPACES " \t\n\f\r"

INLINE bool node_is_in_html_document(const xmlNode *node) {
    return node->doc && node->doc->type == XML_HTML_DOCUMENT_NODE;
}
// Whether its name, and those of its attributes, are looked up in lower case.
INLINE bool element_is_caseless(const xmlNode *node) { return node_is_in_html_document(node) && element_is_html(node); }
// By the qualified name, for `element` itself or for one of its attributes.
bool node_is_called(const xmlNode *node, const xmlNode *element, const String *name);

// The standard's "validate and extract". False after throwing; otherwise *local points into `qualified_name`.
bool dom_name_extract(xmlDoc *document, const String *uri, const String *qualified_name, xmlNs **namespace,
                      const xmlChar **local);
// False after throwing.
bool dom_name_check(const String *name);
// Changes the attribute, or adds it.
void dom_attribute_set(xmlNode *element, xmlNs *namespace, const xmlChar *local, const String *value);

// The standard's "pre-insert". False after throwing.
bool dom_insert_checked(xmlNode *parent, xmlNode *node, xmlNode *next);
// Where insertAdjacentElement() and its kin insert. The parent is NULL if the element has none.
typedef struct Adjacent {
    xmlNode *parent, *next;
} Adjacent;
Adjacent dom_adjacent_to(xmlNode *element, const Object *position);

// `children`, `classList` and `implementation` always give the same object, which the property's slot keeps.
Value *dom_companion_slot(Object *self, String *name);
void dom_forget_companions(Object *copy);

// An empty one, which the caller releases.
Anchor *dom_document_new(bool is_html, const char *encoding);
// Releases the anchor.
Object *dom_document_object(OWNED Anchor *document);
Value dom_document_url(const xmlDoc *document);

// The distinct words of a text, as keys.
Array *dom_tokens_of(const String *text);
bool dom_tokens_include(const String *text, const String *token, bool is_caseless);
bool element_has_class(const xmlNode *element, const String *name);
Value dom_token_list_of(Object *element);
// False after throwing.
bool dom_offset_to_index(const Object *self, Value key, int64_t *index);
