#include "rt/sapi/front/tls.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

static PER_PROCESS SSL_CTX *context;

static int choose_protocol(UNUSED SSL *tls, const unsigned char **chosen, unsigned char *length,
                           const unsigned char *offered, unsigned offered_length, UNUSED void *data) {
    static const unsigned char known[] = "\x02h2\x08http/1.1";
    int outcome =
        SSL_select_next_proto((unsigned char **)chosen, length, known, sizeof known - 1, offered, offered_length);
    return outcome == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
}

static int refuse_password(UNUSED char *room, UNUSED int size, UNUSED int is_for_writing, UNUSED void *data) {
    return -1;
}

static bool complain(const char *what, const char *path) {
    unsigned long error = ERR_get_error();
    const char *reason = ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    server_log("cannot use the %s %s: %s", what, path, reason ? reason : "it is not in PEM form, or needs a password");
    return false;
}

bool tls_prepare(void) {
    if (!server.certificate) return true;
    const char *key = server.key ? server.key : server.certificate;
    // Another distribution's configuration may name providers that a static executable cannot load.
    OPENSSL_init_ssl(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    context = SSL_CTX_new(TLS_server_method());
    if (!context) return complain("certificate", server.certificate);
    SSL_CTX_set_default_passwd_cb(context, refuse_password);
    if (!SSL_CTX_use_certificate_chain_file(context, server.certificate))
        return complain("certificate", server.certificate);
    if (!SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM) || !SSL_CTX_check_private_key(context))
        return complain("key", key);
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(context,
                     SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_alpn_select_cb(context, choose_protocol, NULL);
    return true;
}

void tls_forget(void) {
    SSL_CTX_free(context);
    context = NULL;
}

bool tls_open(Connection *connection) {
    if (!context) return true;
    if (!(connection->tls = SSL_new(context)) || !SSL_set_fd(connection->tls, connection->descriptor)) return false;
    SSL_set_accept_state(connection->tls);
    return true;
}

void tls_close(Connection *connection) {
    if (!connection->tls) return;
    if (SSL_is_init_finished(connection->tls)) SSL_shutdown(connection->tls);
    SSL_free(connection->tls);
    ERR_clear_error();
    connection->tls = NULL;
}

// `crossing` is the error that says it waits for the opposite of what it does.
static ptrdiff_t outcome_of(Connection *connection, int result, int crossing) {
    if (result > 0) return result;
    int error = SSL_get_error(connection->tls, result);
    ERR_clear_error();
    if (error == crossing) SSL_set_app_data(connection->tls, connection);
    if (error == SSL_ERROR_SSL || error == SSL_ERROR_SYSCALL) SSL_set_quiet_shutdown(connection->tls, true);
    errno = error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE ? EAGAIN : EPROTO;
    return error == SSL_ERROR_ZERO_RETURN && crossing == SSL_ERROR_WANT_WRITE ? 0 : -1;
}

ptrdiff_t tls_read(Connection *connection, char *bytes, size_t size) {
    return outcome_of(connection, SSL_read(connection->tls, bytes, (int)size), SSL_ERROR_WANT_WRITE);
}

ptrdiff_t tls_write(Connection *connection, const char *bytes, size_t size) {
    return outcome_of(connection, SSL_write(connection->tls, bytes, size < INT_MAX ? (int)size : INT_MAX),
                      SSL_ERROR_WANT_READ);
}

bool tls_is_crossed(Connection *connection) {
    bool is_crossed = SSL_get_app_data(connection->tls);
    SSL_set_app_data(connection->tls, NULL);
    return is_crossed;
}
