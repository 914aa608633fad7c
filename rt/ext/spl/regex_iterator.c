// rt/ext/spl/regex_iterator.c: RegexIterator, a filter built on the preg_ functions.
#include "pcre_stubs.h"
#include "rt/ext/spl/outer_iterator.h"

static bool check_mode(int64_t mode, uint32_t position) {
    if (mode >= CONSTANT_RegexIterator__MATCH && mode <= CONSTANT_RegexIterator__REPLACE) return true;
    throw_argument_error(CLASS(ValueError), position,
                         "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, RegexIterator::ALL_MATCHES, "
                         "RegexIterator::SPLIT, or RegexIterator::REPLACE");
    return false;
}

static bool check_pattern(String *pattern) {
    Class *previous = warnings_throw_as(CLASS(InvalidArgumentException));
    php_preg_match(pattern, LITERAL(""), NULL, 0, 0);
    warnings_throw_as(previous);
    return !has_thrown();
}

void php_RegexIterator____construct(Object *self, Object *iterator, String *pattern, int64_t mode, int64_t flags,
                                    int64_t preg_flags) {
    Outer *outer = check_mode(mode, 3) && check_pattern(pattern) ? outer_construct(self, iterator) : NULL;
    if (!outer) return;
    outer->pattern = value_string(string_retain(pattern));
    outer->mode = mode;
    outer->flags = flags;
    outer->preg_flags = preg_flags;
}

static bool replace_with_matches(Outer *outer, String *subject) {
    Reference *matches = reference_new(VALUE_NULL);
    Value count = (outer->mode == CONSTANT_RegexIterator__ALL_MATCHES ? php_preg_match_all : php_preg_match)(
        outer->pattern.string, subject, matches, outer->preg_flags, 0);
    value_replace(&outer->current, value_unwrap(value_reference(matches)));
    return take_truth(count);
}

static bool replace_with_pieces(Outer *outer, String *subject) {
    value_replace(&outer->current, php_preg_split(outer->pattern.string, subject, -1, outer->preg_flags));
    return outer->current.tag == TAG_ARRAY && array_count(outer->current.array) > 1;
}

static bool replace_matches(Object *self, Outer *outer, String *subject) {
    Value replacement = value_copy(self->slots[SLOT_RegexIterator__replacement]);
    value_replace(&replacement, value_string(value_to_string(replacement)));
    Reference *count = reference_new(VALUE_NULL);
    Value replaced = php_preg_replace(outer->pattern, replacement, value_string(subject), -1, count);
    value_replace(outer->flags & CONSTANT_RegexIterator__USE_KEY ? &outer->key : &outer->current, replaced);
    value_release(replacement);
    return take_truth(value_reference(count));
}

static bool apply_pattern(Object *self, Outer *outer, String *subject) {
    switch (outer->mode) {
    case CONSTANT_RegexIterator__MATCH: return take_truth(php_preg_match(outer->pattern.string, subject, NULL, 0, 0));
    case CONSTANT_RegexIterator__SPLIT: return replace_with_pieces(outer, subject);
    case CONSTANT_RegexIterator__REPLACE: return replace_matches(self, outer, subject);
    default: return replace_with_matches(outer, subject);
    }
}

bool php_RegexIterator__accept(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer || !outer->current.tag || !outer->pattern.tag) return false;
    bool uses_key = outer->flags & CONSTANT_RegexIterator__USE_KEY;
    if (!uses_key && outer->current.tag == TAG_ARRAY) return false;
    String *subject = value_to_string(uses_key ? outer->key : outer->current);
    bool is_match = !has_thrown() && apply_pattern(self, outer, subject);
    string_release(subject);
    return is_match != !!(outer->flags & CONSTANT_RegexIterator__INVERT_MATCH);
}

int64_t php_RegexIterator__getMode(Object *self) { return outer_of(self) ? NATIVE(Outer, self)->mode : 0; }
int64_t php_RegexIterator__getFlags(Object *self) { return outer_of(self) ? NATIVE(Outer, self)->flags : 0; }
int64_t php_RegexIterator__getPregFlags(Object *self) { return outer_of(self) ? NATIVE(Outer, self)->preg_flags : 0; }

String *php_RegexIterator__getRegex(Object *self) {
    return outer_of(self) ? value_to_string(NATIVE(Outer, self)->pattern) : NULL;
}

void php_RegexIterator__setMode(Object *self, int64_t mode) {
    if (check_mode(mode, 1) && outer_of(self)) NATIVE(Outer, self)->mode = mode;
}

void php_RegexIterator__setFlags(Object *self, int64_t flags) {
    if (outer_of(self)) NATIVE(Outer, self)->flags = flags;
}

void php_RegexIterator__setPregFlags(Object *self, int64_t flags) {
    if (outer_of(self)) NATIVE(Outer, self)->preg_flags = flags;
}

bool php_RecursiveRegexIterator__accept(Object *self) {
    Value current = NATIVE(Outer, self)->current;
    return current.tag == TAG_ARRAY ? array_count(current.array) > 0 : php_RegexIterator__accept(self);
}

Object *php_RecursiveRegexIterator__getChildren(Object *self) {
    const Outer *outer = NATIVE(Outer, self);
    return outer_wrap_children(self, ARGUMENTS(VALUE_NULL, outer->pattern, value_int(outer->mode),
                                               value_int(outer->flags), value_int(outer->preg_flags)));
}
