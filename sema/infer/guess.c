#include "sema/infer/guess.h"

#include "base/memory.h"
#include "rt/ext/api.h"

enum { DEEPEST_ELEMENT = 3, KEY_TAGS = TYPE_INT | TYPE_STRING };

// An array of anything holds itself.
static const Guess any_element = {TYPE_MIXED | TAGS_REFERENCE, KEY_TAGS, .element = &any_element};

static const Guess *intern_guess(Guess parts) {
    static Map interned;
    if (!parts.tags) return NULL;
    Guess key;
    memset(&key, 0, sizeof key);
    key.tags = parts.tags;
    if (parts.tags & TYPE_ARRAY) key.key_tags = parts.key_tags, key.element = parts.element;
    if (parts.tags & TYPE_OBJECT)
        key.class = parts.class, key.closure = parts.closure, key.is_class_exact = parts.is_class_exact;
    if (memcmp(&key, &any_element, sizeof key) == 0) return &any_element;
    Guess *guess = map_get(&interned, (Text){(const char *)&key, sizeof key});
    if (guess) return guess;
    guess = memcpy(NEW(Guess), &key, sizeof key);
    map_put(&interned, (Text){(const char *)guess, sizeof key}, guess);
    return guess;
}

const Guess *guess_of_tags(uint32_t tags) { return intern_guess((Guess){tags, KEY_TAGS, .element = &any_element}); }
const Guess *guess_anything(void) { return guess_of_tags(TYPE_MIXED); }

static const Guess *truncated(const Guess *guess, int depth) {
    if (!guess || !guess->element || guess->element == &any_element) return guess;
    Guess parts = *guess;
    parts.element = depth ? truncated(guess->element, depth - 1) : &any_element;
    return parts.element == guess->element ? guess : intern_guess(parts);
}

const Guess *guess_of_array(uint32_t key_tags, const Guess *element) {
    return intern_guess((Guess){TYPE_ARRAY, key_tags, .element = truncated(element, DEEPEST_ELEMENT - 1)});
}

const Guess *guess_of_instance(const Class *class, bool is_exact) {
    is_exact = class && (is_exact || (class->declaration->flags & CLASS_FINAL));
    return intern_guess((Guess){TYPE_OBJECT, .class = class, .is_class_exact = is_exact});
}

const Guess *guess_of_closure(const Code *code) {
    return intern_guess(
        (Guess){TYPE_OBJECT, .class = class_builtin(&class_Closure), .closure = code, .is_class_exact = true});
}

const Guess *guess_of_value(Value value) {
    if (value.tag != TAG_ARRAY)
        return value.tag ? guess_of_tags(value_is_bool(value) ? TYPE_BOOL : 1U << value.tag) : NULL;
    const Guess *element = NULL;
    uint32_t key_tags = 0;
    ARRAY_FOR_EACH(entry, value.array) {
        element = guess_join(element, guess_of_value(entry.value));
        key_tags |= entry.key.string ? TYPE_STRING : TYPE_INT;
    }
    return guess_of_array(key_tags, element);
}

uint32_t tags_of_type(const Type *type) {
    if (!type_is_declared(type)) return TYPE_MIXED;
    return (type->mask & TYPE_MIXED) | (type->class_count || (type->mask & TYPE_STATIC) ? TYPE_OBJECT : 0) |
           (type->mask & TYPE_CALLABLE ? TYPE_OBJECT | TYPE_STRING | TYPE_ARRAY : 0) |
           (type->mask & TYPE_VOID ? TYPE_NULL : 0);
}

const Guess *guess_of_type(const Type *type, const Class *scope) {
    const Guess *object = type->mask & TYPE_STATIC ? guess_of_instance(scope, false) : NULL;
    for (uint32_t i = 0; i < type->class_count; i++) {
        const String *name = type->classes[i].name;
        object = guess_join(
            object, guess_of_instance(relative_class_named(name) == RELATIVE_SELF ? scope : class_named(name), false));
    }
    return guess_join(object, guess_of_tags(tags_of_type(type) & ~(uint32_t)(object ? TYPE_OBJECT : 0)));
}

const Guess *guess_join(const Guess *left, const Guess *right) {
    if (!left || !right || left == right) return left ? left : right;
    Guess parts = *(left->tags & TYPE_OBJECT ? left : right);
    parts.tags = left->tags | right->tags;
    parts.key_tags = left->key_tags | right->key_tags;
    parts.element = left->element == &any_element || right->element == &any_element
                        ? &any_element
                        : guess_join(left->element, right->element);
    if (left->tags & right->tags & TYPE_OBJECT) {
        parts.class = left->class && right->class ? common_supertype(left->class, right->class) : NULL;
        parts.is_class_exact = left->class == right->class && left->is_class_exact && right->is_class_exact;
        if (left->closure != right->closure) parts.closure = NULL;
    }
    return intern_guess(parts);
}

const Guess *guess_with_tags(const Guess *guess, uint32_t tags) {
    if (guess_tags(guess) == tags) return guess;
    Guess parts = guess ? *guess : (Guess){0};
    parts.tags = tags;
    return intern_guess(parts);
}

const Guess *guess_through_type(const Guess *guess, const Type *type, const Class *scope) {
    if (!guess || (tags_of_type(type) & TYPE_MIXED) == TYPE_MIXED) return guess;
    const Guess *declared = guess_of_type(type, scope);
    if (!declared) return NULL;
    Guess parts = *guess;
    parts.tags = declared->tags | (guess->tags & TAGS_REFERENCE);
    bool says_more = (guess->tags & TYPE_OBJECT) && guess->class &&
                     (!declared->class || class_is_subtype(guess->class, declared->class));
    if (!says_more)
        parts.class = declared->class, parts.is_class_exact = declared->is_class_exact, parts.closure = NULL;
    return intern_guess(parts);
}

const Guess *guess_element(const Guess *array) { return array ? array->element : NULL; }

// Printing.

static void add_member(TextBuffer *text, const char *name) {
    text_append_format(text, "%s%s", text->length ? "|" : "", name);
}

static Text describe(uint32_t tags, const char *array, const char *object) {
    const struct {
        uint32_t tags;
        const char *name;
    } names[] = {{TYPE_MIXED, "mixed"},         {TYPE_INT, "int"},
                 {TYPE_FLOAT, "float"},         {TYPE_STRING, "string"},
                 {TYPE_ARRAY, array},           {TYPE_OBJECT, object},
                 {TYPE_RESOURCE, "resource"},   {TYPE_BOOL, "bool"},
                 {TYPE_FALSE, "false"},         {TYPE_TRUE, "true"},
                 {TYPE_NULL, "null"},           {TAGS_REFERENCE, "reference"},
                 {TAGS_UNDEFINED, "undefined"}, {TAGS_INDIRECT, "indirect"},
                 {TAGS_POINTER, "pointer"},     {TAGS_BOX, "box"}};
    TextBuffer text = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if ((tags & names[i].tags) != names[i].tags) continue;
        add_member(&text, names[i].name);
        tags &= ~names[i].tags;
    }
    return text.length ? text_finish(&text) : text_of("never");
}

Text tags_to_text(uint32_t tags) { return describe(tags, "array", "object"); }

Text guess_to_text(const Guess *guess) {
    if (!guess) return tags_to_text(0);
    bool has_details = guess->element && guess->element != &any_element;
    return describe(guess->tags,
                    has_details ? text_format("array<%s>", guess_to_text(guess->element).bytes).bytes : "array",
                    guess->class ? guess->class->declaration->name->bytes : "object");
}
