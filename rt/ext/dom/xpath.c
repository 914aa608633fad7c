// rt/ext/dom/xpath.c: DOMXPath, and the PHP functions that a program lets its expressions call.
#include <libxml/xpathInternals.h>

#include "rt/ext/dom/properties.h"

#define PHP_NAMESPACE "http://php.net/xpath"

typedef struct XPath {
    xmlXPathContext *context;
    Anchor *document;
    bool uses_scope, allows_any_function;
    Array *functions;  // callables, by name or by "{namespace}name"; NULL until some are allowed
    Array *returned;   // the nodes that they gave, which must outlive the evaluation
} XPath;

static void destroy(Object *self) {
    XPath own = *NATIVE(XPath, self);
    *NATIVE(XPath, self) = (XPath){0};
    xmlXPathFreeContext(own.context);
    anchor_release(own.document);
    array_release(own.functions);
    array_release(own.returned);
}

static void visit(Object *self, Visitor *visitor) {
    visit_value(visitor, value_array_or_false(NATIVE(XPath, self)->functions));
}

const ObjectHandlers handlers_DOMXPath = {.native_size = NATIVE_SIZE(XPath),
                                          .destroy = destroy,
                                          .holds_outside_memory = true,
                                          .visit = visit,
                                          DOM_PROPERTY_HANDLERS};

static Array *nodes_to_array(const xmlNodeSet *nodes) {
    Array *values = array_new((size_t)xmlXPathNodeSetGetLength(nodes));
    for (int i = 0; i < xmlXPathNodeSetGetLength(nodes); i++) {
        const xmlNs *namespace = (const xmlNs *)nodes->nodeTab[i];  // XPath's copy of one links to its element
        array_append(values, namespace->type == XML_NAMESPACE_DECL
                                 ? namespace_value((xmlNode *)namespace->next, namespace)
                                 : dom_node_value(nodes->nodeTab[i]));
    }
    return values;
}

static Value scalar_of(xmlXPathObject *object) {
    if (object->type == XPATH_BOOLEAN) return value_bool(object->boolval);
    return object->type == XPATH_NUMBER ? value_float(object->floatval) : value_take_xml(xmlXPathCastToString(object));
}

static Array *pop_arguments(xmlXPathParserContext *parser, int count, bool passes_nodes) {
    Array *arguments = array_new((size_t)count);
    for (int i = 0; i < count; i++) array_append(arguments, VALUE_NULL);
    while (count--) {
        xmlXPathObject *object = valuePop(parser);
        if (object)
            array_set(arguments, key_int(count),
                      object->type == XPATH_NODESET && passes_nodes ? value_array(nodes_to_array(object->nodesetval))
                                                                    : scalar_of(object));
        xmlXPathFreeObject(object);
    }
    return arguments;
}

static xmlXPathObject *from_answer(XPath *own, Value answer) {
    if (value_is_bool(answer)) return xmlXPathNewBoolean(answer.tag == TAG_TRUE);
    if (answer.tag == TAG_OBJECT && dom_node_of(answer.object)) {
        if (!own->returned) own->returned = array_new(1);
        array_append(own->returned, value_retain(answer));
        return xmlXPathNewNodeSet(dom_node_of(answer.object));
    }
    if (answer.tag == TAG_OBJECT)
        throw_error(CLASS(TypeError),
                    "Only objects that are instances of DOM nodes can be converted to an XPath expression");
    String *text = has_thrown() ? string_empty() : value_to_string(answer);
    xmlXPathObject *object = xmlXPathNewString(xml_of(text));
    string_release(text);
    return object;
}

static void call_named(xmlXPathParserContext *parser, Value name, OWNED Array *arguments) {
    XPath *own = parser->context->userData;
    const Value *allowed =
        own->functions && name.tag == TAG_STRING ? array_find_name(own->functions, name.string) : NULL;
    Callable callable = {0};
    String *problem = NULL;
    if (has_thrown()) {
    } else if (!own->functions) {
        throw_error(CLASS(Error), "No callbacks were registered");
    } else if (name.tag != TAG_STRING) {
        throw_error(CLASS(TypeError), "Handler name must be a string");
    } else if (!allowed && !own->allows_any_function) {
        throw_error(CLASS(Error), "No callback handler \"%s\" registered", name.string->bytes);
    } else if (!callable_resolve(allowed ? *allowed : name, &callable, &problem) && !has_thrown()) {
        throw_error(CLASS(Error), "Invalid callback %s, %s", name.string->bytes, problem->bytes);
    }
    Value answer =
        callable.function ? function_call_with_array(callable.function, callable.receiver, arguments) : VALUE_NULL;
    valuePush(parser, from_answer(own, answer));
    value_release(answer);
    string_release(problem);
    callable_release(&callable);
    array_release(arguments);
}

static void call_by_first_argument(xmlXPathParserContext *parser, int count, bool passes_nodes) {
    if (!count) {
        if (!has_thrown()) throw_error(CLASS(Error), "Function name must be passed as the first argument");
        valuePush(parser, xmlXPathNewCString(""));
        return;
    }
    Array *arguments = pop_arguments(parser, count, passes_nodes);
    Value name = array_shift(arguments);
    call_named(parser, name, arguments);
    value_release(name);
}

static void call_with_nodes(xmlXPathParserContext *parser, int count) { call_by_first_argument(parser, count, true); }
static void call_with_strings(xmlXPathParserContext *parser, int count) {
    call_by_first_argument(parser, count, false);
}

static void call_in_namespace(xmlXPathParserContext *parser, int count) {
    String *name = string_format("{%s}%s", parser->context->functionURI, parser->context->function);
    call_named(parser, value_string(name), pop_arguments(parser, count, true));
    string_release(name);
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
    xmlXPathRegisterFuncNS(own->context, (const xmlChar *)"function", (const xmlChar *)PHP_NAMESPACE, call_with_nodes);
    xmlXPathRegisterFuncNS(own->context, (const xmlChar *)"functionString", (const xmlChar *)PHP_NAMESPACE,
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
    if (!result) return VALUE_FALSE;
    bool has_nodes = result->type == XPATH_NODESET;
    Value value = has_nodes || wants_nodes ? dom_list_of_values(nodes_to_array(has_nodes ? result->nodesetval : NULL))
                                           : scalar_of(result);
    xmlXPathFreeObject(result);
    return value;
}

Value php_DOMXPath__query(Object *self, String *expression, Object *start, bool uses_scope) {
    return evaluate(self, expression, start, uses_scope, true);
}
Value php_DOMXPath__evaluate(Object *self, String *expression, Object *start, bool uses_scope) {
    return evaluate(self, expression, start, uses_scope, false);
}
bool php_DOMXPath__registerNamespace(Object *self, String *prefix, String *uri) {
    return !xmlXPathRegisterNs(context_of(self), xml_of(prefix), xml_of(uri));
}

static Array *functions_of(Object *self) {
    XPath *own = NATIVE(XPath, self);
    return own->functions ? own->functions : (own->functions = array_new_hashed(0));
}

static void allow_function(Object *self, String *name, Value function, const char *expected) {
    Callable callable;
    String *problem = NULL;
    if (!callable_resolve(function, &callable, &problem)) {
        if (!has_thrown()) throw_argument_error(CLASS(TypeError), 1, "must be %s, %s", expected, problem->bytes);
        string_release(problem);
        return;
    }
    callable_release(&callable);
    name = name ? string_retain(name) : value_to_string(function);
    if (!name->length || string_has_nul(name))
        throw_argument_error(CLASS(ValueError), 1, "must be an array containing valid callback names");
    else
        array_set(functions_of(self), key_name(name), value_retain(function));
    string_release(name);
}

void php_DOMXPath__registerPhpFunctions(Object *self, Value allowed) {
    functions_of(self);
    NATIVE(XPath, self)->allows_any_function = allowed.tag == TAG_NULL;
    if (allowed.tag == TAG_STRING) allow_function(self, NULL, allowed, "a callable");
    ARRAY_FOR_EACH(entry, allowed.tag == TAG_ARRAY ? allowed.array : &empty_array) {
        if (!has_thrown())
            allow_function(self, entry.key.string, entry.value, "an array with valid callbacks as values");
    }
}

void php_DOMXPath__registerPhpFunctionNS(Object *self, String *uri, String *name, const Callable *callable) {
    if (!argument_is_path(uri, 1) || !argument_is_path(name, 2)) return;
    if (string_is(uri, PHP_NAMESPACE))
        throw_argument_error(CLASS(ValueError), 1, "must not be \"%s\" because it is reserved by PHP", PHP_NAMESPACE);
    else if (xmlValidateNCName(xml_of(name), 0))
        throw_argument_error(CLASS(ValueError), 2, "must be a valid callback name");
    if (has_thrown() || !context_of(self)) return;
    String *key = string_format("{%s}%s", uri->bytes, name->bytes);
    array_set(functions_of(self), key_name(key), callable_to_value(callable));
    string_release(key);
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
