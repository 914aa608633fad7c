// rt/ext/dom/text.c: text, comments, processing instructions and entity references. Offsets count characters.
#include "rt/ext/dom/properties.h"
#include "rt/ext/mbstring/encoding.h"

void php_DOMText____construct(Object *self, String *data) {
    libxml_prepare();
    dom_node_bind(self, xmlNewText(xml_of(data)));
}

void php_DOMComment____construct(Object *self, String *data) {
    libxml_prepare();
    dom_node_bind(self, xmlNewComment(xml_of(data)));
}

void php_DOMCdataSection____construct(Object *self, String *data) {
    libxml_prepare();
    dom_node_bind(self, xmlNewCDataBlock(NULL, xml_of(data), (int)data->length));
}

static bool check_name(const String *name) {
    libxml_prepare();
    if (xmlValidateName(xml_of(name), 0)) dom_throw(DOM_ERROR(INVALID_CHARACTER));
    return !has_thrown();
}

void php_DOMProcessingInstruction____construct(Object *self, String *name, String *data) {
    if (check_name(name))
        dom_node_bind(self, xmlNewPI(xml_of(name), builtin_argument_count() > 1 ? xml_of(data) : NULL));
}

void php_DOMEntityReference____construct(Object *self, String *name) {
    if (check_name(name)) dom_node_bind(self, xmlNewReference(NULL, xml_of(name)));
}

typedef struct Selection {
    const char *content, *start, *end;
} Selection;

// False after a diagnostic.
static bool select_data(const xmlNode *node, int64_t offset, int64_t count, Selection *selection) {
    if (!node) return false;
    if (count < 0 && node_is_modern(node)) count = INT32_MAX;  // the standard takes it as unsigned
    const char *content = node->content ? (const char *)node->content : "", *end = content + strlen(content);
    if ((uint64_t)offset > utf8_count(content, end) || (uint64_t)count > INT32_MAX) {
        dom_fail(node, DOM_ERROR(INDEX_SIZE));
        return false;
    }
    const char *start = utf8_skip(content, end, (size_t)offset);
    *selection = (Selection){content, start, utf8_skip(start, end, (size_t)count)};
    return true;
}

Value php_DOMCharacterData__substringData(Object *self, int64_t offset, int64_t count) {
    Selection selection;
    return select_data(dom_this_node(self), offset, count, &selection)
               ? value_string(string_between(selection.start, selection.end))
               : VALUE_FALSE;
}

bool php_DOMCharacterData__replaceData(Object *self, int64_t offset, int64_t count, String *data) {
    Selection selection;
    if (!select_data(dom_this_node(self), offset, count, &selection)) return false;
    String *text = string_format("%.*s%s%s", (int)(selection.start - selection.content), selection.content, data->bytes,
                                 selection.end);
    xml_node_set_text(dom_this_node(self), text, true);
    string_release(text);
    return true;
}

bool php_DOMCharacterData__insertData(Object *self, int64_t offset, String *data) {
    return php_DOMCharacterData__replaceData(self, offset, 0, data);
}
bool php_DOMCharacterData__deleteData(Object *self, int64_t offset, int64_t count) {
    return php_DOMCharacterData__replaceData(self, offset, count, LITERAL(""));
}
void php_DOMCharacterData__appendData(Object *self, String *data) {
    xmlTextConcat(dom_this_node(self), xml_of(data), (int)data->length);
}
bool php_DOMText__isWhitespaceInElementContent(Object *self) { return xmlIsBlankNode(dom_this_node(self)); }

static int64_t length_of(const xmlNode *node) {
    const char *content = node->content ? (const char *)node->content : "";
    return (int64_t)utf8_count(content, content + strlen(content));
}

Value php_DOMText__splitText(Object *self, int64_t offset) {
    xmlNode *node = dom_this_node(self);
    if (node && offset < 0) throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to 0");
    if (!has_thrown() && dom_is_modern(self) && offset > length_of(node)) dom_throw(DOM_ERROR(INDEX_SIZE));
    Selection selection;
    if (has_thrown() || offset > length_of(node) || !select_data(node, offset, 0, &selection)) return VALUE_FALSE;
    xmlNode *rest = xmlNewDocText(node->doc, (const xmlChar *)selection.start);
    php_DOMCharacterData__deleteData(self, offset, INT32_MAX);
    if (node->parent) xml_node_link(node->parent, rest, node->next);
    return dom_node_value(rest);
}

Object *php_Dom_Text__splitText(Object *self, int64_t offset) {
    return object_or_null(php_DOMText__splitText(self, offset));
}

String *php_Dom_CharacterData__substringData(Object *self, int64_t offset, int64_t count) {
    Value text = php_DOMCharacterData__substringData(self, offset, count);
    return text.tag == TAG_STRING ? text.string : NULL;
}

static bool is_text(const xmlNode *node) {
    return node && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE);
}

GETTER(whole_text) {
    Buffer text = {0};
    while (is_text(node->prev)) node = node->prev;
    for (; is_text(node); node = node->next) buffer_add_c(&text, node->content ? (const char *)node->content : "");
    return value_string(buffer_finish(&text));
}

GETTER(data) { return value_string(string_from_xml(node->content)); }
SETTER(data) { xml_node_set_text(node, value.string, true); }
GETTER(length) { return value_int(length_of(node)); }
GETTER(target) { return value_from_xml(node->name); }

const Accessor dom_data_accessors[] = {WRITABLE("data", data), READABLE("length", length), {0}};
const Accessor dom_text_accessors[] = {READABLE("wholeText", whole_text), {0}};
const Accessor dom_instruction_accessors[] = {READABLE("target", target), WRITABLE("data", data), {0}};
