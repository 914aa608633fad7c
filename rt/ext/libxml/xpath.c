// rt/ext/libxml/xpath.c: evaluating an expression in a context that a callback may use again meanwhile.
#include "rt/ext/libxml/modern.h"

xmlXPathObject *xpath_evaluate(xmlXPathContext *context, const String *expression, xmlNode *node, bool uses_scope) {
    xmlXPathContext outer = *context;
    xmlNs **namespaces = uses_scope && node ? namespaces_in_scope(node) : NULL;
    context->node = node;
    context->namespaces = namespaces;
    for (context->nsNr = 0; namespaces && namespaces[context->nsNr];) context->nsNr++;
    xmlXPathObject *result = xmlXPathEval(xml_of(expression), context);
    context->node = outer.node;
    context->namespaces = outer.namespaces;
    context->nsNr = outer.nsNr;
    xmlFree((void *)namespaces);
    return result;
}
