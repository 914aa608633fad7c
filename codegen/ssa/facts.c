#include "codegen/ssa/facts.h"

#include <inttypes.h>

#include "base/memory.h"

bool class_has_no_subclass(const Class *class) {
    return class->declaration->kind == KIND_ENUM || (class->declaration->flags & CLASS_FINAL) ||
           (!class_is_named_as_ancestor(class) && !plan_hazards().unknown_classes && !class->declaration->extension);
}

Facts facts_of_instance(uint32_t tags, const Class *class, Relation relation) {
    Facts facts = facts_of_tags(tags);
    facts.class = class;
    facts.relation = class_has_no_subclass(class) ? RELATION_EXACT : relation;
    return facts;
}

bool facts_imply_class(Facts facts, const Class *class, Relation relation) {
    if (!facts.class || !class_is_subtype(facts.class, class)) return false;
    if (facts.class == class && facts.relation >= relation) return true;
    return relation == RELATION_INSTANCE || (relation == RELATION_SAME_LAYOUT && !plan_hazards().hooks);
}

static void join_classes(Facts *joined, Facts left, Facts right) {
    if (!(left.tags & TYPE_OBJECT)) left = right;
    if (!(right.tags & TYPE_OBJECT)) right = left;
    if (!left.class || !right.class) return;
    if (left.class == right.class) {
        joined->class = left.class;
        joined->relation = left.relation < right.relation ? left.relation : right.relation;
    } else if (class_is_subtype(left.class, right.class) || class_is_subtype(right.class, left.class)) {
        joined->class = class_is_subtype(left.class, right.class) ? right.class : left.class;
        joined->relation = RELATION_INSTANCE;
    }
}

Facts facts_join(Facts left, Facts right) {
    if (!left.tags || !right.tags) return left.tags ? left : right;
    Facts joined = facts_of_tags(left.tags | right.tags);
    join_classes(&joined, left, right);
    joined.code = left.code == right.code ? left.code : NULL;
    joined.binding = left.binding == right.binding ? left.binding : BINDING_UNKNOWN;
    if (!(left.tags & TYPE_INT)) left = right;
    if (!(right.tags & TYPE_INT)) right = left;
    joined.low = left.low < right.low ? left.low : right.low;
    joined.high = left.high > right.high ? left.high : right.high;
    return joined;
}

Facts facts_meet(Facts left, Facts right) {
    Facts met = left;
    met.tags &= right.tags;
    bool says_more =
        right.class && (!left.class || (left.class == right.class ? right.relation > left.relation
                                                                  : !class_is_subtype(left.class, right.class) &&
                                                                        left.relation != RELATION_EXACT));
    if (says_more) met.class = right.class, met.relation = right.relation;
    if (!met.code) met.code = right.code;
    if (!met.binding) met.binding = right.binding;
    if (right.low > met.low) met.low = right.low;
    if (right.high < met.high) met.high = right.high;
    if (met.low > met.high) met.tags &= ~(uint32_t)TYPE_INT;
    if (!(met.tags & TYPE_INT)) met.low = INT64_MIN, met.high = INT64_MAX;
    if (!(met.tags & TYPE_OBJECT)) met.class = NULL, met.relation = RELATION_NONE;
    return met;
}

bool facts_are_equal(Facts left, Facts right) {
    return left.tags == right.tags && left.class == right.class && left.relation == right.relation &&
           left.code == right.code && left.binding == right.binding && left.low == right.low && left.high == right.high;
}

Text facts_to_text(Facts facts) {
    static const char *const relations[] = {"", "instance of", "laid out as", "exactly"};
    TextBuffer text = {0};
    text_append_string(&text, tags_to_text(facts.tags).bytes);
    if (facts.class)
        text_append_format(&text, " %s %s", relations[facts.relation], facts.class->declaration->name->bytes);
    if (facts.code) text_append_format(&text, " to %s", facts.code->function.name->bytes);
    if ((facts.tags & TYPE_INT) && facts.low != INT64_MIN) text_append_format(&text, " from %" PRId64, facts.low);
    if ((facts.tags & TYPE_INT) && facts.high != INT64_MAX) text_append_format(&text, " up to %" PRId64, facts.high);
    return text_finish(&text);
}
