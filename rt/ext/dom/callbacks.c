#include "rt/ext/dom/callbacks.h"

#include <libxml/xpathInternals.h>

void xpath_callbacks_release(XPathCallbacks *callbacks) {
    array_release(callbacks->functions);
    array_release(callbacks->returned);
}

static xmlNode *at_home(xmlNode *node, xmlDoc *home) {
    if (!home || node->doc == home) return node;
    if (node_is_modern((xmlNode *)home) && !node_is_document(node)) return xml_tree_copy(node, home, true);
    return document_of(node) ? node : xmlDocCopyNode(node, home, true);
}

Array *xpath_nodes_to_array(const xmlNodeSet *nodes, xmlDoc *home) {
    Array *values = array_new((size_t)xmlXPathNodeSetGetLength(nodes));
    for (int i = 0; i < xmlXPathNodeSetGetLength(nodes); i++) {
        const xmlNs *namespace = (const xmlNs *)nodes->nodeTab[i];  // XPath's copy of one links to its element
        if (namespace->type == XML_NAMESPACE_DECL && node_is_modern((xmlNode *)namespace->next)) {
            dom_throw_because(
                DOM_ERROR(NOT_SUPPORTED),
                "The namespace axis is not well-defined in the living DOM specification. "
                "Use Dom\\Element::getInScopeNamespaces() or Dom\\Element::getDescendantNamespaces() instead.");
            break;
        }
        array_append(values, namespace->type == XML_NAMESPACE_DECL
                                 ? namespace_value(at_home((xmlNode *)namespace->next, home), namespace)
                                 : dom_node_value(at_home(nodes->nodeTab[i], home)));
    }
    return values;
}

Value xpath_scalar_of(xmlXPathObject *object) {
    if (object->type == XPATH_BOOLEAN) return value_bool(object->boolval);
    return object->type == XPATH_NUMBER ? value_float(object->floatval) : value_take_xml(xmlXPathCastToString(object));
}

static Value argument_from(xmlXPathObject *object, xmlDoc *home, bool passes_nodes) {
    bool has_nodes = object->type == XPATH_NODESET || object->type == XPATH_XSLT_TREE;
    return has_nodes && passes_nodes ? value_array(xpath_nodes_to_array(object->nodesetval, home))
                                     : xpath_scalar_of(object);
}

static Array *pop_arguments(XPathCall call, bool passes_nodes) {
    Array *arguments = array_new((size_t)call.argument_count);
    array_append_copies(arguments, VALUE_NULL, (size_t)call.argument_count);
    for (int i = call.argument_count; i--;) {
        xmlXPathObject *object = valuePop(call.parser);
        if (object) array_set(arguments, key_int(i), argument_from(object, call.home, passes_nodes));
        xmlXPathFreeObject(object);
    }
    return arguments;
}

static xmlXPathObject *from_answer(XPathCallbacks *own, Value answer) {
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

static void call_named(XPathCall call, Value name, OWNED Array *arguments) {
    XPathCallbacks *own = call.callbacks;
    const Value *allowed =
        own->functions && name.tag == TAG_STRING ? array_find_name(own->functions, name.string) : NULL;
    Callable callable = {0};
    String *problem = NULL;
    if (has_thrown()) {
    } else if (!own->is_enabled && !allowed) {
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
    valuePush(call.parser, from_answer(own, answer));
    value_release(answer);
    string_release(problem);
    callable_release(&callable);
    array_release(arguments);
}

void xpath_call_by_first_argument(XPathCall call, bool passes_nodes) {
    if (!call.argument_count) {
        if (!has_thrown()) throw_error(CLASS(Error), "Function name must be passed as the first argument");
        valuePush(call.parser, xmlXPathNewCString(""));
        return;
    }
    Array *arguments = pop_arguments(call, passes_nodes);
    Value name = array_shift(arguments);
    call_named(call, name, arguments);
    value_release(name);
}

void xpath_call_in_namespace(XPathCall call) {
    String *name = string_format("{%s}%s", call.parser->context->functionURI, call.parser->context->function);
    call_named(call, value_string(name), pop_arguments(call, true));
    string_release(name);
}

static Array *functions_of(XPathCallbacks *own) {
    return own->functions ? own->functions : (own->functions = array_new_hashed(0));
}

static void allow_function(XPathCallbacks *own, String *name, Value function, const char *expected) {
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
        array_set(functions_of(own), key_name(name), value_retain(function));
    string_release(name);
}

void xpath_callbacks_allow(XPathCallbacks *own, Value allowed) {
    own->is_enabled = true;
    own->allows_any_function = allowed.tag == TAG_NULL;
    if (allowed.tag == TAG_STRING) allow_function(own, NULL, allowed, "a callable");
    ARRAY_FOR_EACH(entry, allowed.tag == TAG_ARRAY ? allowed.array : &empty_array) {
        if (!has_thrown())
            allow_function(own, entry.key.string, entry.value, "an array with valid callbacks as values");
    }
}

bool xpath_callbacks_add(XPathCallbacks *own, String *uri, String *name, const Callable *callable) {
    if (!argument_is_path(uri, 1) || !argument_is_path(name, 2)) return false;
    if (string_is(uri, PHP_XPATH_NAMESPACE))
        throw_argument_error(CLASS(ValueError), 1, "must not be \"%s\" because it is reserved by PHP",
                             PHP_XPATH_NAMESPACE);
    else if (xmlValidateNCName(xml_of(name), 0))
        throw_argument_error(CLASS(ValueError), 2, "must be a valid callback name");
    if (has_thrown()) return false;
    String *key = string_format("{%s}%s", uri->bytes, name->bytes);
    array_set(functions_of(own), key_name(key), callable_to_value(callable));
    string_release(key);
    return true;
}
