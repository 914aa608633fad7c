// tests/fuzz/server.c: takes any bytes as what a client sends, through routing to a static file or a script's
// variables. The first byte chooses the protocol and the kind of server, and the second how much comes at once.
//
// The connection is a real one, on a pair of sockets. This file stands in for the command, the event loop and the
// workers.
#include "rt/sapi/site/server.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "rt/core/files/state_folder.h"
#include "rt/platform/events.h"
#include "rt/platform/file.h"
#include "rt/sapi/front/access_log.h"
#include "rt/sapi/front/connection.h"
#include "rt/sapi/front/pool.h"
#include "rt/sapi/http/proxies.h"
#include "tests/fuzz/harness.h"

enum { SPEAKS_FASTCGI = 1, IS_LIKE_PHP = 2, LOGS_JSON = 4, LARGEST_BODY = 1000 };

#define SECRET "what no client may be sent"

// The site.

Server server;

void server_log(UNUSED const char *format, ...) {}

static void make_site(void) {
    static const char *const files[][2] = {{"secret.txt", SECRET},
                                           {"root/.env", SECRET},
                                           {"root/index.php", "<?php " SECRET},
                                           {"root/empty.bin", ""},
                                           {"root/a/b.php", "<?php " SECRET},
                                           {"root/a/index.html", "<p>"},
                                           {"root/denied/.htaccess", "Require all denied"},
                                           {"root/denied/a.txt", SECRET}};
    static char root[PATH_MAX], controller[PATH_MAX], style[1000];
    bool is_made = chdir(fuzz_folder()) == 0 && folders_create("root/a", MODE_PRIVATE_FOLDER) &&
                   folders_create("root/denied", MODE_PRIVATE_FOLDER) &&
                   record_write("root/a.css", memset(style, 'a', sizeof style - 1)) &&
                   platform_make_link("../secret.txt", "root/link.txt") &&
                   path_format(root, "%s/root", fuzz_folder()) && path_format(controller, "%s/index.php", root);
    for (size_t i = 0; i < LENGTH_OF(files); i++) is_made &= record_write(files[i][0], files[i][1]);
    assert(is_made);
    server = (Server){.site = {root, .front_controller = controller},
                      .addresses = {"localhost:8000"},
                      .access_log = "/dev/null",
                      .proxies = "unix,10.0.0.0/9,::1",
                      .largest_body = LARGEST_BODY};
}

static void prepare(void) {
    char here[PATH_MAX];
    bool is_ready = getcwd(here, sizeof here);
    make_site();
    is_ready = is_ready && chdir(here) == 0 && access_log_open() && proxies_read();
    assert(is_ready);
}

// The event loop, with its one connection.

static Party *awake;
static Connection *connection;

bool party_watch(Party *party, UNUSED int descriptor, UNUSED int wanted) { return (connection = (Connection *)party); }
void party_wake(Party *party) { (awake = party)->is_awake = true; }
uint64_t front_now(void) { return 0; }
bool front_is_finishing(void) { return false; }

static Bytes received;

// Until it has no more to do. False if it has been closed.
static bool take_turns(int client) {
    enum { READ_SIZE = 4096 };
    connection->party.events |= EVENT_READABLE | EVENT_WRITABLE;
    party_wake(&connection->party);
    for (Party *party; (party = awake);) {
        bool is_last = connection->is_dead;
        awake = NULL;
        party->is_awake = false;
        party->take_turn(party);
        if (is_last) return false;
        for (ssize_t length; (length = read(client, bytes_reserve(&received, READ_SIZE), READ_SIZE)) > 0;)
            bytes_commit(&received, (size_t)length);
    }
    return true;
}

// The workers.

static Bytes *submitted;  // the variables and the body of each request

void pool_submit(Exchange *exchange) {
    const char *variables = bytes_text(&exchange->variables), *end = variables, *bytes;
    const char *script = variables_value(variables, "SCRIPT_FILENAME");
    FOR_EACH_VARIABLE(name, value, variables) end = value + strlen(value) + 1;
    assert(end == variables + bytes_size(&exchange->variables));
    assert(path_after(script, server.site.root) && !strstr(script, "/../") &&
           !variables_value(variables, "HTTP_PROXY"));
    assert(spool_size(&exchange->body) == exchange->body_size && exchange->body_size <= LARGEST_BODY);
    size_t length = spool_view(&exchange->body, &bytes);
    bytes_add(submitted, variables, bytes_size(&exchange->variables));
    bytes_add(submitted, bytes, length);
    // The script answers with a length that is right, too long or not given.
    exchange_respond(exchange, STATUS_OK, length % 3 == 2 ? UNKNOWN_LENGTH : (int64_t)(length % 3 + strlen("body")));
    exchange_add_output(exchange, "body", strlen("body"));
    exchange_complete(exchange);
}

void pool_withdraw(UNUSED Exchange *exchange) {}
void pool_note_room(UNUSED Worker *worker) {}
PoolFigures pool_figures(void) { return (PoolFigures){0}; }

// The client.

static void converse(Service service, FuzzInput input, size_t piece_size, Bytes *requests) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0) abort();
    submitted = requests;
    connection_open(ends[0], service, &(Address){0});
    bool is_open = true;
    for (size_t sent = 0, length; is_open && sent < input.length; sent += length) {
        length = input.length - sent < piece_size ? input.length - sent : piece_size;
        is_open = write(ends[1], input.bytes + sent, length) < 0 || take_turns(ends[1]);
    }
    shutdown(ends[1], SHUT_WR);
    is_open = is_open && take_turns(ends[1]);
    assert(!is_open);
    close(ends[1]);
    access_log_flush();
    // A client can have its own words sent back, and `php -S` keeps no secrets.
    assert(server.kind == SERVER_OF_PHP || memmem(input.bytes, input.length, SECRET, strlen(SECRET)) ||
           !memmem(bytes_text(&received), bytes_size(&received), SECRET, strlen(SECRET)));
    bytes_free(&received);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    enum { MOST_PIECES = 32 };
    if (length < 2) return 0;
    FuzzInput input = {bytes + 2, length - 2};
    Service service = bytes[0] & SPEAKS_FASTCGI ? SERVICE_FASTCGI : SERVICE_HTTP;
    server.kind = bytes[0] & IS_LIKE_PHP && service == SERVICE_HTTP ? SERVER_OF_PHP : SERVER_OF_FOLDER;
    server.logs_json = bytes[0] & LOGS_JSON;
    Bytes at_once = {0}, in_pieces = {0};
    converse(service, input, input.length, &at_once);
    converse(service, input, 1 + (uint8_t)bytes[1] + length / MOST_PIECES, &in_pieces);
    // In HTTP/1, scripts see the same however the bytes arrive. The other protocols let requests overlap.
    bool may_differ = service == SERVICE_FASTCGI || memmem(bytes, length, "HTTP/2.0", strlen("HTTP/2.0"));
    assert(may_differ || (bytes_size(&at_once) == bytes_size(&in_pieces) &&
                          memcmp(bytes_text(&at_once), bytes_text(&in_pieces), bytes_size(&at_once)) == 0));
    bytes_free(&at_once);
    bytes_free(&in_pieces);
    return 0;
}

int main(int count, char **arguments) { return fuzz_in_request(count, arguments, prepare); }
