// rt/ext/xsl/transform.c: applying a stylesheet.
#include <libxslt/extensions.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/ext/simplexml/simplexml.h"
#include "rt/ext/xsl/processor.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"

static XPathCall call_of(xmlXPathParserContext *parser, int count) {
    XsltProcessor *own = xsltXPathGetTransformContext(parser)->_private;
    return (XPathCall){&own->callbacks, own->home, parser, count};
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

static void offer_functions(xsltTransformContext *context, const Array *functions) {
    xsltRegisterExtFunction(context, (const xmlChar *)"function", (const xmlChar *)PHP_XSL_NAMESPACE, call_with_nodes);
    xsltRegisterExtFunction(context, (const xmlChar *)"functionString", (const xmlChar *)PHP_XSL_NAMESPACE,
                            call_with_strings);
    ARRAY_FOR_EACH(entry, functions ? functions : &empty_array) {
        const char *key = entry.key.string->bytes, *brace = strrchr(key, '}');
        if (*key != '{' || !brace) continue;
        String *uri = string_between(key + 1, brace);
        xsltRegisterExtFunction(context, (const xmlChar *)brace + 1, xml_of(uri), call_in_namespace);
        string_release(uri);
    }
}

// Each of PHP's flags is the bit that libxslt's number for the option gives.
static xsltSecurityPrefs *security_for(int64_t forbidden) {
    xsltSecurityPrefs *security = xsltNewSecurityPrefs();
    for (xsltSecurityOption option = XSLT_SECPREF_READ_FILE; option <= XSLT_SECPREF_WRITE_NETWORK; option++)
        if (forbidden & 1 << option) xsltSetSecurityPrefs(security, option, xsltSecurityForbid);
    return security;
}

static bool pass_parameters(xsltTransformContext *context, const Array *parameters) {
    ARRAY_FOR_EACH(entry, parameters) {
        if (!xsltQuoteOneUserParam(context, xml_of(entry.key.string), xml_of(entry.value.string))) continue;
        builtin_warning("Could not apply parameter \"%s\"", entry.key.string->bytes);
        return false;
    }
    return true;
}

static int limit_in(const Object *self, uint32_t slot) {
    int64_t limit = value_to_int(self->slots[slot]);
    return limit < INT32_MAX ? (int)limit : INT32_MAX;
}

static xmlDoc *apply(const XsltProcessor *own, xsltTransformContext *context, xmlDoc *source) {
    String *path = own->profile_path ? string_retain(own->profile_path) : NULL;
    int profile = path ? platform_file_in_memory() : -1;
    FILE *file = profile >= 0 ? platform_appending_stream(profile) : NULL;
    xmlDoc *result = xsltApplyStylesheetUser(own->stylesheet, source, NULL, NULL, file, context);
    bool is_profiled = file && !fclose(file) && !has_thrown() && platform_seek(profile, 0, SEEK_SET) == 0;
    String *text = is_profiled ? descriptor_read_all(profile) : NULL;
    if (text) xml_save(text, path);
    if (profile >= 0) platform_close(profile);
    string_release(path);
    return result;
}

static xmlDoc *run(Object *self, xmlDoc *source) {
    XsltProcessor *own = xslt_processor_of(self);
    xsltTransformContext *context = xsltNewTransformContext(own->stylesheet, source);
    if (!context) return NULL;
    xsltSecurityPrefs *security = security_for(own->forbidden);
    xsltSetCtxtSecurityPrefs(security, context);
    context->_private = own;
    context->xinclude = xslt_flag(self, SLOT_XSLTProcessor__doXInclude);
    context->maxTemplateDepth = limit_in(self, SLOT_XSLTProcessor__maxTemplateDepth);
    context->maxTemplateVars = limit_in(self, SLOT_XSLTProcessor__maxTemplateVars);
    offer_functions(context, own->callbacks.functions);
    xmlDoc *result = pass_parameters(context, own->parameters) ? apply(own, context, source) : NULL;
    xsltFreeTransformContext(context);
    xsltFreeSecurityPrefs(security);
    return result;
}

// The caller frees the result. NULL on failure.
static xmlDoc *transform(Object *self, Object *source) {
    XsltProcessor *own = xslt_processor_of(self);
    xmlDoc *document = xslt_document_argument(source), *outer = own->home;
    if (document && !own->stylesheet)
        throw_error(CLASS(Error), "XSLTProcessor::%s() can only be called after a stylesheet has been imported",
                    request.frame->function->name->bytes);
    if (has_thrown()) return NULL;
    Anchor *home = anchor_of((xmlNode *)document);
    Anchor *anchor = node_is_modern(home->node)
                         ? xml_document_copy(document, FAMILY_CLASSIC, true, NULL)
                         : anchor_of((xmlNode *)(own->copies_source ? xmlCopyDoc(document, true) : document));
    own->home = document;
    xmlDoc *result = run(self, anchor->node->doc);
    xml_node_note_change(anchor->node);  // xsl:strip-space removes nodes
    anchor_release(anchor);
    anchor_release(home);
    own->home = outer;
    if (!outer) {
        array_release(own->callbacks.returned);
        own->callbacks.returned = NULL;
    }
    return result;
}

Value php_XSLTProcessor__transformToXml(Object *self, Object *source) {
    xmlDoc *result = transform(self, source);
    if (!result) return VALUE_FALSE;
    xmlChar *text = NULL;
    int length = 0, status = xsltSaveResultToString(&text, &length, result, xslt_processor_of(self)->stylesheet);
    Value value = status < 0 ? VALUE_FALSE : length ? value_from_bytes((char *)text, (size_t)length) : VALUE_NULL;
    xmlFree(text);
    xmlFreeDoc(result);
    return value;
}

int64_t php_XSLTProcessor__transformToUri(Object *self, Object *source, String *uri) {
    xmlDoc *result = transform(self, source);
    int count = result ? xsltSaveResultToFilename(uri->bytes, result, xslt_processor_of(self)->stylesheet, 0) : -1;
    xmlFreeDoc(result);
    return count;
}

// The builtin class that a result for this source is, or derives from.
static Class *result_class_for(Object *source) {
    if (dom_is_modern(source)) return CLASS(Dom_Document);
    return dom_node_of(source) ? CLASS(DOMDocument) : CLASS(SimpleXMLElement);
}

// NULL after throwing.
static Class *result_class_named(String *name, Object *source) {
    Class *class = class_load(name), *base = result_class_for(source);
    if (class && class_is_subtype(class, base)) return class;
    if (class)
        throw_argument_error(CLASS(TypeError), 2, "must be a class name compatible with %s, %s given",
                             source->class->name->bytes, class->name->bytes);
    else if (!has_thrown())
        throw_argument_error(CLASS(TypeError), 2, "must be a valid class name or null, %s given", name->bytes);
    return NULL;
}

Value php_XSLTProcessor__transformToDoc(Object *self, Object *source, String *class_name) {
    Class *class = class_name ? result_class_named(class_name, source) : CLASS(DOMDocument);
    xmlDoc *result = class ? transform(self, source) : NULL;
    if (!result) return VALUE_FALSE;
    Anchor *anchor = anchor_of((xmlNode *)result);
    if (class_is_subtype(class, CLASS(Dom_Document))) modern_convert(result);
    bool is_simple = class_is_subtype(class, CLASS(SimpleXMLElement));
    xmlNode *root = xmlDocGetRootElement(result);
    Object *document = is_simple ? view_new(class, root ? root : anchor->node, (View){0}) : object_new(class);
    if (document && !is_simple) dom_node_bind(document, anchor->node);
    anchor_release(anchor);
    return value_object_or_null(document);
}
