// rt/core/request/output.c: batches what a program prints into few system calls.
#include "rt/core/request/output.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "rt/core/request/ini.h"

enum { BATCH_SIZE = 32 << 10, ABORTED_STATUS = 255 };

static struct {
    size_t length;
    size_t plain_limit;  // BATCH_SIZE while a write needs only to be copied, otherwise zero
    const OutputFilter *filter;
    bool is_terminal;
    char batch[BATCH_SIZE];
} output;

OutputStart output_start;

void output_set_filter(const OutputFilter *filter) {
    output.filter = filter;
    output.plain_limit = output_start.has_happened && !filter && !output.is_terminal ? BATCH_SIZE : 0;
}

void output_send_headers(void) {
    if (output_start.has_happened) return;
    void (*announce)(void) = output_start.announce;
    output_start.announce = NULL;
    if (!output_start.location.file) output_start.location = current_location();
    if (announce) announce();
    output_start.has_happened = true;
    output.is_terminal = isatty(STDOUT_FILENO);
    output_set_filter(output.filter);
}

static void write_to_system(const char *bytes, size_t length) {
    while (length && !request.has_lost_output) {
        ssize_t written = write(STDOUT_FILENO, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            request.has_lost_output = true;
            if (ini_bool(INI_IGNORE_USER_ABORT)) return;
            request.exit_status = ABORTED_STATUS;
            request_abort();
        }
    }
}

void output_flush_to_system(void) {
    size_t length = output.length;
    output.length = 0;
    write_to_system(output.batch, length);
}

void output_write_unfiltered(const char *bytes, size_t length) {
    if (!length) return;
    output_send_headers();
    if (length > BATCH_SIZE - output.length) output_flush_to_system();
    if (length > BATCH_SIZE || output.is_terminal) {
        write_to_system(bytes, length);
        return;
    }
    memcpy(output.batch + output.length, bytes, length);
    output.length += length;
}

void output_write(const char *bytes, size_t length) {
    size_t start = output.length;
    if (LIKELY(start + length < output.plain_limit)) {
        output.length = start + length;
        bytes_copy(output.batch + start, bytes, length);
    } else {
        (output.filter ? output.filter->write : output_write_unfiltered)(bytes, length);
    }
}

void output_format(const char *format, ...) {
    String *text = FORMAT_REST(format);
    output_string(text);
    string_release(text);
}

void output_end_all(void) {
    if (output.filter) output.filter->end_all();
}

void output_discard_all(void) {
    if (output.filter) output.filter->discard_all();
}
