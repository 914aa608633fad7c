// rt/ext/standard/markup.c: attributes, and get_meta_tags().
#include "rt/ext/standard/markup.h"

#include <strings.h>

#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

#define SPACES " \t\r\n"

bool tag_next_attribute(const char **cursor, TagAttribute *attribute) {
    const char *at = *cursor += strspn(*cursor, SPACES "/=");
    if (!*at || *at == '>') return false;
    *attribute = (TagAttribute){.name = at, .name_end = at + strcspn(at, SPACES "=>")};
    at = *cursor = attribute->name_end + strspn(attribute->name_end, SPACES);
    if (*at != '=') return true;
    at += 1 + strspn(at + 1, SPACES);
    bool is_quoted = *at == '"' || *at == '\'';
    attribute->value = at + is_quoted;
    attribute->value_end = attribute->value + strcspn(attribute->value, !is_quoted   ? SPACES ">"
                                                                        : *at == '"' ? "\">"
                                                                                     : "'>");
    *cursor = attribute->value_end + (is_quoted && *attribute->value_end == *at);
    return true;
}

bool tag_attribute_is(const TagAttribute *attribute, const char *name) {
    return bytes_compare_caseless(attribute->name, (size_t)(attribute->name_end - attribute->name), name,
                                  strlen(name)) == 0;
}

static void add_meta_tag(Array *tags, const TagAttribute *name, const TagAttribute *content) {
    Buffer spelling = {0};
    for (const char *at = name->value; at < name->value_end; at++)
        buffer_add_byte(&spelling, byte_is_one_of(*at, ".\\+*?[^]$() ") ? '_' : ascii_lower(*at));
    String *key = buffer_finish(&spelling);
    array_set(tags, key_string(key),
              value_string(content->value ? string_between(content->value, content->value_end) : string_empty()));
    string_release(key);
}

static Array *read_meta_tags(const char *at) {
    Array *tags = array_new(0);
    while ((at = strchr(at, '<')) && strncasecmp(++at, "/head", strlen("/head")) != 0) {
        TagAttribute attribute, name = {0}, content = {0};
        if (!tag_next_attribute(&at, &attribute) || !tag_attribute_is(&attribute, "meta")) continue;
        while (tag_next_attribute(&at, &attribute)) {
            if (tag_attribute_is(&attribute, "name")) name = attribute;
            if (tag_attribute_is(&attribute, "content")) content = attribute;
        }
        if (name.value && *at) add_meta_tag(tags, &name, &content);
    }
    return tags;
}

Value php_get_meta_tags(String *filename, bool use_include_path) {
    String *text = stream_read_file(filename, use_include_path ? OPEN_USING_INCLUDE_PATH : 0, NULL);
    Array *tags = text ? read_meta_tags(text->bytes) : NULL;
    string_release(text);
    return value_array_or_false(tags);
}
