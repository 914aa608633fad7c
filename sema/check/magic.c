// sema/check/magic.c: the signatures that magic methods must have.
#include "base/memory.h"
#include "sema/check/state.h"

enum { ANY_COUNT = -1, ANY_RESULT = 0, NO_RESULT = -1 };
enum { MUST_BE_PUBLIC = 1 << 0, MUST_BE_STATIC = 1 << 1 };

typedef struct MagicRule {
    const char *name;
    int parameter_count;
    uint32_t demands;
    uint32_t parameters[2];  // the keyword that a declared type must include
    int result;              // the keywords that a declared type must stay within
} MagicRule;

static const MagicRule magic_rules[] = {
    {"__construct", ANY_COUNT, 0, {0}, NO_RESULT},
    {"__destruct", 0, 0, {0}, NO_RESULT},
    {"__clone", 0, 0, {0}, KEYWORD_VOID},
    {"__get", 1, MUST_BE_PUBLIC, {KEYWORD_STRING}, ANY_RESULT},
    {"__set", 2, MUST_BE_PUBLIC, {KEYWORD_STRING}, KEYWORD_VOID},
    {"__unset", 1, MUST_BE_PUBLIC, {KEYWORD_STRING}, KEYWORD_VOID},
    {"__isset", 1, MUST_BE_PUBLIC, {KEYWORD_STRING}, KEYWORD_BOOL},
    {"__call", 2, MUST_BE_PUBLIC, {KEYWORD_STRING, KEYWORD_ARRAY}, ANY_RESULT},
    {"__callStatic", 2, MUST_BE_PUBLIC | MUST_BE_STATIC, {KEYWORD_STRING, KEYWORD_ARRAY}, ANY_RESULT},
    {"__toString", 0, MUST_BE_PUBLIC, {0}, KEYWORD_STRING},
    {"__debugInfo", 0, MUST_BE_PUBLIC, {0}, KEYWORD_ARRAY | KEYWORD_NULL},
    {"__serialize", 0, MUST_BE_PUBLIC, {0}, KEYWORD_ARRAY},
    {"__unserialize", 1, MUST_BE_PUBLIC, {KEYWORD_ARRAY}, KEYWORD_VOID},
    {"__set_state", 1, MUST_BE_PUBLIC | MUST_BE_STATIC, {KEYWORD_ARRAY}, KEYWORD_OBJECT},
    {"__invoke", ANY_COUNT, MUST_BE_PUBLIC, {0}, ANY_RESULT},
    {"__sleep", 0, MUST_BE_PUBLIC, {0}, KEYWORD_ARRAY},
    {"__wakeup", 0, MUST_BE_PUBLIC, {0}, KEYWORD_VOID},
};

static void check_parameter_count(Checker *checker, const Node *parameters, int wanted) {
    const char *name = checker->body->name.bytes;
    int count = 0;
    uint32_t flags = 0;
    NODE_FOR_EACH(parameter, parameters) {
        if (parameter->flags & AST_SPREAD) continue;
        count++;
        flags |= parameter->flags;
    }
    if (count != wanted && wanted == 0) CHECK_FAIL(checker, "Method %s() cannot take arguments", name);
    if (count != wanted)
        CHECK_FAIL(checker, "Method %s() must take exactly %d argument%s", name, wanted, wanted == 1 ? "" : "s");
    if (flags & AST_BY_REFERENCE) CHECK_FAIL(checker, "Method %s() cannot take arguments by reference", name);
}

static void check_parameter_types(Checker *checker, const Node *parameters, const MagicRule *rule) {
    NODE_FOR_EACH(parameter, parameters) {
        uint32_t wanted = parameter_index < COUNT_OF(rule->parameters) ? rule->parameters[parameter_index] : 0;
        if (wanted && parameter->parameter.type && !(type_keywords_of(parameter->parameter.type) & wanted))
            CHECK_FAIL(checker, "%s(): Parameter #%u ($%s) must be of type %s when declared", checker->body->name.bytes,
                       parameter_index + 1, parameter->parameter.name->text.bytes, keywords_text(wanted));
    }
}

static bool names_class(const Node *type) {
    NODE_FOR_EACH(member, type)
        if (names_class(member)) return true;
    return type->kind == NODE_NAME && (type->name_kind != NAME_BUILTIN_TYPE || text_is(type->text, "iterable"));
}

static void check_result(Checker *checker, const Node *method, int wanted) {
    const char *name = checker->body->name.bytes;
    const Node *type = method->function.return_type;
    if (wanted == NO_RESULT && type) CHECK_FAIL(checker, "Method %s() cannot declare a return type", name);
    if ((wanted == NO_RESULT || wanted == KEYWORD_VOID) && has_attribute(method->function.attributes, "NoDiscard"))
        CHECK_FAIL(checker, "Method %s cannot be #[\\NoDiscard]", name);
    if (!type || wanted == ANY_RESULT || wanted == NO_RESULT) return;
    uint32_t surplus = type_keywords_of(type) & ~(uint32_t)(wanted | KEYWORD_NEVER | KEYWORD_STATIC);
    if (surplus || (names_class(type) && wanted != KEYWORD_OBJECT))
        CHECK_FAIL(checker, "%s(): Return type must be %s when declared", name, keywords_text((uint32_t)wanted));
}

static void check_against_rule(Checker *checker, const Node *method, const MagicRule *rule) {
    const char *name = checker->body->name.bytes;
    bool is_static = method->flags & AST_STATIC;
    if (rule->parameter_count != ANY_COUNT)
        check_parameter_count(checker, method->function.parameters, rule->parameter_count);
    if (is_static != !!(rule->demands & MUST_BE_STATIC))
        CHECK_FAIL(checker, "Method %s() %s be static", name, is_static ? "cannot" : "must");
    if ((rule->demands & MUST_BE_PUBLIC) && (method->flags & (AST_PROTECTED | AST_PRIVATE)))
        diagnose(checker->diagnostics, SEVERITY_WARNING, checker->position,
                 "The magic method %s() must have public visibility", name);
    check_parameter_types(checker, method->function.parameters, rule);
    check_result(checker, method, rule->result);
}

void check_magic_method(Checker *checker, const Node *method) {
    for (size_t i = 0; i < COUNT_OF(magic_rules); i++)
        if (text_is_caseless(method->function.name->text, magic_rules[i].name))
            check_against_rule(checker, method, &magic_rules[i]);
}
