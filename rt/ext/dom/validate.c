// rt/ext/dom/validate.c: checking a document against its DTD, an XML Schema or a RELAX NG grammar.
#include <libxml/relaxng.h>
#include <libxml/xmlschemas.h>
#include <limits.h>

#include "rt/ext/dom/dom.h"

bool php_DOMDocument__validate(Object *self) {
    const xmlNode *document = dom_this_node(self);
    if (!document) return false;
    xmlValidCtxt *validator = xmlNewValidCtxt();
    validator->error = validator->warning = libxml_report;
    bool is_valid = xmlValidateDocument(validator, document->doc);
    xmlFreeValidCtxt(validator);
    return is_valid;
}

// The text, or where libxml2 finds the file. NULL after a diagnostic.
static String *check_source(Object *self, String *source, bool is_path, const char *kind) {
    if (!source->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (source->length >= (is_path ? PATH_MAX : INT_MAX))
        builtin_warning("Invalid %s file source", kind);
    else if (dom_this_node(self))
        return is_path ? dom_source_location(source) : string_retain(source);
    return NULL;
}

static bool validate_by_schema(Object *self, String *source, bool is_path, int64_t flags) {
    if (!(source = check_source(self, source, is_path, "Schema"))) return false;
    xmlSchemaParserCtxt *parser =
        is_path ? xmlSchemaNewParserCtxt(source->bytes) : xmlSchemaNewMemParserCtxt(source->bytes, (int)source->length);
    xmlSchemaSetParserErrors(parser, libxml_report, libxml_report, NULL);
    xmlSchema *schema = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    string_release(source);
    if (!schema) {
        if (!has_thrown()) builtin_warning("Invalid Schema");
        return false;
    }
    xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt(schema);
    xmlSchemaSetValidOptions(validator, flags & CONSTANT_LIBXML_SCHEMA_CREATE ? XML_SCHEMA_VAL_VC_I_CREATE : 0);
    xmlSchemaSetValidErrors(validator, libxml_report, libxml_report, NULL);
    xmlNode *document = dom_this_node(self);
    Anchor *checked = flags & CONSTANT_LIBXML_SCHEMA_CREATE ? anchor_of(document) : xml_document_as_classic(&document);
    bool is_valid = !xmlSchemaValidateDoc(validator, document->doc);
    xml_node_note_change(document);
    anchor_release(checked);
    xmlSchemaFreeValidCtxt(validator);
    xmlSchemaFree(schema);
    return is_valid;
}

static bool validate_by_grammar(Object *self, String *source, bool is_path) {
    if (!(source = check_source(self, source, is_path, "RelaxNG"))) return false;
    xmlRelaxNGParserCtxt *parser = is_path ? xmlRelaxNGNewParserCtxt(source->bytes)
                                           : xmlRelaxNGNewMemParserCtxt(source->bytes, (int)source->length);
    xmlRelaxNGSetParserErrors(parser, libxml_report, libxml_report, NULL);
    xmlRelaxNG *grammar = xmlRelaxNGParse(parser);
    xmlRelaxNGFreeParserCtxt(parser);
    string_release(source);
    if (!grammar) {
        if (!has_thrown()) builtin_warning("Invalid RelaxNG");
        return false;
    }
    xmlRelaxNGValidCtxt *validator = xmlRelaxNGNewValidCtxt(grammar);
    xmlRelaxNGSetValidErrors(validator, libxml_report, libxml_report, NULL);
    xmlNode *document = dom_this_node(self);
    Anchor *checked = xml_document_as_classic(&document);
    bool is_valid = !xmlRelaxNGValidateDoc(validator, document->doc);
    anchor_release(checked);
    xmlRelaxNGFreeValidCtxt(validator);
    xmlRelaxNGFree(grammar);
    return is_valid;
}

bool php_DOMDocument__schemaValidate(Object *self, String *path, int64_t flags) {
    return validate_by_schema(self, path, true, flags);
}
bool php_DOMDocument__schemaValidateSource(Object *self, String *text, int64_t flags) {
    return validate_by_schema(self, text, false, flags);
}
bool php_DOMDocument__relaxNGValidate(Object *self, String *path) { return validate_by_grammar(self, path, true); }
bool php_DOMDocument__relaxNGValidateSource(Object *self, String *text) {
    return validate_by_grammar(self, text, false);
}
