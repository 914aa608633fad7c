// rt/ext/simplexml/element.c: loading, and the methods of SimpleXMLElement.
#include <libxml/xpathInternals.h>
#include <limits.h>

#include "rt/ext/simplexml/simplexml.h"

// NULL after throwing.
static Class *class_argument(String *name) {
    // The default need not be among the classes that the program names.
    Class *class = name && !string_is(name, "SimpleXMLElement") ? class_load(name) : CLASS(SimpleXMLElement);
    if (class && class_is_subtype(class, CLASS(SimpleXMLElement))) return class;
    if (!has_thrown())
        throw_argument_error(CLASS(TypeError), 2, "must be a class name derived from SimpleXMLElement, %s given",
                             name->bytes);
    return NULL;
}

// The anchor of the root element, or of a recovered document that has none. NULL on failure.
static Anchor *parse(const String *source, bool is_path, int options) {
    libxml_prepare();
    xmlDoc *document = is_path ? xmlReadFile(source->bytes, NULL, xml_parser_flags(options))
                       : source->length <= INT_MAX
                           ? xmlReadMemory(source->bytes, (int)source->length, NULL, NULL, xml_parser_flags(options))
                           : NULL;
    namespace_uris_after_parsing((xmlNode *)document);
    xmlNode *root = xmlDocGetRootElement(document);
    return document ? anchor_of(root ? root : (xmlNode *)document) : NULL;
}

static Value load(const String *source, bool is_path, String *class_name, int64_t options, String *namespace,
                  bool is_prefix) {
    Class *class = class_argument(class_name);
    Anchor *root =
        class && xml_argument_fits_int(options, 3, "is too large") ? parse(source, is_path, (int)options) : NULL;
    Value result =
        root ? value_object_or_null(view_new(class, root->node, (View){.namespace = namespace, .is_prefix = is_prefix}))
             : VALUE_FALSE;
    anchor_release(root);
    return result;
}

Value php_simplexml_load_file(String *path, String *class_name, int64_t options, String *namespace, bool is_prefix) {
    return load(path, true, class_name, options, namespace, is_prefix);
}

Value php_simplexml_load_string(String *text, String *class_name, int64_t options, String *namespace, bool is_prefix) {
    return load(text, false, class_name, options, namespace, is_prefix);
}

void php_SimpleXMLElement____construct(Object *self, String *source, int64_t options, bool is_path, String *namespace,
                                       bool is_prefix) {
    if (!xml_argument_fits_int(options, 2, "is invalid")) return;
    Anchor *root = parse(source, is_path, (int)options);
    if (!root) {
        throw_error(CLASS(Exception), "String could not be parsed as XML");
        return;
    }
    handlers_SimpleXMLElement.destroy(self);
    *view_of(self) =
        (View){root, .namespace = namespace->length ? string_retain(namespace) : NULL, .is_prefix = is_prefix};
}

Object *php_simplexml_import_dom(Object *object, String *class_name) {
    Class *class = class_argument(class_name);
    xmlNode *node = !class ? NULL : dom_node_of(object) ? dom_node_of(object) : simplexml_node_of(object);
    if (!node && !has_thrown()) throw_argument_error(CLASS(TypeError), 1, "must be a valid XML node");
    if (!node) return NULL;
    if (!node->doc) {
        builtin_warning("Imported Node must have associated Document");
        return NULL;
    }
    if (node_is_document(node)) node = xmlDocGetRootElement(node->doc);
    if (node && node->type == XML_ELEMENT_NODE) return view_new(class, node, (View){0});
    builtin_warning("Invalid Nodetype to import");
    return NULL;
}

static xmlXPathContext *xpath_of(View *view) {
    if (!view->xpath && view_base(view)) view->xpath = xmlXPathNewContext(view->anchor->node->doc);
    return view->xpath;
}

// NULL for a kind of node that SimpleXML does not show.
static Object *found_node(Class *class, xmlNode *node) {
    if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE)
        return view_new(class, node->parent, (View){0});
    if (node->type == XML_ELEMENT_NODE || node->type == XML_PI_NODE || node->type == XML_COMMENT_NODE)
        return view_new(class, node, (View){0});
    if (node->type != XML_ATTRIBUTE_NODE) return NULL;
    View shape = {.kind = VIEW_ATTRIBUTES,
                  .name = string_from_xml(node->name),
                  .namespace = string_from_xml(node->ns ? node->ns->href : NULL)};
    Object *attribute = view_new(class, node->parent, shape);
    string_release(shape.name);
    string_release(shape.namespace);
    return attribute;
}

static const char *result_kind(const xmlXPathObject *result) {
    return result->type == XPATH_BOOLEAN  ? "bool"
           : result->type == XPATH_NUMBER ? "number"
           : result->type == XPATH_STRING ? "string"
                                          : "undefined";
}

Value php_SimpleXMLElement__xpath(Object *self, String *expression) {
    View *view = view_of(self);
    xmlNode *node = view->kind == VIEW_ATTRIBUTES ? NULL : view_subject(view);
    if (!node) return VALUE_NULL;
    xmlXPathObject *result = xpath_evaluate(xpath_of(view), expression, node, true);
    bool is_set = result && result->type == XPATH_NODESET;
    if (result && !is_set) builtin_warning("XPath expression must return a node set, %s returned", result_kind(result));
    Array *found = is_set ? array_new(0) : NULL;
    for (int i = 0; is_set && i < xmlXPathNodeSetGetLength(result->nodesetval); i++) {
        Object *object = found_node(self->class, result->nodesetval->nodeTab[i]);
        if (object) array_append(found, value_object(object));
    }
    xmlXPathFreeObject(result);
    return value_array_or_false(found);
}

bool php_SimpleXMLElement__registerXPathNamespace(Object *self, String *prefix, String *uri) {
    return !xmlXPathRegisterNs(xpath_of(view_of(self)), xml_of(prefix), xml_of(uri));
}

Value php_SimpleXMLElement__asXML(Object *self, String *path) {
    xmlNode *node = view_subject(view_of(self));
    if (!node) return VALUE_FALSE;
    if (node->parent && node->parent->type == XML_DOCUMENT_NODE) node = node->parent;
    String *text = xml_node_serialize(node, node->doc->encoding, (SaveOptions){0});
    return path ? value_bool(xml_save(text, path) >= 0) : value_string_or_false(text);
}

static void add_namespace(Array *namespaces, const xmlNs *namespace) {
    const char *prefix = namespace && namespace->prefix ? (const char *)namespace->prefix : "";
    if (namespace && !array_find_c(namespaces, prefix))
        array_set_c(namespaces, prefix, value_string(string_from_xml(namespace->href)));
}

Array *php_SimpleXMLElement__getNamespaces(Object *self, bool is_recursive) {
    Array *namespaces = array_new(0);
    const xmlNode *root = view_subject(view_of(self));
    for (const xmlNode *node = root; node; node = is_recursive ? xml_node_after(node, root) : NULL) {
        if (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE) add_namespace(namespaces, node->ns);
        for (const xmlAttr *attribute = node->type == XML_ELEMENT_NODE ? node->properties : NULL; attribute;
             attribute = attribute->next)
            add_namespace(namespaces, attribute->ns);
    }
    return namespaces;
}

Value php_SimpleXMLElement__getDocNamespaces(Object *self, bool is_recursive, bool starts_at_root) {
    const xmlNode *root = view_of(self)->anchor ? view_of(self)->anchor->node : view_base(view_of(self));
    if (root && starts_at_root) root = xmlDocGetRootElement(root->doc);
    Array *namespaces = root ? array_new(0) : NULL;
    for (const xmlNode *node = root; node; node = is_recursive ? xml_node_after(node, root) : NULL)
        for (const xmlNs *declared = node->type == XML_ELEMENT_NODE ? node->nsDef : NULL; declared;
             declared = declared->next)
            add_namespace(namespaces, declared);
    return value_array_or_false(namespaces);
}

static Object *list_in(Object *self, ViewKind kind, String *namespace, bool is_prefix) {
    xmlNode *node = view_of(self)->kind == VIEW_ATTRIBUTES ? NULL : view_subject(view_of(self));
    return node ? view_new(self->class, node, (View){.kind = kind, .namespace = namespace, .is_prefix = is_prefix})
                : NULL;
}

Object *php_SimpleXMLElement__children(Object *self, String *namespace, bool is_prefix) {
    return list_in(self, VIEW_CHILDREN, namespace, is_prefix);
}
Object *php_SimpleXMLElement__attributes(Object *self, String *namespace, bool is_prefix) {
    return list_in(self, VIEW_ATTRIBUTES, namespace, is_prefix);
}

static xmlNs *namespace_in(xmlNode *scope, xmlNode *holder, const String *uri, const String *prefix) {
    xmlNs *known = xmlSearchNsByHref(scope->doc, scope, xml_of(uri));
    return known ? known : xmlNewNs(holder, xml_of(uri), xml_of(prefix));
}

// NULL if there is none. Also passes it in *name.
static String *take_prefix(const xmlChar **name) {
    int length;
    const xmlChar *local = xmlSplitQName3(*name, &length);
    String *prefix = local ? string_new((const char *)*name, (size_t)length) : NULL;
    if (local) *name = local;
    return prefix;
}

static bool check_name(const String *name) {
    if (!name->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    return name->length;
}

Object *php_SimpleXMLElement__addChild(Object *self, String *qualified_name, String *value, String *uri) {
    const View *view = view_of(self);
    xmlNode *parent = check_name(qualified_name) ? view_subject(view) : NULL;
    if (has_thrown()) return NULL;
    if (view->kind == VIEW_ATTRIBUTES || !parent || parent->type != XML_ELEMENT_NODE) {
        builtin_warning(view->kind == VIEW_ATTRIBUTES || parent
                            ? "Cannot add element to attributes"
                            : "Cannot add child. Parent is not a permanent member of the XML tree");
        return NULL;
    }
    const xmlChar *name = xml_of(qualified_name);
    String *prefix = take_prefix(&name);
    xmlNode *child = xmlNewDocNode(parent->doc, uri ? NULL : parent->ns, name, NULL);
    xml_node_link(parent, child, NULL);
    if (uri && uri->length)
        child->ns = namespace_in(parent, child, uri, prefix);
    else if (uri)
        xmlNewNs(child, xml_of(uri), xml_of(prefix));
    Object *result = view_new(self->class, child, (View){.namespace = prefix, .is_prefix = true});
    string_release(prefix);
    if (xml_unless_empty(value) && result) xml_node_set_text(child, value, false);
    return result;
}

void php_SimpleXMLElement__addAttribute(Object *self, String *qualified_name, String *value, String *uri) {
    xmlNode *element = check_name(qualified_name) ? view_subject(view_of(self)) : NULL;
    if (has_thrown()) return;
    if (element && element->type != XML_ELEMENT_NODE) element = element->parent;
    const xmlChar *name = xml_of(qualified_name);
    String *prefix = take_prefix(&name);
    const xmlAttr *present = xmlHasNsProp(element, name, xml_of(uri));
    if (!element)
        builtin_warning("Unable to locate parent Element");
    else if (!prefix && xml_unless_empty(uri))
        builtin_warning("Attribute requires prefix for namespace");
    else if (present && present->type != XML_ATTRIBUTE_DECL)
        builtin_warning("Attribute already exists");
    else
        xmlNewNsProp(element, uri ? namespace_in(element, element, uri, prefix) : NULL, name, xml_of(value));
    string_release(prefix);
}

String *php_SimpleXMLElement__getName(Object *self) {
    const xmlNode *node = view_subject(view_of(self));
    return string_from_xml(node ? node->name : NULL);
}

String *php_SimpleXMLElement____toString(Object *self) { return view_text(view_of(self)); }
Array *php_SimpleXMLElement____debugInfo(Object *self) { return view_properties(self, PURPOSE_DEBUG); }

int64_t php_SimpleXMLElement__count(Object *self) {
    int64_t count = 0;
    for (xmlNode *node = view_first_member(view_of(self)); node; node = view_seek(view_of(self), node->next)) count++;
    return count;
}

// The old one goes first, so that the new one takes its id.
static void move_to(Object *self, xmlNode *node) {
    View *view = view_of(self);
    Anchor *kept = node ? anchor_of(node) : NULL;
    Object *previous = view->current;
    view->current = NULL;
    object_release(previous);
    Value member = view_member(self, kept ? kept->node : NULL);
    object_release(view->current);
    view->current = member.tag == TAG_OBJECT ? member.object : NULL;
    anchor_release(kept);
}

void php_SimpleXMLElement__rewind(Object *self) { move_to(self, view_first_member(view_of(self))); }
bool php_SimpleXMLElement__valid(Object *self) { return view_of(self)->current; }

static xmlNode *current_node(const View *view) { return view->current ? view_base(view_of(view->current)) : NULL; }

void php_SimpleXMLElement__next(Object *self) {
    const xmlNode *node = current_node(view_of(self));
    move_to(self, node ? view_seek(view_of(self), node->next) : NULL);
}

Object *php_SimpleXMLElement__getChildren(Object *self) {
    const View *view = view_of(self);
    return view->current && view->kind != VIEW_ATTRIBUTES ? object_retain(view->current) : NULL;
}

Object *php_SimpleXMLElement__current(Object *self) {
    if (view_of(self)->current) return object_retain(view_of(self)->current);
    throw_error(CLASS(Error), "Iterator not initialized or already consumed");
    return NULL;
}

String *php_SimpleXMLElement__key(Object *self) {
    Object *current = php_SimpleXMLElement__current(self);
    String *name = current ? php_SimpleXMLElement__getName(current) : NULL;
    object_release(current);
    return name;
}

bool php_SimpleXMLElement__hasChildren(Object *self) { return xmlFirstElementChild(current_node(view_of(self))); }
