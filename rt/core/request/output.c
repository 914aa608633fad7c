#include "rt/core/request/output.h"

#include "rt/core/request/host.h"
#include "rt/core/request/ini.h"

enum { ABORTED_STATUS = 255 };

static PER_REQUEST const OutputFilter *filter;

PER_REQUEST OutputStart output_start;

void output_set_filter(const OutputFilter *replacement) { filter = replacement; }

void output_send_headers(void) {
    if (output_start.has_happened) return;
    void (*announce)(void) = output_start.announce;
    output_start.announce = NULL;
    if (!output_start.location.file) output_start.location = current_location();
    if (announce) announce();
    if (output_start.has_happened) return;  // it printed something
    output_start.has_happened = true;
    if (request.host->web) request.host->web->send_headers();
}

void output_write_unfiltered(const char *bytes, size_t length) {
    if (length) output_send_headers();
    if (length && !request.has_lost_output && !request.host->write_output(bytes, length)) output_note_lost();
}

void output_note_lost(void) {
    request.has_lost_output = true;
    if (ini_bool(INI_IGNORE_USER_ABORT)) return;
    request.exit_status = ABORTED_STATUS;
    request_abort();
}

void output_write(const char *bytes, size_t length) {
    (filter ? filter->write : output_write_unfiltered)(bytes, length);
}

void output_format(const char *format, ...) {
    String *text = FORMAT_REST(format);
    output_string(text);
    string_release(text);
}

void output_end_all(void) {
    if (filter) filter->end_all();
}

void output_discard_all(void) {
    if (filter) filter->discard_all();
}
