// rt/ext/pdo_pgsql/lob_stream.c: large objects as streams.
#include <libpq/libpq-fs.h>

#include "rt/ext/pdo_pgsql/pdo_pgsql.h"
#include "rt/ext/standard/stream/stream.h"

typedef struct LobStream {
    Stream stream;
    PdoConnection *connection;  // owned
    Oid oid;
    int descriptor;                   // -1 once the server has closed it
    struct LobStream *next, **place;  // among the link's; `place` points to this one
} LobStream;

#define LOB(stream) ((LobStream *)(stream))

static PGconn *server_of(Stream *stream) { return pgsql_server(LOB(stream)->connection->link); }

static ssize_t read_lob(Stream *stream, char *bytes, size_t size) {
    int count = lo_read(server_of(stream), LOB(stream)->descriptor, bytes, size);
    stream->is_at_end = count <= 0;
    return count;
}

static ssize_t write_lob(Stream *stream, const char *bytes, size_t size) {
    return lo_write(server_of(stream), LOB(stream)->descriptor, bytes, size);
}

static bool seek_lob(Stream *stream, int64_t offset, int whence) {
    int64_t position = lo_lseek64(server_of(stream), LOB(stream)->descriptor, offset, whence);
    if (position >= 0) stream->position = position;
    return position >= 0;
}

static bool flush_lob(UNUSED Stream *stream) { return true; }

static void unlist(LobStream *lob) {
    if ((*lob->place = lob->next)) lob->next->place = lob->place;
    lob->descriptor = -1;
}

static void close_lob(Stream *stream) {
    LobStream *lob = LOB(stream);
    if (lob->descriptor >= 0) {
        if (PQtransactionStatus(server_of(stream)) == PQTRANS_INTRANS) lo_close(server_of(stream), lob->descriptor);
        unlist(lob);
    }
    pdo_connection_release(lob->connection);
}

static const StreamKind lob_kind = {"pdo_pgsql lob stream", read_lob, write_lob, seek_lob, flush_lob,
                                    .close = close_lob};

Value pgsql_open_lob(PdoConnection *connection, Oid oid, const char *mode) {
    PgsqlLink *link = connection->link;
    int descriptor = lo_open(pgsql_server(link), oid, strpbrk(mode, "w+") ? INV_READ | INV_WRITE : INV_READ);
    if (descriptor < 0) return VALUE_FALSE;
    LobStream *lob = stream_allocate(sizeof *lob, &lob_kind, mode);
    lob->connection = pdo_connection_retain(connection);
    lob->oid = oid;
    lob->descriptor = descriptor;
    if ((lob->next = link->lobs)) lob->next->place = &lob->next;
    *(lob->place = &link->lobs) = lob;
    return stream_to_value(&lob->stream);
}

Oid pgsql_lob_in(Value value) {
    Stream *stream = stream_of(value);
    return stream && stream->kind == &lob_kind ? LOB(stream)->oid : InvalidOid;
}

void pgsql_close_lobs(PgsqlLink *link) {
    for (LobStream *lob; (lob = link->lobs);) {
        unlist(lob);
        if (!lob->stream.protection) resource_close(lob->stream.resource);
    }
}
