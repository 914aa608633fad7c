// sema/check/jump.c: where break, continue and goto may lead.
#include <inttypes.h>

#include "base/memory.h"
#include "sema/check/state.h"

void check_enclosed(Checker *checker, EnclosureKind kind, const Node *body) {
    Enclosure *enclosure = NEW(Enclosure);
    *enclosure = (Enclosure){kind, checker->body->enclosure};
    checker->body->enclosure = enclosure;
    check_statement(checker, body);
    checker->body->enclosure = enclosure->outer;
}

// The loop or switch that is `levels` out from here, or NULL.
static const Enclosure *find_breakable(const Enclosure *enclosure, int64_t levels) {
    while (enclosure && (enclosure->kind == ENCLOSURE_FINALLY || --levels > 0)) enclosure = enclosure->outer;
    return enclosure;
}

static void warn_of_continued_switch(Checker *checker, const Enclosure *target, int64_t levels) {
    const char *count = levels == 1 ? "" : text_format(" %" PRId64, levels).bytes;
    Text advice = text_format(". Did you mean to use \"continue %" PRId64 "\"?", levels + 1);
    CHECK_WARN(checker, "\"continue%s\" targeting switch is equivalent to \"break%s\"%s", count, count,
               find_breakable(target->outer, 1) ? advice.bytes : "");
}

static int64_t check_levels(Checker *checker, const char *keyword, const Node *operand) {
    if (!operand) return 1;
    bool is_literal = operand->kind == NODE_INTEGER || operand->kind == NODE_FLOAT || operand->kind == NODE_STRING;
    if (!is_literal || operand->written.bytes)
        CHECK_FAIL(checker, "'%s' operator with non-integer operand is no longer supported", keyword);
    else if (operand->kind != NODE_INTEGER || operand->integer < 1)
        CHECK_FAIL(checker, "'%s' operator accepts only positive integers", keyword);
    else
        return operand->integer;
    return 1;
}

void check_break(Checker *checker, const Node *statement) {
    const char *keyword = statement->kind == NODE_BREAK ? "break" : "continue";
    int64_t levels = check_levels(checker, keyword, statement->statement.value);
    const Enclosure *here = checker->body->enclosure;
    const Enclosure *target = find_breakable(here, levels);
    if (!find_breakable(here, 1))
        CHECK_FAIL(checker, "'%s' not in the 'loop' or 'switch' context", keyword);
    else if (!target)
        CHECK_FAIL(checker, "Cannot '%s' %" PRId64 " levels", keyword, levels);
    else if (statement->kind == NODE_CONTINUE && target->kind == ENCLOSURE_SWITCH)
        warn_of_continued_switch(checker, target, levels);
    VECTOR_PUSH(&checker->body->jumps, (CheckedJump){statement, here, target});
}

void check_label(Checker *checker, const Node *label) {
    Text name = label->label.name->text;
    if (!map_add(&checker->body->labels, name, (void *)checker->body->enclosure))
        CHECK_FAIL(checker, "Label '%s' already defined", name.bytes);
}

void check_goto(Checker *checker, const Node *statement) {
    VECTOR_PUSH(&checker->body->jumps, (CheckedJump){statement, checker->body->enclosure, NULL});
}

static bool lies_within(const Enclosure *inner, const Enclosure *outer) {
    while (inner && inner != outer) inner = inner->outer;
    return inner == outer;
}

static const Enclosure *find_finally(const Enclosure *enclosure) {
    while (enclosure && enclosure->kind != ENCLOSURE_FINALLY) enclosure = enclosure->outer;
    return enclosure;
}

static const Enclosure *check_goto_target(Checker *checker, const CheckedJump *jump) {
    Text label = jump->node->label.name->text;
    if (!map_has(&checker->body->labels, label)) CHECK_FAIL(checker, "'goto' to undefined label '%s'", label.bytes);
    const Enclosure *target = map_get(&checker->body->labels, label);
    if (!lies_within(jump->from, find_breakable(target, 1)))
        CHECK_FAIL(checker, "'goto' into loop or switch statement is disallowed");
    return target;
}

void check_jump_targets(Checker *checker) {
    VECTOR_FOR_EACH(jump, &checker->body->jumps) {
        checker_move_to(checker, jump->node);
        const Enclosure *target = jump->node->kind == NODE_GOTO ? check_goto_target(checker, jump) : jump->to;
        if (!lies_within(target, find_finally(jump->from)))
            CHECK_FAIL(checker, "jump out of a finally block is disallowed");
        if (!lies_within(jump->from, find_finally(target)))
            CHECK_FAIL(checker, "jump into a finally block is disallowed");
    }
}
