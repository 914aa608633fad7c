// rt/ext/dom/callbacks.h: the PHP functions that a program lets XPath expressions call, in DOMXPath and in XSLT.
#pragma once

#include "rt/ext/dom/dom.h"

#define PHP_XPATH_NAMESPACE "http://php.net/xpath"

// Zero allows nothing. Report `functions` in a `visit` handler.
typedef struct XPathCallbacks {
    Array *functions;  // owned: callables, by name or by "{namespace}name"; NULL until some are allowed
    Array *returned;   // owned: the nodes that they gave, which must outlive the evaluation
    bool is_enabled, allows_any_function;  // for php:function()
} XPathCallbacks;

// `home` is the anchored document that nodes of any other are copied to, since libxslt frees those by itself.
typedef struct XPathCall {
    XPathCallbacks *callbacks;
    xmlDoc *home;
    xmlXPathParserContext *parser;
    int argument_count;
} XPathCall;

void xpath_callbacks_release(XPathCallbacks *callbacks);
// As registerPhpFunctions() and registerPhpFunctionNS(). The second is false after throwing.
void xpath_callbacks_allow(XPathCallbacks *callbacks, Value allowed);
bool xpath_callbacks_add(XPathCallbacks *callbacks, String *uri, String *name, const Callable *callable);

// For php:function() and php:functionString(), and for a function in a namespace of the program's.
void xpath_call_by_first_argument(XPathCall call, bool passes_nodes);
void xpath_call_in_namespace(XPathCall call);

// `nodes` may be NULL.
Array *xpath_nodes_to_array(const xmlNodeSet *nodes, xmlDoc *home);
Value xpath_scalar_of(xmlXPathObject *object);
