// rt/ext/dom/xpath.c: DOMXPath and Dom\XPath.
#include <libxml/xpathInternals.h>

#include "rt/ext/dom/callbacks.h"
#include "rt/ext/dom/properties.h"

typedef struct XPath {
    xmlXPathContext *context;
    Anchor *document;
    XPathCallbacks callbacks;
    bool uses_scope;
} XPath;

static void destroy(Object *self) {
    XPath own = *NATIVE(XPath, self);
    *NATIVE(XPath, self) = (XPath){0};
    xmlXPathFreeContext(own.context);
    anchor_release(own.document);
    xpath_callbacks_release(&own.callbacks);
}

static void visit(Object *self, Visitor *visitor) {
    visit_value(visitor, value_array_or_false(NATIVE(XPath, self)->callbacks.functions));
}

#define XPATH_HANDLERS                  \
    {.native_size = NATIVE_SIZE(XPath), \
     .destroy = destroy,                \
     .holds_outside_memory = true,      \
     .visit = visit,                    \
     DOM_PROPERTY_HANDLERS}
const ObjectHandlers handlers_DOMXPath = XPATH_HANDLERS, handlers_Dom_XPath = XPATH_HANDLERS;

static XPathCall call_of(xmlXPathParserContext *parser, int count) {
    XPath *own = parser->context->userData;
    return (XPathCall){&own->callbacks, own->document->node->doc, parser, count};
}

static void call_with_nodes(xmlXPathParserContext *parser, int count) {
    xpath_call_by_first_argument(call_of(parser, count), true);
}
static void call_with_strings(xmlXPathParserContext *parser, int count) {
    xpath_call_by_first_argument(call_of(parser, count), false);
}
static void call_in_namespace(xmlXPathParserContext *parser, int count) {
    xpath_call_in_namespace(call_of(parser, count));
}

void php_DOMXPath____construct(Object *self, Object *document_object, bool uses_scope) {
    xmlNode *document = dom_this_node(document_object);
    XPath *own = NATIVE(XPath, self);
    if (own->context && own->context->node)
        throw_error(CLASS(Error), "Cannot construct a DOMXPath while it is evaluating");
    if (has_thrown()) return;
    destroy(self);
    *own = (XPath){xmlXPathNewContext(document->doc), anchor_of(document), .uses_scope = uses_scope};
    own->context->userData = own;
    xmlXPathRegisterFuncNS(own->context, (const xmlChar *)"function", (const xmlChar *)PHP_XPATH_NAMESPACE,
                           call_with_nodes);
    xmlXPathRegisterFuncNS(own->context, (const xmlChar *)"functionString", (const xmlChar *)PHP_XPATH_NAMESPACE,
                           call_with_strings);
}

static xmlXPathContext *context_of(Object *self) {
    if (!NATIVE(XPath, self)->context) throw_error(CLASS(Error), "Invalid XPath Context");
    return NATIVE(XPath, self)->context;
}

static Value evaluate(Object *self, const String *expression, Object *start, bool uses_scope, bool wants_nodes) {
    xmlXPathContext *context = context_of(self);
    xmlNode *node = !context ? NULL : start ? dom_this_node(start) : xmlDocGetRootElement(context->doc);
    if (node && node->doc != context->doc) throw_error(CLASS(Error), "Node from wrong document");
    if (has_thrown()) return VALUE_NULL;
    xmlXPathObject *result = xpath_evaluate(
        context, expression, node, builtin_argument_count() > 2 ? uses_scope : NATIVE(XPath, self)->uses_scope);
    bool is_modern = node_is_modern((xmlNode *)context->doc);
    if (!result && is_modern && !has_thrown()) throw_error(CLASS(Error), "Could not evaluate XPath expression");
    if (!result) return VALUE_FALSE;
    const xmlNodeSet *nodes = result->type == XPATH_NODESET ? result->nodesetval : NULL;
    Value value = result->type == XPATH_NODESET || wants_nodes
                      ? dom_list_of_values(xpath_nodes_to_array(nodes, NULL), is_modern)
                      : xpath_scalar_of(result);
    xmlXPathFreeObject(result);
    return value;
}

Value php_DOMXPath__query(Object *self, String *expression, Object *start, bool uses_scope) {
    return evaluate(self, expression, start, uses_scope, true);
}
Value php_DOMXPath__evaluate(Object *self, String *expression, Object *start, bool uses_scope) {
    return evaluate(self, expression, start, uses_scope, false);
}
Object *php_Dom_XPath__query(Object *self, String *expression, Object *start, bool uses_scope) {
    return object_or_null(evaluate(self, expression, start, uses_scope, true));
}
bool php_DOMXPath__registerNamespace(Object *self, String *prefix, String *uri) {
    return !xmlXPathRegisterNs(context_of(self), xml_of(prefix), xml_of(uri));
}

void php_DOMXPath__registerPhpFunctions(Object *self, Value allowed) {
    xpath_callbacks_allow(&NATIVE(XPath, self)->callbacks, allowed);
}

void php_DOMXPath__registerPhpFunctionNS(Object *self, String *uri, String *name, const Callable *callable) {
    if (xpath_callbacks_add(&NATIVE(XPath, self)->callbacks, uri, name, callable) && context_of(self))
        xmlXPathRegisterFuncNS(context_of(self), xml_of(name), xml_of(uri), call_in_namespace);
}

// XPath has no escapes. Text with both kinds of quote is joined from the longest runs that lack one.
String *php_DOMXPath__quote(UNUSED Class *called, String *text) {
    Buffer result = {0};
    const char *at = text->bytes, *end = string_end(text);
    bool needs_join = memchr(at, '\'', text->length) && memchr(at, '"', text->length);
    if (needs_join) buffer_add_c(&result, "concat(");
    do {
        const char *single = memchr(at, '\'', (size_t)(end - at)), *twin = memchr(at, '"', (size_t)(end - at));
        char quote = !single ? (needs_join && !twin ? '"' : '\'') : !twin || twin > single ? '"' : '\'';
        const char *stop = quote == '"' ? twin : single;
        buffer_add_byte(&result, quote);
        buffer_add_between(&result, at, stop ? stop : end);
        buffer_add_byte(&result, quote);
        at = stop ? stop : end;
        if (needs_join) buffer_add_byte(&result, at < end ? ',' : ')');
    } while (at < end);
    return buffer_finish(&result);
}

GETTER(document) {
    return NATIVE(XPath, self)->document ? dom_node_value(NATIVE(XPath, self)->document->node)
                                         : dom_throw(DOM_ERROR(INVALID_STATE));
}
GETTER(uses_scope) { return value_bool(NATIVE(XPath, self)->uses_scope); }
SETTER(uses_scope) { NATIVE(XPath, self)->uses_scope = value.tag == TAG_TRUE; }

const Accessor dom_xpath_accessors[] = {
    READABLE("document", document), WRITABLE("registerNodeNamespaces", uses_scope), {0}};
