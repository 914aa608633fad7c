// rt/ext/dom/modern/tokens.c: TokenList, a view of an element's class attribute that keeps nothing of its own.
#include "rt/core/library/internal_iterator.h"
#include "rt/ext/dom/modern/modern.h"

typedef struct TokenList {
    Object *element;
} TokenList;

// Moves *cursor to the next word, and gives its length; zero at the end.
static size_t next_token(const char **cursor) {
    *cursor += strspn(*cursor, HTML_SPACES);
    return strcspn(*cursor, HTML_SPACES);
}

Array *dom_tokens_of(const String *text) {
    Array *tokens = array_new_hashed(0);
    const char *cursor = text->bytes;
    for (size_t length; (length = next_token(&cursor)); cursor += length) {
        String *token = string_new(cursor, length);
        array_set(tokens, key_name(token), VALUE_TRUE);
        string_release(token);
    }
    return tokens;
}

bool dom_tokens_include(const String *text, const String *token, bool is_caseless) {
    const char *cursor = text->bytes;
    for (size_t length; (length = next_token(&cursor)); cursor += length)
        if (!(is_caseless ? bytes_compare_caseless : bytes_compare)(cursor, length, token->bytes, token->length))
            return true;
    return false;
}

bool element_has_class(const xmlNode *element, const String *name) {
    const xmlAttr *attribute = attribute_find(element, NULL, "class");
    String *text = attribute ? attribute_value(attribute) : NULL;
    bool has_it = text && dom_tokens_include(text, name, document_of(element)->options.is_quirky);
    string_release(text);
    return has_it;
}

Value dom_token_list_of(Object *element) {
    Object *self = object_new(CLASS(Dom_TokenList));
    NATIVE(TokenList, self)->element = object_retain(element);
    return value_object(self);
}

// NULL after throwing.
static xmlNode *element_of(Object *self) {
    Object *element = NATIVE(TokenList, self)->element;
    if (!element) dom_throw(DOM_ERROR(INVALID_STATE));
    return element ? dom_this_node(element) : NULL;
}

static xmlAttr *attribute_of(Object *self) {
    return element_of(self) ? attribute_find(element_of(self), NULL, "class") : NULL;
}
static String *text_of(Object *self) {
    return attribute_of(self) ? attribute_value(attribute_of(self)) : string_empty();
}

static Array *read_tokens(Object *self) {
    String *text = text_of(self);
    Array *tokens = dom_tokens_of(text);
    string_release(text);
    return tokens;
}

static void write_tokens(Object *self, OWNED Array *tokens) {
    Buffer joined = {0};
    ARRAY_FOR_EACH(entry, tokens) {
        if (joined.length) buffer_add_byte(&joined, ' ');
        buffer_add_string(&joined, entry.key.string);
    }
    String *text = buffer_finish(&joined);
    if (!has_thrown() && (text->length || attribute_of(self)))
        dom_attribute_set(element_of(self), NULL, (const xmlChar *)"class", text);
    string_release(text);
    array_release(tokens);
}

static bool check_token(const String *token, uint32_t position) {
    if (!argument_is_path(token, position)) return false;
    if (!token->length)
        dom_throw_because(DOM_ERROR(SYNTAX), "The empty string is not a valid token");
    else if (strpbrk(token->bytes, HTML_SPACES))
        dom_throw_because(DOM_ERROR(INVALID_CHARACTER), "The token must not contain any ASCII whitespace");
    return !has_thrown();
}

static void change(Object *self, Variadic names, bool adds) {
    for (uint32_t i = 0; i < names.count; i++)
        if (!check_token(names.values[i].string, i + 1)) return;
    Array *tokens = read_tokens(self);
    for (size_t i = 0; i < names.count; i++) {
        if (adds)
            array_set(tokens, key_name(names.values[i].string), VALUE_TRUE);
        else
            array_remove(tokens, key_name(names.values[i].string));
    }
    write_tokens(self, tokens);
}

void php_Dom_TokenList__add(Object *self, Variadic names) { change(self, names, true); }
void php_Dom_TokenList__remove(Object *self, Variadic names) { change(self, names, false); }

bool php_Dom_TokenList__contains(Object *self, String *token) {
    if (!argument_is_path(token, 1)) return false;
    String *text = text_of(self);
    bool has_it = dom_tokens_include(text, token, false);
    string_release(text);
    return has_it;
}

bool php_Dom_TokenList__toggle(Object *self, String *token, Value force) {
    if (!check_token(token, 1)) return false;
    bool has_it = php_Dom_TokenList__contains(self, token),
         is_wanted = force.tag == TAG_NULL ? !has_it : force.tag == TAG_TRUE;
    Value name = value_string(token);
    if (is_wanted != has_it) change(self, (Variadic){&name, .count = 1}, is_wanted);
    return is_wanted;
}

bool php_Dom_TokenList__replace(Object *self, String *old, String *token) {
    if (!check_token(old, 1) || !check_token(token, 2) || !php_Dom_TokenList__contains(self, old)) return false;
    Array *before = read_tokens(self), *after = array_new_hashed(array_count(before));
    ARRAY_FOR_EACH(entry, before)
        array_set(after, string_equals(entry.key.string, old) ? key_name(token) : entry.key, VALUE_TRUE);
    array_release(before);
    write_tokens(self, after);
    return true;
}

bool php_Dom_TokenList__supports(UNUSED Object *self, String *token) {
    if (argument_is_path(token, 1))
        throw_error(CLASS(TypeError), "Attribute \"class\" does not define any supported tokens");
    return false;
}

int64_t php_Dom_TokenList__count(Object *self) {
    Array *tokens = read_tokens(self);
    int64_t count = array_count(tokens);
    array_release(tokens);
    return count;
}

String *php_Dom_TokenList__item(Object *self, int64_t index) {
    Array *tokens = read_tokens(self);
    String *token =
        (uint64_t)index < array_count(tokens) ? string_retain(array_key_at(tokens, (uint32_t)index).string) : NULL;
    array_release(tokens);
    return token;
}

static Value read_element(Object *self, Value key, UNUSED Fetch fetch) {
    int64_t index;
    String *token = dom_offset_to_index(self, value_deref(key), &index) ? php_Dom_TokenList__item(self, index) : NULL;
    return token ? value_string(token) : VALUE_NULL;
}

static bool has_element(Object *self, Value key, Presence presence) {
    Value token = read_element(self, key, FETCH_QUIET);
    bool is_present = token.tag == TAG_STRING && value_has_presence(token, presence);
    value_release(token);
    return is_present;
}

typedef struct TokenIterator {
    Iterator iterator;
    int64_t index;
} TokenIterator;

static void rewind_tokens(Iterator *iterator) { ((TokenIterator *)iterator)->index = 0; }
static void advance(Iterator *iterator) { ((TokenIterator *)iterator)->index++; }
static Value current_key(Iterator *iterator) { return value_int(((TokenIterator *)iterator)->index); }
static bool is_valid(Iterator *iterator) {
    return has_element(iterator->subject.object, current_key(iterator), PRESENCE_EXISTS);
}
static Value current_token(Iterator *iterator) {
    return read_element(iterator->subject.object, current_key(iterator), FETCH_READ);
}

static Iterator *iterate(Object *self, bool by_reference) {
    static const IteratorMethods methods = {rewind_tokens, is_valid, current_token, current_key, advance, NULL};
    if (by_reference) throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
    return by_reference ? NULL : iterator_allocate(sizeof(TokenIterator), &methods, value_object(object_retain(self)));
}

Object *php_Dom_TokenList__getIterator(Object *self) { return internal_iterator_new(iterate(self, false)); }

static void destroy(Object *self) { object_release(NATIVE(TokenList, self)->element); }
static void visit(Object *self, Visitor *visitor) {
    visit_value(visitor, value_object_or_null(NATIVE(TokenList, self)->element));
}

const ObjectHandlers handlers_Dom_TokenList = {.native_size = NATIVE_SIZE(TokenList),
                                               .destroy = destroy,
                                               .visit = visit,
                                               .read_element = read_element,
                                               .has_element = has_element,
                                               .iterate = iterate,
                                               DOM_PROPERTY_HANDLERS};

GETTER(length) { return value_int(php_Dom_TokenList__count(self)); }
GETTER(value) { return value_string(text_of(self)); }
SETTER(value) {
    if (string_has_nul(value.string))
        throw_error(CLASS(ValueError), "Value must not contain any null bytes");
    else if (element_of(self))
        dom_attribute_set(element_of(self), NULL, (const xmlChar *)"class", value.string);
}

const Accessor modern_token_accessors[] = {READABLE("length", length), WRITABLE("value", value), {0}};
