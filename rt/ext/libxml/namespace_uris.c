// rt/ext/libxml/namespace_uris.c: before 2.13, libxml2 writes the URI of a namespace without escaping it, and to make
// up for that reads an ampersand in one as "&#38;". Here a tree holds the URI itself, but for the time of writing.
#include "rt/ext/libxml/anchor.h"
#include "rt/ext/libxml/libxml.h"

static const char *const escapes[][2] = {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
static const char *const parsed_ampersand[][2] = {{"&", "&#38;"}};

// Of each pair, replaces the text in column `from` by the other.
static void rewrite_uri(xmlNs *namespace, const char *const (*pairs)[2], size_t count, int from) {
    Buffer uri = {0};
    for (const char *at = (const char *)namespace->href; *at;) {
        size_t i = 0;
        while (i < count && strncmp(at, pairs[i][from], strlen(pairs[i][from])) != 0) i++;
        if (i < count)
            buffer_add_c(&uri, pairs[i][!from]);
        else
            buffer_add_byte(&uri, *at);
        at += i < count ? strlen(pairs[i][from]) : 1;
    }
    xmlFree((xmlChar *)namespace->href);
    namespace->href = xmlStrndup((const xmlChar *)buffer_bytes(&uri), (int)uri.length);
    buffer_discard(&uri);
}

// False if there was nothing to rewrite.
static bool rewrite_uris(xmlNode *root, const char *const (*pairs)[2], size_t count, int from) {
    bool has_any = false;
    for (xmlNode *node = root; node; node = xml_node_after(node, root)) {
        for (xmlNs *namespace = node->type == XML_ELEMENT_NODE ? node->nsDef : NULL; namespace;
             namespace = namespace->next) {
            if (!namespace->href || !strpbrk((const char *)namespace->href, "&<>\"")) continue;
            rewrite_uri(namespace, pairs, count, from);
            has_any = true;
        }
    }
    return has_any;
}

void namespace_uris_after_parsing(xmlNode *root) { rewrite_uris(root, parsed_ampersand, 1, 1); }
bool namespace_uris_escape(xmlNode *root) { return rewrite_uris(root, escapes, LENGTH_OF(escapes), 0); }
void namespace_uris_unescape(xmlNode *root) { rewrite_uris(root, escapes, LENGTH_OF(escapes), 1); }
