// rt/ext/dom/modern/html.h: reading and writing HTML by the standard. Trees, and the text that these take and give, are
// in UTF-8.
#pragma once

#include "rt/ext/dom/modern/modern.h"

// The standard's name for a label, or NULL if tusk lacks that encoding.
const char *html_encoding_named(const char *label);
// By a byte order mark or a <meta> element; UTF-8 if there is neither.
const char *html_encoding_of(const String *source);
String *html_decode(String *source, const char *encoding);
String *html_encode(OWNED String *text, const char *encoding);

// Into an empty document. `flags` are those of createFromString().
void html_parse_document(xmlDoc *document, const String *text, int64_t flags);
// Into `fragment`, as if the text stood in an element with this name and namespace.
void html_parse_fragment(xmlNode *fragment, const String *text, const xmlChar *context, const xmlChar *context_uri);

String *html_serialize(const xmlNode *node, bool omits_root);
