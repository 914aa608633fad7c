// rt/sapi/http/http2.c: HTTP/2, on nghttp2, which checks the frames and the fields. Each stream has an exchange.
#include <nghttp2/nghttp2.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/sapi/front/connection.h"
#include "rt/sapi/front/exchange.h"
#include "rt/sapi/http/syntax.h"

enum { MOST_STREAMS = 100, WINDOW_SIZE = 1 << 20 };

typedef struct Stream {
    int32_t id;
    Exchange *exchange;
    bool has_authority, is_whole, is_head_sent, is_deferred;
    struct Stream *next;
} Stream;

typedef struct Session {
    nghttp2_session *library;
    Stream *streams;
    bool has_warned;  // that the server is finishing
} Session;

static Stream *stream_with(nghttp2_session *library, int32_t id) {
    return nghttp2_session_get_stream_user_data(library, id);
}

// Requests.

static int begin_stream(nghttp2_session *library, const nghttp2_frame *frame, void *data) {
    Connection *connection = data;
    Session *session = connection->state;
    if (frame->hd.type != NGHTTP2_HEADERS || frame->headers.cat != NGHTTP2_HCAT_REQUEST) return 0;
    Stream *stream = server_allocate(sizeof *stream);
    *stream = (Stream){frame->hd.stream_id, exchange_start(connection), .next = session->streams};
    stream->exchange->version = "HTTP/2.0";
    session->streams = stream;
    connection_await(connection, AWAITS_PROGRESS);
    return nghttp2_session_set_stream_user_data(library, stream->id, stream);
}

// Both texts end in NUL. Trailers are dropped.
static int take_field(nghttp2_session *library, const nghttp2_frame *frame, const uint8_t *name_bytes,
                      size_t name_length, const uint8_t *value_bytes, size_t length, UNUSED uint8_t flags,
                      UNUSED void *data) {
    const char *name = (const char *)name_bytes, *value = (const char *)value_bytes;
    Stream *stream = frame->headers.cat == NGHTTP2_HCAT_REQUEST ? stream_with(library, frame->hd.stream_id) : NULL;
    if (!stream) return 0;
    Exchange *exchange = stream->exchange;
    if (strcmp(name, ":method") == 0) {
        snprintf(exchange->method, sizeof exchange->method, "%s", value);
        if (length > LONGEST_METHOD) exchange_refuse(exchange, STATUS_BAD_REQUEST);
    } else if (strcmp(name, ":path") == 0) {
        bytes_add(&exchange->target, value, length);
    } else if (strcmp(name, ":authority") == 0) {
        stream->has_authority = true;
        exchange_add_field(exchange, "host", strlen("host"), value, length);
    } else if (name[0] != ':' && !(stream->has_authority && strcmp(name, "host") == 0)) {
        exchange_add_field(exchange, name, name_length, value, length);
    }
    return 0;
}

static int take_body(nghttp2_session *library, UNUSED uint8_t flags, int32_t id, const uint8_t *bytes, size_t length,
                     UNUSED void *data) {
    const Stream *stream = stream_with(library, id);
    if (stream) exchange_add_body(stream->exchange, (const char *)bytes, length);
    return 0;
}

static nghttp2_nv field_of(const char *name, const char *value) {
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value), NGHTTP2_NV_FLAG_NONE};
}

static int end_frame(nghttp2_session *library, const nghttp2_frame *frame, UNUSED void *data) {
    bool is_of_request = frame->hd.type == NGHTTP2_HEADERS || frame->hd.type == NGHTTP2_DATA;
    Stream *stream = is_of_request ? stream_with(library, frame->hd.stream_id) : NULL;
    if (!stream) return 0;
    stream->is_whole = frame->hd.flags & NGHTTP2_FLAG_END_STREAM;
    if (frame->hd.type == NGHTTP2_HEADERS && frame->headers.cat == NGHTTP2_HCAT_REQUEST) {
        nghttp2_nv go_on = field_of(":status", "100");
        exchange_check_head(stream->exchange);
        if (!stream->is_whole && !stream->exchange->status && exchange_field(stream->exchange, "expect"))
            nghttp2_submit_headers(library, NGHTTP2_FLAG_NONE, stream->id, NULL, &go_on, 1, NULL);
    }
    if (stream->is_whole) exchange_dispatch(stream->exchange);
    return 0;
}

static int close_stream(UNUSED nghttp2_session *library, int32_t id, UNUSED uint32_t error, void *data) {
    for (Stream **link = &((Session *)((Connection *)data)->state)->streams, *stream; (stream = *link);
         link = &stream->next) {
        if (stream->id != id) continue;
        *link = stream->next;
        exchange_end(stream->exchange);
        free(stream);
        break;
    }
    return 0;
}

// Responses.

static ssize_t give_body(UNUSED nghttp2_session *library, UNUSED int32_t id, uint8_t *room, size_t size,
                         uint32_t *flags, nghttp2_data_source *source, UNUSED void *data) {
    Stream *stream = source->ptr;
    const char *bytes = "";
    size_t length = exchange_view(stream->exchange, &bytes);
    if (length > size) length = size;
    memcpy(room, bytes, length);
    exchange_drop(stream->exchange, length);
    bool is_over = exchange_is_over(stream->exchange);
    if (is_over && stream->exchange->is_broken) return length ? (ssize_t)length : NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
    if (is_over) *flags |= NGHTTP2_DATA_FLAG_EOF;
    stream->is_deferred = !length && !is_over;
    return stream->is_deferred ? NGHTTP2_ERR_DEFERRED : (ssize_t)length;
}

// The library copies the fields, and puts their names in lower case.
static void submit_head(const Session *session, Stream *stream) {
    Exchange *exchange = stream->exchange;
    Bytes fields = {0};
    char status[16];
    snprintf(status, sizeof status, "%d", exchange->status);
    if (!variables_value(bytes_text(&exchange->response_fields), "Date"))
        fields_add(&exchange->response_fields, "Date", http_date_now());
    if (exchange->length != UNKNOWN_LENGTH)
        fields_add_number(&exchange->response_fields, "Content-Length", (uint64_t)exchange->length);
    bytes_add(&fields, (nghttp2_nv[]){field_of(":status", status)}, sizeof(nghttp2_nv));
    FOR_EACH_VARIABLE(name, value, bytes_text(&exchange->response_fields))
    bytes_add(&fields, (nghttp2_nv[]){field_of(name, value)}, sizeof(nghttp2_nv));
    nghttp2_data_provider body = {{.ptr = stream}, give_body};
    bool is_all = exchange_is_over(exchange) && !exchange->is_broken;
    nghttp2_submit_response(session->library, stream->id, (const nghttp2_nv *)bytes_text(&fields),
                            bytes_size(&fields) / sizeof(nghttp2_nv), is_all ? NULL : &body);
    bytes_free(&fields);
    stream->is_head_sent = true;
}

// A client that is still sending a request that has been answered is asked to stop.
static int note_sent(nghttp2_session *library, const nghttp2_frame *frame, UNUSED void *data) {
    bool is_end = (frame->hd.type == NGHTTP2_HEADERS || frame->hd.type == NGHTTP2_DATA) &&
                  (frame->hd.flags & NGHTTP2_FLAG_END_STREAM);
    const Stream *stream = is_end ? stream_with(library, frame->hd.stream_id) : NULL;
    if (stream && !stream->is_whole)
        nghttp2_submit_rst_stream(library, NGHTTP2_FLAG_NONE, stream->id, NGHTTP2_NO_ERROR);
    return 0;
}

// As for a head that is too large for the client.
static int note_unsent(nghttp2_session *library, const nghttp2_frame *frame, UNUSED int error, UNUSED void *data) {
    if (frame->hd.type == NGHTTP2_HEADERS)
        nghttp2_submit_rst_stream(library, NGHTTP2_FLAG_NONE, frame->hd.stream_id, NGHTTP2_INTERNAL_ERROR);
    return 0;
}

// The protocol.

static bool transmit(Connection *connection) {
    const Session *session = connection->state;
    const uint8_t *bytes;
    ssize_t length = 0;
    while (connection_room(connection) && (length = nghttp2_session_mem_send(session->library, &bytes)) > 0)
        bytes_add(&connection->output, bytes, (size_t)length);
    return length >= 0;
}

// A response that has more to send is waiting for the client to widen its window.
static Awaited awaited_by(const Session *session) {
    for (const Stream *stream = session->streams; stream; stream = stream->next)
        if (stream->is_whole && (!stream->is_head_sent || stream->is_deferred)) return AWAITS_RESPONSE;
    return session->streams ? AWAITS_PROGRESS : AWAITS_REQUEST;
}

static void advance(Connection *connection) {
    Session *session = connection->state;
    size_t size = connection_room(connection) ? bytes_size(&connection->input) : 0;
    bool is_sound =
        nghttp2_session_mem_recv(session->library, (const uint8_t *)bytes_text(&connection->input), size) >= 0;
    bytes_drop(&connection->input, size);
    for (Stream *stream = session->streams; is_sound && stream; stream = stream->next) {
        if (stream->exchange->status && !stream->is_head_sent) submit_head(session, stream);
        if (stream->is_deferred) nghttp2_session_resume_data(session->library, stream->id);
        stream->is_deferred = false;
    }
    if (front_is_finishing() && !session->has_warned) nghttp2_submit_shutdown_notice(session->library);
    session->has_warned = front_is_finishing();
    is_sound &= transmit(connection);
    connection->has_more_coming = true;
    connection->is_closing =
        !is_sound || connection->has_input_ended ||
        (!nghttp2_session_want_read(session->library) && !nghttp2_session_want_write(session->library));
    if (!connection_room(connection) && connection->awaited == AWAITS_PROGRESS) connection->since = front_now();
    connection_await(connection, awaited_by(session));
}

static void *start(Connection *connection) {
    static PER_PROCESS nghttp2_session_callbacks *callbacks;
    static const nghttp2_settings_entry settings[] = {{NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, MOST_STREAMS},
                                                      {NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, WINDOW_SIZE},
                                                      {NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE, LARGEST_HEAD}};
    if (!callbacks && nghttp2_session_callbacks_new(&callbacks) != 0) server_run_out_of_memory();
    nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, begin_stream);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, take_field);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, take_body);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, end_frame);
    nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, note_sent);
    nghttp2_session_callbacks_set_on_frame_not_send_callback(callbacks, note_unsent);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, close_stream);
    Session *session = server_allocate(sizeof *session);
    if (nghttp2_session_server_new(&session->library, callbacks, connection) != 0) server_run_out_of_memory();
    nghttp2_submit_settings(session->library, NGHTTP2_FLAG_NONE, settings, LENGTH_OF(settings));
    nghttp2_session_set_local_window_size(session->library, NGHTTP2_FLAG_NONE, 0, WINDOW_SIZE);
    return session;
}

static void time_out(Connection *connection) {
    nghttp2_session_terminate_session(((Session *)connection->state)->library, NGHTTP2_NO_ERROR);
    transmit(connection);
    connection->has_more_coming = !front_is_finishing();
}

static void end(Connection *connection) {
    Session *session = connection->state;
    nghttp2_session_del(session->library);
    while (session->streams) close_stream(NULL, session->streams->id, 0, connection);
    free(session);
}

const Protocol http2_protocol = {start, advance, time_out, end};
