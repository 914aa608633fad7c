// rt/ext/xml/outline.c: the flat list of tags and text that xml_parse_into_struct() gives.
#include "rt/ext/xml/parser.h"

enum { DEEPEST_LEVEL = 255 };

static bool is_too_deep(const XmlParser *parser) {
    if (parser->depth == DEEPEST_LEVEL + 1) builtin_warning("Maximum depth exceeded - Results truncated");
    return parser->depth > DEEPEST_LEVEL;
}

// `text` may be NULL.
static Array *add_entry(XmlParser *parser, String *tag, String *text, const char *type) {
    Outline *outline = &parser->outline;
    Value *positions = array_place_name(outline->index, tag);
    if (positions->tag != TAG_ARRAY) *positions = value_array(array_new(1));
    array_append(positions->array, value_int(array_count(outline->entries)));
    Array *entry = array_new_hashed(4);
    array_set_c(entry, "tag", value_string(string_retain(tag)));
    if (text) array_set_c(entry, "value", value_string(string_retain(text)));
    array_set_c(entry, "type", value_from_c(type));
    array_set_c(entry, "level", value_int(parser->depth));
    array_append(outline->entries, value_array(entry));
    return entry;
}

static Value *last_of(const Array *list) { return array_find_int(list, (int64_t)array_count(list) - 1); }

void xml_outline_open(XmlParser *parser, String *tag, Array *attributes) {
    if (is_too_deep(parser)) return;
    Array *entry = add_entry(parser, tag, NULL, "open");
    if (array_count(attributes)) array_set_c(entry, "attributes", value_array(array_retain(attributes)));
    array_append(parser->outline.open_tags, value_string(string_retain(tag)));
    parser->outline.has_just_opened = true;
}

void xml_outline_close(XmlParser *parser, String *tag) {
    Outline *outline = &parser->outline;
    if (outline->has_just_opened)
        array_set_c(last_of(outline->entries)->array, "type", value_from_c("complete"));
    else
        add_entry(parser, tag, NULL, "close");
    outline->has_just_opened = false;
    if (parser->depth <= DEEPEST_LEVEL && array_count(outline->open_tags)) value_release(array_pop(outline->open_tags));
}

void xml_outline_add_text(XmlParser *parser, String *text) {
    const Outline *outline = &parser->outline;
    Array *last = array_count(outline->entries) ? last_of(outline->entries)->array : NULL;
    bool continues = last && (outline->has_just_opened || string_is(array_find_c(last, "type")->string, "cdata"));
    bool is_wanted = !parser->skips_white_space || strspn(text->bytes, " \t\n") < text->length;
    Value *value = continues ? array_find_c(last, "value") : NULL;
    if (value)
        value->string = string_append(value->string, text->bytes, text->length);
    else if (continues && is_wanted)
        array_set_c(last, "value", value_string(string_retain(text)));
    else if (!continues && !is_too_deep(parser) && is_wanted && array_count(outline->open_tags))
        add_entry(parser, last_of(outline->open_tags)->string, text, "cdata");
}
