// rt/ext/web/form.c: reads the body of a request as a form, within the limits that the settings give.
#include <inttypes.h>

#include "rt/ext/standard/input.h"
#include "rt/ext/web/web.h"
#include "standard_stubs.h"

// As in PHP, a multipart body can be read only once, and one that is too large not at all.
static PER_REQUEST bool is_body_used;

void form_forget(void) { is_body_used = false; }

const char *form_unread_body(size_t *size) {
    *size = web_request() && !is_body_used ? web_request()->body_size : 0;
    return *size ? web_request()->body : "";
}

void form_complain(const Form *form, const char *format, ...) {
    String *message = FORMAT_REST(format);
    if (!form->throws)
        raise_warning("PHP Request Startup: %s", message->bytes);
    else if (!has_thrown())
        throw_error(CLASS(RequestParseBodyException), "%s", message->bytes);
    string_release(message);
}

static bool type_is(const char *content_type, const char *wanted) {
    return bytes_compare_caseless(content_type, strcspn(content_type, ";, "), wanted, strlen(wanted)) == 0;
}

static void read_encoded(Form *form, const char *body, size_t size) {
    bool is_cut;
    array_release(form->pairs);
    form->pairs = input_split(body, size, "&", form->limits.variable_count, &is_cut);
    if (!is_cut) return;
    String *message = input_describe_excess(form->limits.variable_count);
    form_complain(form, "%s", message->bytes);
    string_release(message);
}

// False if the body is no form.
static bool read_form(Form *form, const char *content_type) {
    size_t size;
    const char *body = form_unread_body(&size);
    bool is_multipart = type_is(content_type, "multipart/form-data"),
         is_encoded = type_is(content_type, "application/x-www-form-urlencoded");
    bool is_too_large = form->limits.body_size > 0 && size > (uint64_t)form->limits.body_size;
    if (is_too_large)
        form_complain(form, "POST Content-Length of %zu bytes exceeds the limit of %" PRId64 " bytes", size,
                      form->limits.body_size);
    else if (is_multipart)
        multipart_read(form, content_type, body, size);
    else if (is_encoded)
        read_encoded(form, body, size);
    is_body_used |= is_multipart && !is_too_large;
    return is_multipart || is_encoded;
}

static Form form_new(bool throws) {
    FormLimits limits = {ini_int(INI_POST_MAX_SIZE), ini_int(INI_UPLOAD_MAX_FILESIZE), ini_int(INI_MAX_FILE_UPLOADS),
                         ini_int(INI_MAX_INPUT_VARS), ini_int(INI_MAX_MULTIPART_BODY_PARTS)};
    return (Form){limits, throws, array_new(0), array_new_hashed(0)};
}

Form form_read_posted(void) {
    Form form = form_new(false);
    const char *content_type = web_variable("CONTENT_TYPE");
    if (content_type) read_form(&form, content_type);
    return form;
}

static int64_t *limit_named(FormLimits *limits, const String *name) {
    return string_is_caseless(name, "post_max_size")              ? &limits->body_size
           : string_is_caseless(name, "upload_max_filesize")      ? &limits->file_size
           : string_is_caseless(name, "max_file_uploads")         ? &limits->file_count
           : string_is_caseless(name, "max_input_vars")           ? &limits->variable_count
           : string_is_caseless(name, "max_multipart_body_parts") ? &limits->part_count
                                                                  : NULL;
}

static void apply_option(FormLimits *limits, Key key, Value value) {
    int64_t *limit = key.string ? limit_named(limits, key.string) : NULL;
    String *problem = NULL;
    if (!key.string)
        throw_error(CLASS(ValueError), "Invalid integer key in $options argument");
    else if (!key.string->length)
        throw_error(CLASS(ValueError), "Invalid empty string key in $options argument");
    else if (!limit)
        throw_error(CLASS(ValueError), "Invalid key \"%s\" in $options argument", key.string->bytes);
    else if (value.tag != TAG_INT && value.tag != TAG_STRING)
        throw_error(CLASS(ValueError), "Invalid %s value in $options argument", value_name(value));
    else
        *limit = value.tag == TAG_INT ? value.integer : ini_parse_quantity(value.string, false, &problem);
    if (problem) raise_warning("%s", problem->bytes);
    string_release(problem);
}

Array *form_parse_body(Array *options) {
    Form form = form_new(true);
    ARRAY_FOR_EACH(entry, options ? options : &empty_array) {
        if (!has_thrown()) apply_option(&form.limits, entry.key, entry.value);
    }
    const char *content_type = web_variable("CONTENT_TYPE");
    if (!has_thrown() && !content_type) form_complain(&form, "Request does not provide a content type");
    if (!has_thrown() && content_type && !read_form(&form, content_type))
        form_complain(&form, "Content-Type \"%s\" is not supported", content_type);
    Array *result = array_new(2);
    array_append(result, value_array(input_assemble(form.pairs, false)));
    array_append(result, value_array(form.files));
    array_release(form.pairs);
    if (!has_thrown()) return result;
    array_release(result);
    return NULL;
}
