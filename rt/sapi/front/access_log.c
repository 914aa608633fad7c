#include "rt/sapi/front/access_log.h"

#include <errno.h>
#include <time.h>

#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/sapi/front/connection.h"
#include "rt/sapi/http/syntax.h"

enum { STATUS_CLIENT_LEFT = 499, FOR_OWNER_AND_GROUP = 0640 };

static PER_PROCESS int descriptor = -1;
static PER_PROCESS Bytes lines;

bool access_log_open(void) {
    if (!server.access_log) return true;
    descriptor = strcmp(server.access_log, "-") != 0
                     ? platform_open(server.access_log, FILE_WRITES | FILE_CREATES | FILE_APPENDS, FOR_OWNER_AND_GROUP)
                     : platform_duplicate_privately(server.kind == SERVER_OF_PHP ? STANDARD_ERROR : STANDARD_OUTPUT, 0);
    if (descriptor < 0) server_log("cannot open the log %s: %s", server.access_log, strerror(errno));
    return descriptor >= 0;
}

void access_log_close(void) {
    if (descriptor >= 0) platform_close(descriptor);
    descriptor = -1;
}

// Programs that start `php -S` often read its first line and no more, which must not stop it.
void access_log_flush(void) {
    if (!bytes_size(&lines)) return;
    if (server.kind != SERVER_OF_PHP || platform_await(descriptor, READY_TO_WRITE, 0) > 0)
        platform_write_all(descriptor, bytes_text(&lines), bytes_size(&lines));
    bytes_drop(&lines, bytes_size(&lines));
}

const char *access_log_php_time(void) {
    static PER_PROCESS char text[32];
    struct tm parts;
    time_t now = time(NULL);
    text[strcspn(asctime_r(localtime_r(&now, &parts), text), "\n")] = '\0';
    return text;
}

// In JSON a byte beyond ASCII is written as the character of that number, so that the line is valid whatever was sent.
static void add_escaped(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\')
            bytes_add_format(&lines, server.logs_json ? "\\u%04x" : "\\x%02X", *at);
        else
            bytes_add(&lines, at, 1);
    }
}

static void add_after(const char *before, const char *text) {
    bytes_add_c(&lines, before);
    add_escaped(text && (*text || server.logs_json) ? text : server.logs_json ? "" : "-");
}

static void add_plain(const Exchange *exchange, int status, uint64_t duration) {
    const char *date = http_date_now();  // as "Sun, 06 Nov 1994 08:49:37 GMT"
    add_after("", exchange->client);
    bytes_add_format(&lines, " - - [%.2s/%.3s/%.4s:%.8s +0000]", date + 5, date + 8, date + 12, date + 17);
    add_after(" \"", exchange->method);
    add_after(" ", bytes_text(&exchange->target));
    bytes_add_format(&lines, " %s\" %d %llu", exchange->version, status, (unsigned long long)exchange->sent);
    add_after(" \"", exchange_field(exchange, "referer"));
    add_after("\" \"", exchange_field(exchange, "user-agent"));
    bytes_add_format(&lines, "\" %.6f\n", (double)duration / 1e6);
}

static void add_json(const Exchange *exchange, int status, uint64_t duration) {
    char date[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(date, sizeof date, "%FT%TZ", gmtime_r(&now, &parts));
    add_after("{\"time\":\"", date);
    add_after("\",\"client\":\"", exchange->client);
    add_after("\",\"host\":\"", exchange_field(exchange, "host"));
    add_after("\",\"method\":\"", exchange->method);
    add_after("\",\"target\":\"", bytes_text(&exchange->target));
    add_after("\",\"protocol\":\"", exchange->version);
    add_after("\",\"referer\":\"", exchange_field(exchange, "referer"));
    add_after("\",\"user_agent\":\"", exchange_field(exchange, "user-agent"));
    bytes_add_format(&lines, "\",\"status\":%d,\"bytes\":%llu,\"seconds\":%.6f}\n", status,
                     (unsigned long long)exchange->sent, (double)duration / 1e6);
}

static void add_as_php(const Exchange *exchange, int status) {
    bytes_add_format(&lines, "[%s] %s:%u [%d]:", access_log_php_time(), exchange->client,
                     exchange->connection->peer.port, status);
    add_after(" ", exchange->method);
    add_after(" ", bytes_text(&exchange->target));
    bytes_add_c(&lines, "\n");
}

void access_log_add(const Exchange *exchange, uint64_t duration) {
    if (descriptor < 0) return;
    int status = exchange->status ? exchange->status : STATUS_CLIENT_LEFT;
    if (server.kind == SERVER_OF_PHP)
        add_as_php(exchange, status);
    else
        (server.logs_json ? add_json : add_plain)(exchange, status, duration);
}
