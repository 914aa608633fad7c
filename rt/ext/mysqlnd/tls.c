// rt/ext/mysqlnd/tls.c: when a connection is encrypted, and when the server must prove who it is.
//
// The library's own rules differ from PHP's: it encrypts by default, trusts any server on this machine, and lets a
// password vouch for a certificate.
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "rt/ext/mysqlnd/connection.h"

// The start of the library's MARIADB_TLS, whose header needs those of its build.
typedef struct TlsSession {
    void *data, *transport;
    SSL *ssl;
} TlsSession;

static const char host_key[] = "host";

static bool has_any_part(const MyOptions *options) {
    for (size_t i = 0; i < MY_TLS_PARTS; i++)
        if (options->tls[i]) return true;
    return false;
}

bool my_tls_is_wanted(const MyOptions *options) { return (options->flags & CLIENT_SSL) || has_any_part(options); }

static bool verifies(const MyOptions *options) {
    if (options->flags & CLIENT_SSL_VERIFY_SERVER_CERT) return true;
    return !(options->flags & MY_CLIENT_SKIPS_VERIFICATION) && has_any_part(options);
}

static int accept_any_server(TlsSession *session, UNUSED unsigned checks) {
    MYSQL *handle = SSL_get_app_data(session->ssl);
    handle->net.tls_verify_status = MARIADB_TLS_VERIFY_OK;
    handle->net.last_errno = 0;
    return 0;
}

static const char *find_fault(SSL *ssl, const char *host) {
    X509 *certificate = SSL_get0_peer_certificate(ssl);
    if (!certificate) return "the server has no certificate";
    long verdict = SSL_get_verify_result(ssl);
    if (verdict != X509_V_OK) return X509_verify_cert_error_string(verdict);
    if (X509_check_host(certificate, host, 0, 0, NULL) == 1 || X509_check_ip_asc(certificate, host, 0) == 1)
        return NULL;
    return X509_verify_cert_error_string(X509_V_ERR_HOSTNAME_MISMATCH);
}

static int verify_server(TlsSession *session, unsigned checks) {
    MYSQL *handle = SSL_get_app_data(session->ssl);
    const char *host = "";
    mysql_get_optionv(handle, MARIADB_OPT_USERDATA, (void *)host_key, &host);
    const char *fault = find_fault(session->ssl, host);
    if (!fault) return accept_any_server(session, checks);
    my_set_error(handle, CR_SSL_CONNECTION_ERROR, "HY000", "Cannot connect to MySQL using SSL: %s", fault);
    handle->net.tls_verify_status = MARIADB_TLS_VERIFY_ERROR;
    return 1;
}

void my_tls_prepare(MYSQL *handle, const MyOptions *options, const char *host) {
    static const enum mysql_option files[] = {[MY_TLS_KEY] = MYSQL_OPT_SSL_KEY,
                                              [MY_TLS_CERTIFICATE] = MYSQL_OPT_SSL_CERT,
                                              [MY_TLS_CA] = MYSQL_OPT_SSL_CA,
                                              [MY_TLS_CA_FOLDER] = MYSQL_OPT_SSL_CAPATH};
    // This is also what makes the library use TLS, and refuse a server that has none.
    my_bool is_wanted = (my_bool)my_tls_is_wanted(options);
    mysql_options(handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &is_wanted);
    if (!is_wanted) return;
    for (size_t i = 0; i < LENGTH_OF(files); i++)
        if (options->tls[i]) my_set_file_option(handle, files[i], options->tls[i]);
    if (options->tls[MY_TLS_CIPHERS]) mysql_options(handle, MYSQL_OPT_SSL_CIPHER, options->tls[MY_TLS_CIPHERS]->bytes);
    mysql_optionsv(handle, MARIADB_OPT_USERDATA, host_key, host);
    mysql_optionsv(handle, MARIADB_OPT_TLS_VERIFICATION_CALLBACK,
                   verifies(options) ? verify_server : accept_any_server);
}
