// sema/check/type.c: the checks of declared types.
#include "base/memory.h"
#include "sema/check/state.h"

// In the order of printing. `iterable` also stands for the class Traversable.
static const struct {
    const char *name;
    uint32_t keywords;
} keyword_names[] = {
    {"mixed", KEYWORD_MIXED}, {"static", KEYWORD_STATIC},  {"callable", KEYWORD_CALLABLE}, {"object", KEYWORD_OBJECT},
    {"array", KEYWORD_ARRAY}, {"iterable", KEYWORD_ARRAY}, {"string", KEYWORD_STRING},     {"int", KEYWORD_INT},
    {"float", KEYWORD_FLOAT}, {"bool", KEYWORD_BOOL},      {"false", KEYWORD_FALSE},       {"true", KEYWORD_TRUE},
    {"void", KEYWORD_VOID},   {"never", KEYWORD_NEVER},    {"null", KEYWORD_NULL},
};

uint32_t type_keywords_of(const Node *type) {
    if (!type) return 0;
    uint32_t keywords = type->flags & AST_NULLABLE ? KEYWORD_NULL : 0;
    NODE_FOR_EACH(member, type) keywords |= type_keywords_of(member);
    if (type->kind != NODE_NAME || type->name_kind == NAME_RESOLVED) return keywords;
    for (size_t i = 0; i < COUNT_OF(keyword_names); i++)
        if (text_is(type->text, keyword_names[i].name)) keywords |= keyword_names[i].keywords;
    return keywords;
}

Node *implied_type(const char *keyword) {
    Node *type = node_new(NODE_NAME, (Span){0});
    type->name_kind = NAME_BUILTIN_TYPE;
    type->text = type->written = text_of(keyword);
    return type;
}

// Printing

static Text intersection_text(ClassIntersection classes) {
    TextBuffer text = {0};
    VECTOR_FOR_EACH(class, &classes) text_append_format(&text, text.length ? "&%s" : "%s", class->bytes);
    return text_finish(&text);
}

Text checked_type_text(CheckedType type) {
    VECTOR(Text) parts = {0};
    bool has_intersection = false;
    VECTOR_FOR_EACH(classes, &type.classes) {
        bool needs_parentheses = classes->count > 1 && (type.classes.count > 1 || type.keywords);
        VECTOR_PUSH(&parts, text_format(needs_parentheses ? "(%s)" : "%s", intersection_text(*classes).bytes));
        has_intersection |= classes->count > 1;
    }
    uint32_t left = type.keywords;
    for (size_t i = 0; i < COUNT_OF(keyword_names); i++) {
        if ((left & keyword_names[i].keywords) != keyword_names[i].keywords) continue;
        VECTOR_PUSH(&parts, text_of(keyword_names[i].name));
        left &= ~keyword_names[i].keywords;
    }
    if (parts.count == 2 && (type.keywords & KEYWORD_NULL) && !has_intersection)
        return text_concat(text_of("?"), parts.items[0]);
    TextBuffer text = {0};
    VECTOR_FOR_EACH(part, &parts) text_append_format(&text, text.length ? "|%s" : "%s", part->bytes);
    return text_finish(&text);
}

const char *keywords_text(uint32_t keywords) { return checked_type_text((CheckedType){.keywords = keywords}).bytes; }

// Single types

static Text class_of_name(Checker *checker, const Node *name) {
    if (name->name_kind == NAME_RESOLVED) {
        check_class_name_is_free(checker, name->text, "a type name");
        return name->text;
    }
    check_class_keyword(checker, name);
    if (!checker->class || !is_class_scope_known(checker)) return name->written;
    const Node *parent = checker->class->node->class.parent;
    return name->name_kind == NAME_PARENT && parent ? parent->text : checker->class->name;
}

static CheckedType check_single_type(Checker *checker, const Node *name) {
    Node bare = *name;
    bare.flags = 0;
    CheckedType type = {.keywords = type_keywords_of(&bare)};
    ClassIntersection classes = {0};
    if (name->name_kind == NAME_STATIC) check_class_keyword(checker, name);
    if (!type.keywords) VECTOR_PUSH(&classes, class_of_name(checker, name));
    if (type.keywords && text_is(name->text, "iterable")) VECTOR_PUSH(&classes, text_of("Traversable"));
    if (classes.count) VECTOR_PUSH(&type.classes, classes);
    return type;
}

// Intersections and unions

static bool includes_class(ClassIntersection classes, Text name) {
    VECTOR_FOR_EACH(class, &classes)
        if (text_equal_caseless(*class, name)) return true;
    return false;
}

static CheckedType check_intersection(Checker *checker, const Node *node) {
    ClassIntersection classes = {0};
    NODE_FOR_EACH(name, node) {
        CheckedType member = check_single_type(checker, name);
        Text text = checked_type_text(member);
        if (member.keywords || text_is_caseless(text, "self") || text_is_caseless(text, "parent"))
            CHECK_FAIL(checker, "Type %s cannot be part of an intersection type", text.bytes);
        if (includes_class(classes, text)) CHECK_FAIL(checker, "Duplicate type %s is redundant", text.bytes);
        VECTOR_PUSH(&classes, text);
    }
    CheckedType type = {0};
    VECTOR_PUSH(&type.classes, classes);
    return type;
}

static void check_alternatives_differ(Checker *checker, ClassIntersection later, ClassIntersection earlier) {
    ClassIntersection larger = later.count >= earlier.count ? later : earlier;
    ClassIntersection smaller = later.count >= earlier.count ? earlier : later;
    VECTOR_FOR_EACH(class, &smaller)
        if (!includes_class(larger, *class)) return;
    const char *larger_text = intersection_text(larger).bytes;
    const char *smaller_text = intersection_text(smaller).bytes;
    if (larger.count == 1)
        CHECK_FAIL(checker, "Duplicate type %s is redundant", larger_text);
    else if (larger.count == smaller.count)
        CHECK_FAIL(checker, "Type %s is redundant with type %s", larger_text, smaller_text);
    else
        CHECK_FAIL(checker, "Type %s is redundant as it is more restrictive than type %s", larger_text, smaller_text);
}

static void add_to_union(Checker *checker, CheckedType *type, CheckedType member) {
    CheckedType overlap = {.keywords = type->keywords & member.keywords};
    if (member.keywords == KEYWORD_MIXED) CHECK_FAIL(checker, "Type mixed can only be used as a standalone type");
    if (overlap.keywords) CHECK_FAIL(checker, "Duplicate type %s is redundant", checked_type_text(overlap).bytes);
    if ((type->keywords & KEYWORD_BOOL) && (member.keywords & KEYWORD_BOOL))
        CHECK_FAIL(checker, "Type contains both true and false, bool must be used instead");
    type->keywords |= member.keywords;
    if (!member.classes.count) return;
    VECTOR_FOR_EACH(earlier, &type->classes) check_alternatives_differ(checker, member.classes.items[0], *earlier);
    VECTOR_PUSH(&type->classes, member.classes.items[0]);
}

static CheckedType check_union(Checker *checker, const Node *node) {
    CheckedType type = {0};
    bool names_class = false;
    NODE_FOR_EACH(part, node) {
        CheckedType member = check_type(checker, part);
        names_class |= !member.keywords || member.keywords == KEYWORD_STATIC;
        add_to_union(checker, &type, member);
    }
    if ((type.keywords & KEYWORD_OBJECT) && names_class)
        CHECK_FAIL(checker, "Type %s contains both object and a class type, which is redundant",
                   checked_type_text(type).bytes);
    return type;
}

CheckedType check_type(Checker *checker, const Node *node) {
    if (!node) return (CheckedType){0};
    if (node->kind == NODE_INTERSECTION_TYPE) return check_intersection(checker, node);
    CheckedType type = node->kind == NODE_UNION_TYPE ? check_union(checker, node) : check_single_type(checker, node);
    if (node->flags & AST_NULLABLE) {
        if (type.keywords == KEYWORD_MIXED)
            CHECK_FAIL(checker, "Type mixed cannot be marked as nullable since mixed already includes null");
        if (type.keywords == KEYWORD_NULL) CHECK_FAIL(checker, "null cannot be marked as nullable");
        type.keywords |= KEYWORD_NULL;
    }
    if ((type.keywords & KEYWORD_VOID) && (type.classes.count || type.keywords != KEYWORD_VOID))
        CHECK_FAIL(checker, "Void can only be used as a standalone type");
    if ((type.keywords & KEYWORD_NEVER) && (type.classes.count || type.keywords != KEYWORD_NEVER))
        CHECK_FAIL(checker, "never can only be used as a standalone type");
    return type;
}
