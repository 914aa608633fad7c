// tests/fuzz/request.c: takes any bytes as a web request, which is read into the superglobals. The first four lines are
// the query string, the cookies, the credentials and the type of the body. The rest is the body.
#include "rt/core/request/superglobals.h"
#include "rt/ext/web/gateway.h"
#include "rt/platform/folder.h"
#include "rt/sapi/site/bytes.h"
#include "tests/fuzz/harness.h"

// The limits are low enough for short inputs to pass them.
static const char *const settings[] = {
    "max_input_vars=12",  "max_input_nesting_level=6", "max_file_uploads=4",         "upload_max_filesize=100",
    "post_max_size=1500", "register_argc_argv=1",      "arg_separator.input=\"&;\"", NULL};

static void configure(void) {}

// There is no script, but the request is still open when that is reported.
static void send_head(UNUSED int status, UNUSED const char *reason, UNUSED const Array *lines) {
    superglobal_prepare(LITERAL("_SERVER"));
    superglobal_prepare(LITERAL("_REQUEST"));
}

static bool write_body(UNUSED const char *bytes, UNUSED size_t length) { return true; }
static bool flush(void) { return true; }
static void finish(UNUSED bool goes_on) {}

static bool has_left_uploads(void) {
    FolderReader *listing = platform_folder_open(fuzz_folder());
    bool has_any = false;
    for (FolderEntry entry; platform_folder_next(listing, &entry);) has_any |= entry.name[0] != '.';
    platform_folder_close(listing);
    return has_any;
}

int LLVMFuzzerInitialize(UNUSED int *count, UNUSED char ***arguments) {
    static const Host host = {.name = "fuzz"};
    fuzz_folder();
    process_start(fuzz_image(), &host);
    process_expect_many_requests();
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    static const char *const names[] = {"QUERY_STRING", "HTTP_COOKIE", "HTTP_AUTHORIZATION", "CONTENT_TYPE"};
    static const Responder responder = {"fuzz", settings, configure, send_head, write_body, flush, .finish = finish};
    FuzzInput input = {bytes, length};
    Bytes variables = {0};
    fields_add(&variables, "REQUEST_METHOD", "POST");
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        FuzzInput line = fuzz_take_line(&input);
        fields_add_part(&variables, names[i], strlen(names[i]), line.bytes, strnlen(line.bytes, line.length));
    }
    gateway_run(&responder, &(WebRequest){bytes_text(&variables), input.bytes, input.length});
    assert(!request.abort_count);
    request_reset();
    assert(!has_left_uploads());
    bytes_free(&variables);
    return 0;
}
