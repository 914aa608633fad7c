// rt/core/errors/report.c: shows and logs the errors that no handler has taken.
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "rt/core/errors/local_zone.h"
#include "rt/core/errors/state.h"
#include "rt/core/files/disk.h"
#include "rt/core/request/host.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/system.h"

enum { FATAL_STATUS = 255 };

static const char *level_label(ErrorLevel level) {
    switch (level) {
    case LEVEL_ERROR:
    case LEVEL_CORE_ERROR:
    case LEVEL_COMPILE_ERROR:
    case LEVEL_USER_ERROR: return "Fatal error";
    case LEVEL_RECOVERABLE_ERROR: return "Recoverable fatal error";
    case LEVEL_PARSE: return "Parse error";
    case LEVEL_NOTICE:
    case LEVEL_USER_NOTICE: return "Notice";
    case LEVEL_DEPRECATED:
    case LEVEL_USER_DEPRECATED: return "Deprecated";
    default: return "Warning";
    }
}

void error_log_to_console(const String *message) {
    String *line = string_format("%s\n", message->bytes);
    request.host->write_log(line->bytes, line->length);
    string_release(line);
}

static void add_timestamp(Buffer *line) {
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    time_t now = time(NULL);
    ZoneOffset zone = local_zone_at(now);
    now += zone.seconds_east;
    struct tm parts;
    gmtime_r(&now, &parts);
    buffer_add_format(line, "[%02d-%.3s-%d %02d:%02d:%02d %s] ", parts.tm_mday, &months[3 * (size_t)parts.tm_mon],
                      parts.tm_year + 1900, parts.tm_hour, parts.tm_min, parts.tm_sec, zone.zone_name);
}

void error_log_line(const String *message) {
    const char *path = ini_text(INI_ERROR_LOG);
    uint32_t mode = (uint32_t)strtol(ini_text(INI_ERROR_LOG_MODE), NULL, 8);
    int descriptor = *path ? disk_open(path, FILE_WRITES | FILE_CREATES | FILE_APPENDS, mode, NULL) : -1;
    if (descriptor < 0) {
        error_log_to_console(message);
        return;
    }
    Buffer line = {0};
    add_timestamp(&line);
    buffer_add_format(&line, "%s" PLATFORM_LINE_END, message->bytes);
    platform_write(descriptor, line.storage->bytes, line.length);
    buffer_discard(&line);
    platform_close(descriptor);
}

String *error_text_as_html(const String *text) {
    Buffer html = {0};
    for (size_t i = 0; i < text->length; i++) {
        switch (text->bytes[i]) {
        case '&': buffer_add_c(&html, "&amp;"); break;
        case '"': buffer_add_c(&html, "&quot;"); break;
        case '<': buffer_add_c(&html, "&lt;"); break;
        case '>': buffer_add_c(&html, "&gt;"); break;
        default: buffer_add_byte(&html, text->bytes[i]);
        }
    }
    return buffer_finish(&html);
}

// What stands before and after an error's label, and before its file, its line and its trace.
typedef struct Style {
    const char *before_label, *after_label, *before_file, *before_line, *before_trace;
} Style;

static const Style for_log = {"PHP ", ":  ", " in ", " on line ", ""};
static const Style as_text = {"", ": ", " in ", " on line ", ""};
static const Style as_html = {"<b>", "</b>:  ", " in <b>", "</b> on line <b>", "</b>"};

static void describe(Buffer *text, const Style *style, const ReportedError *error, const String *message) {
    buffer_add_format(text, "%s%s%s", style->before_label, level_label(error->level), style->after_label);
    buffer_add_string(text, message);
    buffer_add_format(text, "%s%s%s%u%s", style->before_file, error->file->bytes, style->before_line, error->line,
                      style->before_trace);
    if (!error->trace) return;
    String *trace = backtrace_to_string(error->trace, true);
    buffer_add_c(text, "\nStack trace:\n");
    buffer_add_string(text, trace);
    string_release(trace);
}

static void send_to(void (*send)(const String *text), Buffer *buffer) {
    String *text = buffer_finish(buffer);
    send(text);
    string_release(text);
}

static void log_error(const ReportedError *error) {
    Buffer text = {0};
    describe(&text, &for_log, error, error->message);
    send_to(error_log_line, &text);
}

static void display_as_fault(const ReportedError *error) {
    static const Style as_fault = {"", ":", " in ", " on line ", ""};
    Buffer text = {0};
    buffer_add_format(&text,
                      "<?xml version=\"1.0\"?><methodResponse><fault><value><struct><member><name>faultCode</name>"
                      "<value><int>%" PRId64 "</int></value></member><member><name>faultString</name><value><string>",
                      ini_int(INI_XMLRPC_ERROR_NUMBER));
    describe(&text, &as_fault, error, error->message);
    buffer_add_c(&text, "</string></value></member></struct></value></fault></methodResponse>");
    send_to(output_string, &text);
}

static void display_error(const ReportedError *error, bool is_on_console) {
    if (ini_bool(INI_XMLRPC_ERRORS)) {
        display_as_fault(error);
        return;
    }
    Buffer text = {0};
    bool is_html = ini_bool(INI_HTML_ERRORS), needs_escaping = is_html && (error->level & (LEVEL_ERROR | LEVEL_PARSE));
    if (is_on_console && !is_html) {
        describe(&text, &as_text, error, error->message);
        send_to(error_log_to_console, &text);
        return;
    }
    const char *line_end = is_html ? "<br />\n" : "\n";
    String *message = needs_escaping ? error_text_as_html(error->message) : string_retain(error->message);
    buffer_add_format(&text, "%s%s", ini_text(INI_ERROR_PREPEND_STRING), line_end);
    describe(&text, is_html ? &as_html : &as_text, error, message);
    buffer_add_format(&text, "%s%s", line_end, ini_text(INI_ERROR_APPEND_STRING));
    string_release(message);
    send_to(output_string, &text);
}

static void show(const ReportedError *error) {
    const String *display = ini_string(INI_DISPLAY_ERRORS);
    bool is_on_console = display && (string_is_caseless(display, "stderr") || ini_int(INI_DISPLAY_ERRORS) == 2);
    bool is_logged = ini_bool(INI_LOG_ERRORS), is_logged_to_console = is_logged && !*ini_text(INI_ERROR_LOG);
    if (is_logged) log_error(error);
    if (is_on_console ? !is_logged_to_console
                      : ini_bool(INI_DISPLAY_ERRORS) || (display && string_is_caseless(display, "stdout")))
        display_error(error, is_on_console);
}

void error_forget_last(void) {
    ReportedError last = error_state()->last;
    error_state()->last = (ReportedError){0};
    string_release(last.message);
    string_release(last.file);
    array_release(last.trace);
}

static bool is_ignored_repeat(const ReportedError *error) {
    const ReportedError *last = &error_state()->last;
    if (!last->message || !ini_bool(INI_IGNORE_REPEATED_ERRORS) || !string_equals(last->message, error->message))
        return false;
    return ini_bool(INI_IGNORE_REPEATED_SOURCE) ||
           (last->line == error->line && string_equals(last->file, error->file));
}

// Each web request applies the settings anew, but what is wrong with them is no part of its response. A server has said
// that once, when it started, and a process for one request logs it.
static void report_configuration(OWNED ReportedError error) {
    if (!undo_is_kept && (error.level & request.error_reporting)) log_error(&error);
    array_release(error.trace);
}

void error_report(ErrorLevel level, Location location, String *message, Array *trace) {
    ReportedError error = {level, message, location.file ? location.file : LITERAL("Unknown"), location.line, trace};
    if (request.host->web && error_state()->is_configuring) {
        report_configuration(error);
        return;
    }
    if (level & LEVELS_FATAL) request.exit_status = FATAL_STATUS;
    if ((level & LEVELS_FATAL) && request.host->web) request.host->web->note_fatal_error();
    if (is_ignored_repeat(&error)) {
        array_release(trace);
        return;
    }
    string_retain(error.message);
    string_retain(error.file);
    error_forget_last();
    error_state()->last = error;
    if (level & (request.error_reporting | LEVEL_CORE_ERROR | LEVEL_CORE_WARNING)) show(&error);
}
