// rt/ext/tokenizer/tokenizer.c: token_get_all(), token_name() and PhpToken.
#include "rt/ext/tokenizer/token_list.h"
#include "tokenizer_stubs.h"

static TokenList read_tokens(const String *code, int64_t flags) {
    return token_list_read(code, flags & CONSTANT_TOKEN_PARSE ? READ_AS_PARSER : READ_AS_LEXER);
}

static const char *name_of(int64_t id) { return id > 0 && id < T_AFTER_LAST ? token_kind_name((TokenKind)id) : NULL; }

static Value describe_token(const TokenList *list, const Token *token) {
    Value text = value_string(token_list_text(list, token));
    if (token->kind < T_BEFORE_FIRST) return text;
    Array *triple = array_new(3);
    array_append(triple, value_int(token->kind));
    array_append(triple, text);
    array_append(triple, value_int(token->span.line));
    return value_array(triple);
}

Array *php_token_get_all(String *code, int64_t flags) {
    TokenList list = read_tokens(code, flags);
    Array *result = has_thrown() ? NULL : array_new(list.tokens.count);
    if (result)
        VECTOR_FOR_EACH(token, &list.tokens) array_append(result, describe_token(&list, token));
    token_list_free(&list);
    return result;
}

String *php_token_name(int64_t id) { return string_from_c(name_of(id) ? name_of(id) : "UNKNOWN"); }

// PhpToken

static void fill_token(Object *token, int64_t id, OWNED String *text, int64_t line, int64_t position) {
    slot_assign(&token->slots[SLOT_PhpToken__id], value_int(id));
    slot_assign(&token->slots[SLOT_PhpToken__text], value_string(text));
    slot_assign(&token->slots[SLOT_PhpToken__line], value_int(line));
    slot_assign(&token->slots[SLOT_PhpToken__pos], value_int(position));
}

Array *php_PhpToken__tokenize(Class *called, String *code, int64_t flags) {
    if (called->flags & CLASS_ABSTRACT) {
        throw_error(CLASS(Error), "Cannot instantiate abstract class %s", called->name->bytes);
        return NULL;
    }
    if (!class_initialize(called)) return NULL;
    TokenList list = read_tokens(code, flags);
    Array *result = has_thrown() ? NULL : array_new(list.tokens.count);
    for (size_t i = 0; result && i < list.tokens.count; i++) {
        const Token *token = &list.tokens.items[i];
        Object *object = object_allocate(called);
        fill_token(object, token->kind, token_list_text(&list, token), token->span.line, token->span.start);
        array_append(result, value_object(object));
    }
    token_list_free(&list);
    return result;
}

void php_PhpToken____construct(Object *self, int64_t id, String *text, int64_t line, int64_t position) {
    fill_token(self, id, string_retain(text), line, position);
}

// Borrowed; undefined after throwing.
static Value read_slot(Object *token, uint32_t slot) {
    Value value = value_deref(token->slots[slot]);
    if (value.tag == TAG_UNDEFINED)
        throw_error(CLASS(Error), "Typed property PhpToken::$%s must not be accessed before initialization",
                    slot == SLOT_PhpToken__id ? "id" : "text");
    return value;
}

// `kind` is an int or a string.
static bool token_matches(Object *token, Value kind) {
    Value own = read_slot(token, kind.tag == TAG_INT ? SLOT_PhpToken__id : SLOT_PhpToken__text);
    if (own.tag != kind.tag) return false;
    return kind.tag == TAG_INT ? own.integer == kind.integer : string_equals(own.string, kind.string);
}

bool php_PhpToken__is(Object *self, Value kind) {
    if (kind.tag == TAG_INT || kind.tag == TAG_STRING) return token_matches(self, kind);
    if (kind.tag != TAG_ARRAY) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type string|int|array, %s given", value_name(kind));
        return false;
    }
    ARRAY_FOR_EACH(entry, kind.array) {
        if (entry.value.tag != TAG_INT && entry.value.tag != TAG_STRING)
            throw_argument_error(CLASS(TypeError), 1, "must only have elements of type string|int, %s given",
                                 value_name(entry.value));
        else if (token_matches(self, entry.value))
            return true;
        if (has_thrown()) break;
    }
    return false;
}

bool php_PhpToken__isIgnorable(Object *self) {
    Value id = read_slot(self, SLOT_PhpToken__id);
    return id.tag == TAG_INT && name_of(id.integer) && token_kind_is_trivia((TokenKind)id.integer);
}

String *php_PhpToken__getTokenName(Object *self) {
    Value id = read_slot(self, SLOT_PhpToken__id);
    if (id.tag != TAG_INT) return NULL;
    if (id.integer <= UINT8_MAX) return string_of_byte((unsigned char)id.integer);
    return name_of(id.integer) ? string_from_c(name_of(id.integer)) : NULL;
}

String *php_PhpToken____toString(Object *self) {
    Value text = read_slot(self, SLOT_PhpToken__text);
    return text.tag == TAG_STRING ? string_retain(text.string) : NULL;
}
