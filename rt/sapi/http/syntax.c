#include "rt/sapi/http/syntax.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "rt/core/memory/lifetime.h"
#include "rt/ext/web/gateway.h"

static size_t length_of_letters_and(const char *text, const char *others) {
    const char *at = text;
    while ((ascii_lower(*at) >= 'a' && ascii_lower(*at) <= 'z') || (*at >= '0' && *at <= '9') ||
           (*at && strchr(others, *at)))
        at++;
    return (size_t)(at - text);
}

size_t http_token_length(const char *text) { return length_of_letters_and(text, "-!#$%&'*+.^_`|~"); }

bool http_is_host(const char *text) { return !text[length_of_letters_and(text, ".:-_[]%~")]; }

bool http_list_accepts(const char *list, const char *item) {
    for (const char *at = list; at && *(at += strspn(at, ", \t")); at = strchr(at, ',')) {
        size_t length = http_token_length(at);
        if (length != strlen(item) || strncasecmp(at, item, length) != 0) continue;
        at += length + strspn(at + length, "; \t");
        return strncasecmp(at, "q=", 2) != 0 || strtod(at + 2, NULL) > 0;
    }
    return false;
}

const char *http_reason(int status) {
    static const struct {
        int status;
        const char *reason;
    } reasons[] = {
        {200, "OK"},
        {201, "Created"},
        {202, "Accepted"},
        {203, "Non-Authoritative Information"},
        {204, "No Content"},
        {205, "Reset Content"},
        {206, "Partial Content"},
        {207, "Multi-Status"},
        {208, "Already Reported"},
        {226, "IM Used"},
        {300, "Multiple Choices"},
        {301, "Moved Permanently"},
        {302, "Found"},
        {303, "See Other"},
        {304, "Not Modified"},
        {305, "Use Proxy"},
        {306, "Switch Proxy"},
        {307, "Temporary Redirect"},
        {308, "Permanent Redirect"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {402, "Payment Required"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {406, "Not Acceptable"},
        {407, "Proxy Authentication Required"},
        {408, "Request Timeout"},
        {409, "Conflict"},
        {410, "Gone"},
        {411, "Length Required"},
        {412, "Precondition Failed"},
        {413, "Request Entity Too Large"},
        {414, "Request-URI Too Long"},
        {415, "Unsupported Media Type"},
        {416, "Requested Range Not Satisfiable"},
        {417, "Expectation Failed"},
        {421, "Misdirected Request"},
        {422, "Unprocessable Content"},
        {423, "Locked"},
        {424, "Failed Dependency"},
        {425, "Too Early"},
        {426, "Upgrade Required"},
        {428, "Precondition Required"},
        {429, "Too Many Requests"},
        {431, "Request Header Fields Too Large"},
        {451, "Unavailable For Legal Reasons"},
        {500, "Internal Server Error"},
        {501, "Not Implemented"},
        {502, "Bad Gateway"},
        {503, "Service Unavailable"},
        {504, "Gateway Timeout"},
        {505, "HTTP Version Not Supported"},
        {506, "Variant Also Negotiates"},
        {507, "Insufficient Storage"},
        {508, "Loop Detected"},
        {511, "Network Authentication Required"},
    };
    for (size_t i = 0; i < LENGTH_OF(reasons); i++)
        if (reasons[i].status == status) return reasons[i].reason;
    return "";
}

// The front never sets a locale, so the names are English.
#define DATE_FORMAT "%a, %d %b %Y %H:%M:%S GMT"

const char *http_date(int64_t time, char text[HTTP_DATE_SIZE]) {
    struct tm parts;
    if (!gmtime_r(&(time_t){time}, &parts) || !strftime(text, HTTP_DATE_SIZE, DATE_FORMAT, &parts)) text[0] = '\0';
    return text;
}

const char *http_date_now(void) {
    static PER_PROCESS char text[HTTP_DATE_SIZE];
    static PER_PROCESS time_t written;
    time_t now = time(NULL);
    return now == written ? text : http_date(written = now, text);
}

int64_t http_parse_date(const char *text) {
    struct tm parts = {0};
    return strptime(text, DATE_FORMAT, &parts) ? timegm(&parts) : -1;
}

void http_add_fields(Bytes *head, const char *fields) {
    FOR_EACH_VARIABLE(name, value, fields) {
        bytes_add_c(head, name);
        bytes_add(head, ": ", 2);
        bytes_add_c(head, value);
        bytes_add(head, "\r\n", 2);
    }
}

void cgi_add_head(Bytes *head, int status, const char *reason, const char *fields) {
    enum { USUAL_STATUS = 200 };
    if (!reason || !*reason) reason = http_reason(status);
    // With a Location and no status, the web server would choose 302.
    if (status != USUAL_STATUS || !*fields || variables_value(fields, "Location"))
        bytes_add_format(head, "Status: %d%s%s\r\n", status, *reason ? " " : "", reason);
    http_add_fields(head, fields);
    bytes_add(head, "\r\n", 2);
}
