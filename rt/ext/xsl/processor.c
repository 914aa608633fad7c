// rt/ext/xsl/processor.c: an XSLTProcessor's stylesheet, parameters and settings.
#include "rt/ext/xsl/processor.h"

#include <libexslt/exslt.h>
#include <libxslt/xslt.h>
#include <libxslt/xsltutils.h>

Value compute_LIBXSLT_VERSION(void) { return value_int(LIBXSLT_VERSION); }
Value compute_LIBXSLT_DOTTED_VERSION(void) { return value_from_c(LIBXSLT_DOTTED_VERSION); }
Value compute_LIBEXSLT_VERSION(void) { return value_int(LIBEXSLT_VERSION); }
Value compute_LIBEXSLT_DOTTED_VERSION(void) { return value_from_c(LIBEXSLT_DOTTED_VERSION); }

// Where libxslt advises an option of xsltproc, a program has a property.
static const char *const advice[][2] = {{"xsltMaxDepth (--maxdepth)", "$maxTemplateDepth"},
                                        {"maxTemplateVars (--maxvars)", "$maxTemplateVars"}};

PRINTF_LIKE(2) static void report(void *context, const char *format, ...) {
    String *message = FORMAT_REST(format);
    const char *rest = message->bytes;
    for (size_t i = 0; i < LENGTH_OF(advice); i++) {
        const char *option = strstr(rest, advice[i][0]);
        if (!option) continue;
        libxml_report(context, "%.*s%s", (int)(option - rest), rest, advice[i][1]);
        rest = option + strlen(advice[i][0]);
    }
    libxml_report(context, "%s", rest);
    string_release(message);
}

void xslt_prepare(void) {
    libxml_prepare();
    if (xsltGenericError == report) return;
    xsltSetGenericErrorFunc(NULL, report);
    exsltRegisterAll();
}

static void create(Object *self) {
    *xslt_processor_of(self) =
        (XsltProcessor){.parameters = array_new_hashed(0), .forbidden = CONSTANT_XSL_SECPREF_DEFAULT};
    self->slots[SLOT_XSLTProcessor__maxTemplateDepth] = value_int(xsltMaxDepth);
    self->slots[SLOT_XSLTProcessor__maxTemplateVars] = value_int(xsltMaxVars);
}

static void destroy(Object *self) {
    XsltProcessor *own = xslt_processor_of(self);
    xsltFreeStylesheet(own->stylesheet);
    array_release(own->parameters);
    string_release(own->profile_path);
    xpath_callbacks_release(&own->callbacks);
}

static void visit(Object *self, Visitor *visitor) {
    visit_value(visitor, value_array_or_false(xslt_processor_of(self)->callbacks.functions));
}

// The two limits always hold an integer that is not negative.

static bool is_limit(const String *name) {
    return string_is(name, "maxTemplateDepth") || string_is(name, "maxTemplateVars");
}

static Value read_property(Object *self, String *name, Class *scope, Fetch fetch) {
    if (fetch < FETCH_WRITE || !is_limit(name)) return ordinary_read_property(self, name, scope, fetch);
    throw_error(CLASS(Error), "Indirect modification of %s::$%s is not allowed", self->class->name->bytes, name->bytes);
    return VALUE_NULL;
}

static void write_property(Object *self, String *name, Class *scope, Value value) {
    value = value_copy(value);
    if (is_limit(name) && property_admit(class_find_property(self->class, name), &value, current_is_strict()) &&
        value_to_int(value) < 0)
        throw_error(CLASS(ValueError), "%s::$%s must be greater than or equal to 0", self->class->name->bytes,
                    name->bytes);
    if (!has_thrown()) ordinary_write_property(self, name, scope, value);
    value_release(value);
}

static Value *property_place(Object *self, String *name, Class *scope, Fetch fetch) {
    return is_limit(name) ? NULL : ordinary_property_place(self, name, scope, fetch);
}

static void unset_property(Object *self, String *name, Class *scope) {
    if (is_limit(name))
        throw_error(CLASS(Error), "Cannot unset %s::$%s", self->class->name->bytes, name->bytes);
    else
        ordinary_unset_property(self, name, scope);
}

const ObjectHandlers handlers_XSLTProcessor = {.native_size = NATIVE_SIZE(XsltProcessor),
                                               .create = create,
                                               .destroy = destroy,
                                               .visit = visit,
                                               .holds_outside_memory = true,
                                               .read_property = read_property,
                                               .write_property = write_property,
                                               .property_place = property_place,
                                               .unset_property = unset_property};

xmlDoc *xslt_document_argument(Object *object) {
    const xmlNode *node = dom_node_of(object) ? dom_node_of(object) : simplexml_node_of(object);
    if (node && node->doc) return node->doc;
    if (!has_thrown()) throw_argument_error(CLASS(TypeError), 1, "must be a valid XML node");
    return NULL;
}

bool php_XSLTProcessor__importStylesheet(Object *self, Object *source) {
    XsltProcessor *own = xslt_processor_of(self);
    xmlDoc *original = xslt_document_argument(source);
    if (original && own->home) throw_error(CLASS(Error), "Cannot import a stylesheet during a transformation");
    if (has_thrown()) return false;
    xslt_prepare();
    Anchor *classic = xml_document_as_classic(&(xmlNode *){(xmlNode *)original});
    xmlDoc *copy = xmlCopyDoc(classic->node->doc, true);  // libxslt takes it over, and changes it
    anchor_release(classic);
    xsltStylesheet *stylesheet = xsltParseStylesheetDoc(copy);
    if (!stylesheet) {
        xmlFreeDoc(copy);
        return false;
    }
    xsltFreeStylesheet(own->stylesheet);
    own->stylesheet = stylesheet;
    own->copies_source = stylesheet->keys || xslt_flag(self, SLOT_XSLTProcessor__cloneDocument);
    return true;
}

// NULL after throwing.
static String *parameter_key(const String *uri, String *name) {
    if (!uri->length) return string_retain(name);
    if (name->bytes[0] != '{' && !strchr(name->bytes, ':')) return string_format("{%s}%s", uri->bytes, name->bytes);
    throw_argument_error(CLASS(ValueError), 2, "must not %s when argument #1 ($namespace) is not empty",
                         name->bytes[0] == '{' ? "use clark notation" : "be a QName");
    return NULL;
}

static void set_parameter(Object *self, const String *uri, String *name, String *text) {
    String *key = parameter_key(uri, name);
    if (key) array_set(xslt_processor_of(self)->parameters, key_name(key), value_string(string_retain(text)));
    string_release(key);
}

static void set_listed_parameter(Object *self, const String *uri, String *name, Value value) {
    if (!name)
        throw_argument_error(CLASS(TypeError), 2, "must contain only string keys");
    else if (string_has_nul(name))
        throw_argument_error(CLASS(ValueError), 3, "must not contain keys with any null bytes");
    String *text = has_thrown() ? NULL : value_to_string(value);
    if (text && string_has_nul(text))
        throw_argument_error(CLASS(ValueError), 3, "must not contain values with any null bytes");
    if (!has_thrown()) set_parameter(self, uri, name, text);
    string_release(text);
}

bool php_XSLTProcessor__setParameter(Object *self, String *uri, Value names, String *text) {
    if (names.tag == TAG_ARRAY && text)
        throw_argument_error(CLASS(ValueError), 3, "must be null when argument #2 ($name) is an array");
    else if (names.tag == TAG_STRING && !text)
        throw_argument_error(CLASS(ValueError), 3, "cannot be null when argument #2 ($name) is a string");
    else if (names.tag == TAG_STRING && argument_is_path(names.string, 2))
        set_parameter(self, uri, names.string, text);
    ARRAY_FOR_EACH(entry, names.tag == TAG_ARRAY ? names.array : &empty_array) {
        if (!has_thrown()) set_listed_parameter(self, uri, entry.key.string, entry.value);
    }
    return true;
}

Value php_XSLTProcessor__getParameter(Object *self, String *uri, String *name) {
    String *key = parameter_key(uri, name);
    const Value *found = key ? array_find_name(xslt_processor_of(self)->parameters, key) : NULL;
    string_release(key);
    return found ? value_retain(*found) : VALUE_FALSE;
}

bool php_XSLTProcessor__removeParameter(Object *self, String *uri, String *name) {
    String *key = parameter_key(uri, name);
    bool was_set = key && array_remove(xslt_processor_of(self)->parameters, key_name(key));
    string_release(key);
    return was_set;
}

bool php_XSLTProcessor__hasExsltSupport(UNUSED Object *self) { return true; }

void php_XSLTProcessor__registerPHPFunctions(Object *self, Value allowed) {
    xpath_callbacks_allow(&xslt_processor_of(self)->callbacks, allowed);
}

void php_XSLTProcessor__registerPHPFunctionNS(Object *self, String *uri, String *name, const Callable *callable) {
    if (string_is(uri, PHP_XSL_NAMESPACE))
        throw_argument_error(CLASS(ValueError), 1, "must not be \"%s\" because it is reserved by PHP", uri->bytes);
    else
        xpath_callbacks_add(&xslt_processor_of(self)->callbacks, uri, name, callable);
}

void php_XSLTProcessor__setProfiling(Object *self, String *path) {
    string_release(xslt_processor_of(self)->profile_path);
    xslt_processor_of(self)->profile_path = path ? string_retain(path) : NULL;
}

int64_t php_XSLTProcessor__getSecurityPrefs(Object *self) { return xslt_processor_of(self)->forbidden; }

int64_t php_XSLTProcessor__setSecurityPrefs(Object *self, int64_t forbidden) {
    int64_t previous = xslt_processor_of(self)->forbidden;
    xslt_processor_of(self)->forbidden = forbidden;
    return previous;
}
