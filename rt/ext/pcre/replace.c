// rt/ext/pcre/replace.c: the functions that replace. Inside this file a NULL string means that matching failed.
#include "pcre_stubs.h"
#include "rt/core/library/callback.h"
#include "rt/ext/api.h"
#include "rt/ext/pcre/pattern.h"
#include "rt/ext/standard/text.h"

typedef struct Replacement {
    Value patterns, templates;
    const Callable *callback;  // instead of templates
    int64_t limit, flags, count;
    bool drops_unchanged;
} Replacement;

// Reads "\1", "$12" or "${1}", and returns what follows; NULL if there is none.
static const char *read_reference(const char *at, uint32_t *group) {
    bool is_braced = at[0] == '$' && at[1] == '{';
    at += 1 + is_braced;
    if (!byte_is_digit(*at)) return NULL;
    *group = (uint32_t)(*at++ - '0');
    if (byte_is_digit(*at)) *group = *group * 10 + (uint32_t)(*at++ - '0');
    return !is_braced ? at : *at == '}' ? at + 1 : NULL;
}

static void add_template(Buffer *text, const String *template, const Search *search) {
    for (const char *at = template->bytes, *end = string_end(template), *after; at < end;) {
        uint32_t group;
        if (at[0] == '\\' && (at[1] == '\\' || at[1] == '$')) {
            buffer_add_byte(text, at[1]);
            at += 2;
        } else if ((*at == '\\' || *at == '$') && (after = read_reference(at, &group))) {
            const size_t *offsets = group < search->count ? search->offsets + 2 * (size_t)group : NULL;
            if (offsets && offsets[0] != UNMATCHED)
                buffer_add(text, search->subject->bytes + offsets[0], offsets[1] - offsets[0]);
            at = after;
        } else {
            buffer_add_byte(text, *at++);
        }
    }
}

static void add_callback_result(Buffer *text, const Replacement *job, const Search *search) {
    Value groups = value_array(search_groups(search, job->flags)),
          result = callable_call_inline(job->callback, 1, &groups);
    String *string = value_to_string(result);
    buffer_add_string(text, string);
    string_release(string);
    value_release(result);
    value_release(groups);
}

static String *replace_one(Replacement *job, String *source, const String *template, String *subject) {
    Pattern *pattern = has_thrown() ? NULL : pattern_compile(source);
    if (!pattern) return NULL;
    *pattern_last_error() = CONSTANT_PREG_NO_ERROR;
    Search search = {.pattern = pattern, .subject = subject};
    Buffer text = {0};
    size_t copied = 0;
    for (uint64_t room = (uint64_t)job->limit; room && !has_thrown() && search_next(&search); room--) {
        if (!text.storage) buffer_reserve(&text, subject->length);
        buffer_add(&text, subject->bytes + copied, search.offsets[0] - copied);
        copied = search.offsets[1];
        job->count++;
        if (template)
            add_template(&text, template, &search);
        else
            add_callback_result(&text, job, &search);
    }
    pattern_release(pattern);
    if (search.has_failed || has_thrown()) {
        buffer_discard(&text);
        return NULL;
    }
    if (!text.storage) return string_retain(subject);
    buffer_add(&text, subject->bytes + copied, subject->length - copied);
    return buffer_finish(&text);
}

static String *replace_in_turn(Replacement *job, String *subject) {
    ArrayEntry templates = {0};
    string_retain(subject);
    ARRAY_FOR_EACH(entry, job->patterns.array) {
        String *source = value_to_string(entry.value), *template = NULL;
        if (job->templates.tag == TAG_STRING) template = string_retain(job->templates.string);
        if (job->templates.tag == TAG_ARRAY)
            template = array_step(job->templates.array, &templates) ? value_to_string(templates.value) : string_empty();
        String *result = replace_one(job, source, template, subject);
        string_release(source);
        string_release(template);
        string_release(subject);
        if (!(subject = result)) break;
    }
    return subject;
}

static String *replace_all(Replacement *job, String *subject) {
    int64_t earlier_count = job->count;
    String *result =
        job->patterns.tag == TAG_ARRAY
            ? replace_in_turn(job, subject)
            : replace_one(job, job->patterns.string, job->callback ? NULL : job->templates.string, subject);
    if (!job->drops_unchanged || job->count > earlier_count) return result;
    string_release(result);
    return NULL;
}

static Value replace_in(Replacement *job, Value subjects) {
    if (subjects.tag == TAG_STRING) return value_string_or_null(replace_all(job, subjects.string));
    Array *results = array_new(array_count(subjects.array));
    ARRAY_FOR_EACH(entry, subjects.array) {
        String *subject = value_to_string(entry.value), *result = replace_all(job, subject);
        if (result) array_set(results, entry.key, value_string(result));
        string_release(subject);
    }
    return value_array(results);
}

static Value run(Replacement job, Value subjects, Reference *count) {
    if (job.templates.tag == TAG_ARRAY && job.patterns.tag != TAG_ARRAY) {
        throw_argument_error(CLASS(TypeError), 1,
                             "must be of type array when argument #2 ($replacement) is an array, string given");
        return VALUE_NULL;
    }
    Value result = replace_in(&job, subjects);
    if (count) reference_assign(count, value_int(job.count));
    return result;
}

Value php_preg_replace(Value pattern, Value replacement, Value subject, int64_t limit, Reference *count) {
    return run((Replacement){.patterns = pattern, .templates = replacement, .limit = limit}, subject, count);
}

Value php_preg_filter(Value pattern, Value replacement, Value subject, int64_t limit, Reference *count) {
    return run((Replacement){.patterns = pattern, .templates = replacement, .limit = limit, .drops_unchanged = true},
               subject, count);
}

Value php_preg_replace_callback(Value pattern, const Callable *callback, Value subject, int64_t limit, Reference *count,
                                int64_t flags) {
    return run((Replacement){.patterns = pattern, .callback = callback, .limit = limit, .flags = flags}, subject,
               count);
}

Value php_preg_replace_callback_array(Array *callbacks, Value subject, int64_t limit, Reference *count, int64_t flags) {
    Callable callback;
    Replacement job = {.callback = &callback, .limit = limit, .flags = flags};
    value_retain(subject);
    ARRAY_FOR_EACH(entry, callbacks) {
        if (!entry.key.string) {
            throw_argument_error(CLASS(TypeError), 1, "must contain only string patterns as keys");
        } else if (!callable_resolve(entry.value, &callback, NULL)) {
            throw_argument_error(CLASS(TypeError), 1, "must contain only valid callbacks");
        } else {
            job.patterns = value_string(entry.key.string);
            value_replace(&subject, replace_in(&job, subject));
            callable_release(&callback);
        }
        if (has_thrown() || subject.tag == TAG_NULL) return subject;
    }
    reference_assign(count, value_int(job.count));
    return subject;
}
