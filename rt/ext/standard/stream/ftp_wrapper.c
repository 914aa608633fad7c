// rt/ext/standard/stream/ftp_wrapper.c: ftp:// and ftps://. Each operation has a connection of its own, and data goes
// in passive mode, always to the host that the URL names.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/ftp_wrapper.h"
#include "rt/ext/standard/stream/socket.h"
#include "rt/ext/standard/url.h"
#include "standard_stubs.h"

enum { DEFAULT_PORT = 21, LONGEST_LINE = 4096 };
// The first digit of a reply.
typedef enum Reply { REPLY_NONE, REPLY_STARTED, REPLY_DONE, REPLY_WANTS_MORE } Reply;

typedef struct Session {
    Url url;
    Resource *context;  // borrowed, and used only while opening
    Stream *control;
    String *reply, *problem;  // the server's last line, and what else went wrong; either may be NULL
    bool protects_data;
} Session;

static const char *path_of(const Url *url) { return url->path ? url->path->bytes : "/"; }
static const char *last_reply(const Session *session) { return session->reply ? session->reply->bytes : ""; }

static bool fail(Session *session, const char *problem) {
    if (!session->problem) session->problem = string_from_c(problem);
    return false;
}

static Reply await_reply(Session *session) {
    for (;;) {
        string_release(session->reply);
        if (!(session->reply = stream_read_line(session->control, LONGEST_LINE))) return REPLY_NONE;
        const char *line = session->reply->bytes;
        if (strspn(line, "0123456789") == 3 && line[3] == ' ') return (Reply)(line[0] - '0');
    }
}

// url_parse leaves no control characters in a path.
static Reply ask(Session *session, const char *command, const char *argument) {
    String *line = string_format("%s%s%s\r\n", command, argument ? " " : "", argument ? argument : "");
    bool is_sent = stream_write_string(session->control, line) > 0;
    string_release(line);
    return is_sent ? await_reply(session) : REPLY_NONE;
}

static Stream *connect_to(Session *session, long port) {
    Endpoint endpoint = {ROLE_CONNECT, (double)ini_int(INI_DEFAULT_SOCKET_TIMEOUT), .context = session->context};
    String *address = string_format("tcp://%s:%ld", session->url.host->bytes, port);
    Stream *stream = endpoint_open(&endpoint, address);
    if (endpoint.problem) fail(session, endpoint.problem->bytes);
    string_release(endpoint.problem);
    string_release(address);
    return stream_enclose(stream);
}

static bool encrypt_stream(Session *session, Stream *stream, Stream *resumed) {
    return socket_encrypt(socket_of(stream), CONSTANT_STREAM_CRYPTO_METHOD_TLS_CLIENT, resumed) == HANDSHAKE_DONE ||
           fail(session, "Unable to activate SSL mode");
}

static bool secure(Session *session) {
    if (ask(session, "AUTH", "TLS") != REPLY_DONE && ask(session, "AUTH", "SSL") != REPLY_WANTS_MORE)
        return fail(session, "Server doesn't support FTPS.");
    if (stream_buffered(session->control)) return fail(session, "Unable to activate SSL mode");  // it came in the clear
    if (!encrypt_stream(session, session->control, NULL)) return false;
    ask(session, "PBSZ", "0");
    return session->protects_data = ask(session, "PROT", "P") == REPLY_DONE;
}

static Reply send_credential(Session *session, const char *command, String *encoded) {
    if (!encoded) return ask(session, command, "anonymous");
    String *text = php_rawurldecode(encoded);
    bool is_plain = true;
    for (size_t i = 0; i < text->length; i++) is_plain &= !iscntrl((unsigned char)text->bytes[i]);
    Reply reply = is_plain ? ask(session, command, text->bytes) : REPLY_NONE;
    if (!is_plain) fail(session, "Invalid login");
    string_release(text);
    return reply;
}

// End it either way.
static bool begin(Session *session, const String *url, Resource *context) {
    *session = (Session){.context = context};
    if (!url_parse(url, &session->url) || !session->url.host) return false;
    session->control = connect_to(session, session->url.port > 0 ? session->url.port : DEFAULT_PORT);
    if (!session->control || await_reply(session) != REPLY_DONE) return false;
    if (string_is_caseless(session->url.scheme, "ftps") && !secure(session)) return false;
    Reply reply = send_credential(session, "USER", session->url.user);
    if (reply == REPLY_WANTS_MORE) reply = send_credential(session, "PASS", session->url.password);
    return reply == REPLY_DONE;
}

static void end(Session *session) {
    if (session->control) stream_write(session->control, "QUIT\r\n", strlen("QUIT\r\n"));
    stream_close(session->control);
    url_release(&session->url);
    string_release(session->reply);
    string_release(session->problem);
}

// Transfers.

typedef struct Transfer {
    Stream stream;
    Session session;
    Stream *data;
    bool is_upload;
} Transfer;

static ssize_t read_data(Stream *stream, char *bytes, size_t size) {
    Stream *data = ((Transfer *)stream)->data;
    ssize_t count = stream_read(data, bytes, size);
    stream->is_at_end = data->is_at_end && !stream_buffered(data);
    return count;
}

static ssize_t write_data(Stream *stream, const char *bytes, size_t size) {
    return stream_write(((Transfer *)stream)->data, bytes, size);
}

static String *read_name(Stream *stream) {
    String *line = stream_read_line(((Transfer *)stream)->data, LONGEST_LINE);
    if (!line) return NULL;
    const char *slash = strrchr(line->bytes, '/'), *start = slash ? slash + 1 : line->bytes;
    String *name = string_new(start, strcspn(start, "\r\n"));
    string_release(line);
    return name;
}

static void close_transfer(Stream *stream) {
    Transfer *transfer = (Transfer *)stream;
    Session *session = &transfer->session;
    stream_close(transfer->data);
    if (transfer->is_upload && await_reply(session) != REPLY_DONE)
        builtin_warning("FTP server error %ld:%s", strtol(last_reply(session), NULL, 10), last_reply(session));
    end(session);
}

static const StreamKind file_kind = {"tcp_socket", .read = read_data, .write = write_data, .close = close_transfer};
static const StreamKind folder_kind = {"ftpdir", .read_entry = read_name, .close = close_transfer};

// From "229 text (|||port|)", or else "227 text (a,b,c,d,high,low)". Zero on failure.
static long passive_port(Session *session) {
    const char *at = ask(session, "EPSV", NULL) == REPLY_DONE ? strstr(last_reply(session), "|||") : NULL;
    if (at) return strtol(at + strlen("|||"), NULL, 10);
    if (ask(session, "PASV", NULL) != REPLY_DONE) return 0;
    const char *low = strrchr(last_reply(session), ',');
    const char *high = low ? memrchr(last_reply(session), ',', (size_t)(low - last_reply(session))) : NULL;
    return high ? (strtol(high + 1, NULL, 10) & UINT8_MAX) << 8 | (strtol(low + 1, NULL, 10) & UINT8_MAX) : 0;
}

static Stream *give_up(Opening *opening, Session *session) {
    if (session->problem)
        opening_fail(opening, "%s", session->problem->bytes);
    else if (session->reply)
        opening_fail(opening, "FTP server reports %s", session->reply->bytes);
    else
        opening_fail(opening, "operation failed");
    end(session);
    return NULL;
}

static bool resume_from(Session *session, int64_t offset) {
    String *text = string_from_int(offset);
    bool is_accepted = ask(session, "REST", text->bytes) == REPLY_WANTS_MORE;
    string_release(text);
    return is_accepted;
}

// It takes the session.
static Stream *start_transfer(Opening *opening, Session *session, const StreamKind *kind, const char *command,
                              int64_t offset) {
    long port = passive_port(session);
    Stream *data = port > 0 && (offset <= 0 || resume_from(session, offset)) ? connect_to(session, port) : NULL;
    if (!data || ask(session, command, path_of(&session->url)) != REPLY_STARTED ||
        (session->protects_data && !encrypt_stream(session, data, session->control))) {
        stream_close(data);
        return give_up(opening, session);
    }
    Transfer *transfer = stream_allocate(sizeof *transfer, kind, opening->mode);
    transfer->session = *session;
    transfer->data = data;
    transfer->is_upload = kind == &file_kind && strcmp(command, "RETR") != 0;
    transfer->stream.is_unseekable = true;
    return &transfer->stream;
}

static Value option(const Opening *opening, const char *name) {
    return opening->context ? context_option(opening->context, "ftp", name) : VALUE_UNDEFINED;
}

static Stream *open_file(Opening *opening) {
    bool reads = strpbrk(opening->mode, "r+"), writes = strpbrk(opening->mode, "wa+"),
         appends = strchr(opening->mode, 'a');
    if (reads && writes) return opening_fail(opening, "FTP does not support simultaneous read/write connections");
    if (!reads && !writes) return opening_fail(opening, "Unknown file open mode");
    if (option(opening, "proxy").tag > TAG_NULL)
        return opening_fail(opening, "tusk does not support FTP through a proxy");
    Session session;
    if (!begin(&session, opening->path, opening->context) || ask(&session, "TYPE", "I") != REPLY_DONE)
        return give_up(opening, &session);
    bool exists = ask(&session, "SIZE", path_of(&session.url)) == REPLY_DONE;
    if (reads && !exists) return give_up(opening, &session);
    Value overwrites = option(opening, "overwrite"), offset = option(opening, "resume_pos");
    if (writes && !appends && exists && !(overwrites.tag && value_to_bool(overwrites))) {
        fail(&session, "Remote file already exists and overwrite context option not specified");
        return give_up(opening, &session);
    }
    return start_transfer(opening, &session, &file_kind,
                          reads     ? "RETR"
                          : appends ? "APPE"
                                    : "STOR",
                          reads && offset.tag == TAG_INT ? offset.integer : 0);
}

static Stream *open_folder(Opening *opening) {
    Session session;
    if (!begin(&session, opening->path, opening->context) || ask(&session, "TYPE", "A") != REPLY_DONE)
        return give_up(opening, &session);
    return start_transfer(opening, &session, &folder_kind, "NLST", 0);
}

// Single commands.

static int64_t modified_time(Session *session) {
    struct tm time = {0};
    bool is_told = ask(session, "MDTM", path_of(&session->url)) == REPLY_DONE &&
                   // NOLINTNEXTLINE(cert-err34-c): none of the fields can overflow
                   sscanf(last_reply(session) + 4, "%4d%2d%2d%2d%2d%2d", &time.tm_year, &time.tm_mon, &time.tm_mday,
                          &time.tm_hour, &time.tm_min, &time.tm_sec) == 6;
    time.tm_year -= 1900;
    time.tm_mon--;
    return is_told ? timegm(&time) : -1;
}

// FTP tells no permissions, so those are what reading implies.
static bool read_status(Session *session, FileStatus *status) {
    enum { AS_FOLDER = 040755, AS_FILE = 0100644, BLOCK_SIZE = 4096 };
    const char *path = path_of(&session->url);
    bool is_folder = ask(session, "CWD", path) == REPLY_DONE;
    if (ask(session, "TYPE", "I") != REPLY_DONE) return false;
    bool has_size = ask(session, "SIZE", path) == REPLY_DONE;
    if (!has_size && !is_folder) return false;
    int64_t size = has_size ? strtoll(last_reply(session) + 4, NULL, 10) : 0;
    *status = (FileStatus){.mode = is_folder ? AS_FOLDER : AS_FILE,
                           .size = size,
                           .link_count = 1,
                           .special_device = UINT64_MAX,
                           .accessed = -1,
                           .modified = modified_time(session),
                           .changed = -1,
                           .block_size = BLOCK_SIZE,
                           .block_count = size / BLOCK_SIZE + (size % BLOCK_SIZE != 0)};
    return true;
}

static bool stat_url(Target target, UNUSED int flags, FileStatus *status) {
    Session session;
    bool is_found = begin(&session, target.url, target.context) && read_status(&session, status);
    end(&session);
    return is_found;
}

// A folder that is there already is refused, which does no harm.
static void make_parents(Session *session) {
    const char *path = path_of(&session->url);
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/')) && slash[1];) {
        String *parent = string_new(path, (size_t)(slash - path));
        ask(session, "MKD", parent->bytes);
        string_release(parent);
    }
}

// With no `complaint`, a failure is silent.
static bool run_command(Target target, const char *command, bool makes_parents, const char *complaint) {
    Session session;
    bool is_connected = begin(&session, target.url, target.context);
    if (is_connected && makes_parents) make_parents(&session);
    bool is_done = is_connected && ask(&session, command, path_of(&session.url)) == REPLY_DONE;
    if (!is_done && complaint)
        builtin_warning("%s%s", complaint, session.problem ? session.problem->bytes : last_reply(&session));
    end(&session);
    return is_done;
}

static bool remove_file(Target target) { return run_command(target, "DELE", false, "Error Deleting file: "); }
static bool remove_folder(Target target) { return run_command(target, "RMD", false, ""); }
static bool make_folder(Target target, UNUSED int mode, int options) {
    return run_command(target, "MKD", options & CONSTANT_STREAM_MKDIR_RECURSIVE, NULL);
}

static bool rename_file(Target target, String *new_url) {
    Session session;
    Url to;
    bool is_parsed = url_parse(new_url, &to), is_connected = begin(&session, target.url, target.context);
    bool is_possible = is_parsed && is_connected && to.host && to.path && string_equals(to.host, session.url.host) &&
                       to.port == session.url.port;
    bool is_done = is_possible && ask(&session, "RNFR", path_of(&session.url)) == REPLY_WANTS_MORE &&
                   ask(&session, "RNTO", to.path->bytes) == REPLY_DONE;
    if (is_possible && !is_done) builtin_warning("Error Renaming file: %s", last_reply(&session));
    url_release(&to);
    end(&session);
    return is_done;
}

const Wrapper ftp_wrapper = {"ftp",
                             .open = open_file,
                             .open_directory = open_folder,
                             .stat = stat_url,
                             .unlink = remove_file,
                             .rename = rename_file,
                             .make_directory = make_folder,
                             .remove_directory = remove_folder,
                             .is_remote = true};
