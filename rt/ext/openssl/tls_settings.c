// rt/ext/openssl/tls_settings.c: turns the "ssl" options of a context into the library's settings.
#include <limits.h>

#include "openssl_stubs.h"
#include "rt/core/files/disk.h"
#include "rt/ext/openssl/tls.h"
#include "rt/ext/openssl/trust.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "standard_stubs.h"

Value tls_option(const TlsSession *session, const char *name) {
    return context_option(session->socket->stream.context, "ssl", name);
}

bool tls_flag(const TlsSession *session, const char *name, bool otherwise) {
    Value value = tls_option(session, name);
    return value.tag ? value_to_bool(value) : otherwise;
}

String *tls_text(const TlsSession *session, const char *name) {
    Value value = tls_option(session, name);
    return value.tag ? value_to_string(value) : NULL;
}

static int64_t number_option(const TlsSession *session, const char *name, int64_t otherwise) {
    Value value = tls_option(session, name);
    return value.tag ? value_to_int(value) : otherwise;
}

// Versions and ciphers.

// A method has a bit for each version, in order.
static int version_of(int64_t bit) {
    int version = TLS1_VERSION;
    for (int64_t next = CONSTANT_STREAM_CRYPTO_PROTO_TLSv1_1; next <= bit && version < TLS1_3_VERSION; next *= 2)
        version++;
    return version;
}

static void choose_versions(SSL_CTX *settings, const TlsSession *session, int64_t method) {
    int64_t bits = method & (CONSTANT_STREAM_CRYPTO_METHOD_TLS_CLIENT & ~CRYPTO_AS_CLIENT);
    int64_t lowest = number_option(session, "min_proto_version", 0),
            highest = number_option(session, "max_proto_version", 0);
    if (!bits) bits = CONSTANT_STREAM_CRYPTO_PROTO_TLSv1_3;
    SSL_CTX_set_min_proto_version(settings, version_of(lowest ? lowest : bits & -bits));
    SSL_CTX_set_max_proto_version(settings, version_of(highest ? highest : bits));
}

static bool choose_ciphers(SSL_CTX *settings, const TlsSession *session) {
    enum { HIGHEST_LEVEL = 5 };
    HELD(String) ciphers = tls_text(session, "ciphers");
    if (!SSL_CTX_set_cipher_list(
            settings, (ciphers ? ciphers : constant_value(&constant_OPENSSL_DEFAULT_STREAM_CIPHERS)->string)->bytes))
        return false;
    int64_t level = number_option(session, "security_level", SSL_CTX_get_security_level(settings));
    if (level < 0 || level > HIGHEST_LEVEL) builtin_warning("Security level must be between 0 and %d", HIGHEST_LEVEL);
    SSL_CTX_set_security_level(settings, (int)level);
    return true;
}

static void choose_switches(SSL_CTX *settings, const TlsSession *session) {
    SSL_CTX_set_mode(settings, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_CTX_set_options(settings, (SSL_OP_ALL & ~SSL_OP_DONT_INSERT_EMPTY_FRAGMENTS) | SSL_OP_IGNORE_UNEXPECTED_EOF);
    if (tls_flag(session, "no_ticket", false)) SSL_CTX_set_options(settings, SSL_OP_NO_TICKET);
    if (!tls_flag(session, "disable_compression", true)) SSL_CTX_clear_options(settings, SSL_OP_NO_COMPRESSION);
    if (!session->is_client && tls_flag(session, "honor_cipher_order", true))
        SSL_CTX_set_options(settings, SSL_OP_CIPHER_SERVER_PREFERENCE);
}

// Whom to trust.

static int judge_link(int is_sound, X509_STORE_CTX *check) {
    const TlsSession *session =
        SSL_get_app_data(X509_STORE_CTX_get_ex_data(check, SSL_get_ex_data_X509_STORE_CTX_idx()));
    if (X509_STORE_CTX_get_error_depth(check) <= session->deepest_chain)
        return is_sound || (session->allows_self_signed &&
                            X509_STORE_CTX_get_error(check) == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT);
    X509_STORE_CTX_set_error(check, X509_V_ERR_CERT_CHAIN_TOO_LONG);
    return false;
}

// Through a wrapper, as for a file in a phar.
static bool trust_stream(X509_STORE *store, String *path) {
    Stream *stream = !string_has_nul(path) ? stream_open(path, "rb", 0, NULL) : NULL;
    HELD(String) text = stream && !stream->wrapper->is_remote ? stream_read_all(stream, UNLIMITED) : NULL;
    bool is_open = stream;
    stream_close(stream);
    if (text && trust_add_text(store, text->bytes, text->length)) return true;
    if (has_thrown()) return false;
    if (is_open && !text)
        raise_warning("remote cafile streams are disabled for security purposes");
    else
        raise_warning("%s cafile stream: `%s'", is_open ? "no valid certs found" : "failed loading", path->bytes);
    return false;
}

// Those that a server tells its clients to bring a certificate of.
static bool name_authorities(SSL_CTX *settings, const String *path) {
    HELD(BIO) file = bio_read_file(path->bytes);
    ERR_set_mark();
    for (X509 *authority; file && (authority = PEM_read_bio_X509(file, NULL, NULL, "")); X509_free(authority))
        SSL_CTX_add_client_CA(settings, authority);
    ERR_pop_to_mark();
    return sk_X509_NAME_num(SSL_CTX_get_client_CA_list(settings)) > 0 ||
           REFUSE("SSL: failed loading CA names from cafile");
}

static String *setting_if_any(Setting setting) {
    return *ini_text(setting) ? string_retain(ini_string(setting)) : NULL;
}

static bool choose_trust(SSL_CTX *settings, TlsSession *session) {
    enum { USUAL_DEPTH = 9 };
    if (!tls_flag(session, "verify_peer", true)) return true;
    session->allows_self_signed = tls_flag(session, "allow_self_signed", false);
    session->deepest_chain = number_option(session, "verify_depth", USUAL_DEPTH);
    if (session->deepest_chain < 0) session->deepest_chain = INT_MAX;
    SSL_CTX_set_verify(settings, SSL_VERIFY_PEER, judge_link);
    HELD(String) file = tls_text(session, "cafile");
    HELD(String) folder = tls_text(session, "capath");
    if (file && !session->is_client && !name_authorities(settings, file)) return false;
    if (!file) file = setting_if_any(INI_OPENSSL_CAFILE);
    if (!folder) folder = setting_if_any(INI_OPENSSL_CAPATH);
    X509_STORE *store = SSL_CTX_get_cert_store(settings);
    if (file && !trust_add_file(store, file->bytes) && !trust_stream(store, file)) return false;
    if (folder) trust_add_folder(store, folder->bytes);
    if (!file && !folder && session->is_client) trust_add_defaults(store);
    return true;
}

// One's own certificate.

static bool use_chain(SSL_CTX *settings, const String *path) {
    HELD(BIO) file = bio_read_file(path->bytes);
    HELD(X509) own = file ? PEM_read_bio_X509_AUX(file, NULL, NULL, "") : NULL;
    if (!own || !SSL_CTX_use_certificate(settings, own)) return false;
    bool is_sound = true;
    ERR_set_mark();
    for (X509 *link; is_sound && (link = PEM_read_bio_X509(file, NULL, NULL, "")); X509_free(link))
        is_sound = SSL_CTX_add1_chain_cert(settings, link);
    ERR_pop_to_mark();
    return is_sound;
}

static bool use_key(SSL_CTX *settings, const TlsSession *session, const String *path) {
    HELD(String) passphrase = tls_text(session, "passphrase");
    HELD(BIO) file = bio_read_file(path->bytes);
    HELD(EVP_PKEY) key = private_key_read(file, passphrase);
    return key && SSL_CTX_use_PrivateKey(settings, key);
}

static bool may_read(const String *path, const char *option) {
    return path_is_allowed(path->bytes, path->length, (Origin){.option = option});
}

static bool choose_identity(SSL_CTX *settings, const TlsSession *session) {
    HELD(String) chain = tls_text(session, "local_cert");
    if (!chain) return true;
    if (!may_read(chain, "local_cert in ssl stream context"))
        return REFUSE("Unable to get real path of certificate file `%s'", chain->bytes);
    if (!use_chain(settings, chain))
        return REFUSE("Unable to set local cert chain file `%s'; Check that your cafile/capath settings include "
                      "details of your certificate and its issuer",
                      chain->bytes);
    HELD(String) key = tls_text(session, "local_pk");
    if (key && !may_read(key, "local_pk in ssl stream context"))
        return REFUSE("Unable to get real path of private key file `%s'", key->bytes);
    if (!use_key(settings, session, key ? key : chain))
        return REFUSE("Unable to set private key file `%s'", (key ? key : chain)->bytes);
    if (!SSL_CTX_check_private_key(settings)) builtin_warning("Private key does not match certificate!");
    return true;
}

// ALPN.

static int select_protocol(SSL *connection, const unsigned char **chosen, unsigned char *length,
                           const unsigned char *offered, unsigned offered_length, UNUSED void *data) {
    const String *own = ((TlsSession *)SSL_get_app_data(connection))->protocols;
    int outcome = SSL_select_next_proto((unsigned char **)chosen, length, octets(own), (unsigned)own->length, offered,
                                        offered_length);
    return outcome == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
}

static bool choose_protocols(SSL_CTX *settings, TlsSession *session) {
    HELD(String) names = tls_text(session, "alpn_protocols");
    if (!names) return true;
    Buffer list = {0};
    bool is_sound = names->length < UINT16_MAX;
    for (const char *name = names->bytes; name <= names->bytes + names->length;) {
        size_t length = strcspn(name, ",");
        is_sound &= length <= UINT8_MAX;
        buffer_add_byte(&list, (char)length);
        buffer_add(&list, name, length);
        name += length + 1;
    }
    session->protocols = buffer_finish(&list);
    if (!is_sound) return REFUSE("Failed parsing comma-separated TLS ALPN protocol string");
    if (session->is_client)
        SSL_CTX_set_alpn_protos(settings, octets(session->protocols), (unsigned)session->protocols->length);
    else
        SSL_CTX_set_alpn_select_cb(settings, select_protocol, NULL);
    return true;
}

// What only servers have.

static bool choose_key_exchange(SSL_CTX *settings, const TlsSession *session) {
    HELD(String) curve = tls_text(session, "ecdh_curve");
    if (curve && !(OBJ_sn2nid(curve->bytes) && SSL_CTX_set1_groups_list(settings, curve->bytes)))
        return REFUSE("Invalid ecdh_curve specified");
    if (tls_option(session, "rsa_key_size").tag) builtin_warning("rsa_key_size context option has been removed");
    HELD(String) path = tls_text(session, "dh_param");
    if (!path) return true;
    HELD(BIO) file = bio_read_file(path->bytes);
    if (!file) return REFUSE("Invalid dh_param");
    HELD(EVP_PKEY) group = PEM_read_bio_Parameters(file, NULL);
    if (!group) return REFUSE("Failed reading DH params");
    return SSL_CTX_set0_tmp_dh_pkey(settings, group) ? TAKE(group) != NULL : REFUSE("Failed assigning DH params");
}

static int select_host(SSL *connection, UNUSED int *alert, UNUSED void *data) {
    const TlsSession *session = SSL_get_app_data(connection);
    const char *name = SSL_get_servername(connection, TLSEXT_NAMETYPE_host_name);
    ARRAY_FOR_EACH(entry, name ? session->virtual_hosts : &empty_array) {
        if (!tls_name_matches(name, entry.key.string->bytes)) continue;
        SSL_set_SSL_CTX(connection, entry.value.pointer);
        return SSL_TLSEXT_ERR_OK;
    }
    return SSL_TLSEXT_ERR_NOACK;
}

static bool is_readable(const String *path, const char *option) {
    return may_read(path, option) && disk_access(path->bytes, 0) == 0;
}

static bool use_pair(SSL_CTX *host, const TlsSession *session, const String *chain, const String *key) {
    if (!use_chain(host, chain))
        return REFUSE("Failed setting local cert chain file `%s'; check that your cafile/capath settings include "
                      "details of your certificate and its issuer",
                      chain->bytes);
    return use_key(host, session, key) || REFUSE("Failed setting private key from file `%s'", key->bytes);
}

static bool use_host_files(SSL_CTX *host, const TlsSession *session, Value files) {
    if (files.tag == TAG_STRING)
        return is_readable(files.string, "SNI_server_certs in ssl stream context")
                   ? use_pair(host, session, files.string, files.string)
                   : REFUSE("Failed setting local cert chain file `%s'; file not found", files.string->bytes);
    if (files.tag != TAG_ARRAY) return REFUSE("SNI_server_certs options values must be of type array|string");
    if (!option_in(files.array, "local_cert").tag) return REFUSE("local_cert not present in the array");
    HELD(String) chain = value_to_string(option_in(files.array, "local_cert"));
    if (has_thrown()) return false;
    if (!is_readable(chain, "SNI_server_certs local_cert in ssl stream context"))
        return REFUSE("Failed setting local cert chain file `%s'; could not open file", chain->bytes);
    if (!option_in(files.array, "local_pk").tag) return REFUSE("local_pk not present in the array");
    HELD(String) key = value_to_string(option_in(files.array, "local_pk"));
    if (has_thrown()) return false;
    if (!is_readable(key, "SNI_server_certs local_pk in ssl stream context"))
        return REFUSE("Failed setting local private key file `%s';  could not open file", key->bytes);
    return use_pair(host, session, chain, key);
}

// The connection takes its trust and its choice of protocol from the host's settings too.
static bool add_host(SSL_CTX *settings, TlsSession *session, String *pattern, Value files) {
    if (!pattern) return REFUSE("SNI_server_certs array requires string host name keys");
    SSL_CTX *host = SSL_CTX_new(TLS_server_method());
    table_set(&session->virtual_hosts, pattern, host);
    SSL_CTX_set_security_level(host, SSL_CTX_get_security_level(settings));
    SSL_CTX_set1_cert_store(host, SSL_CTX_get_cert_store(settings));
    if (session->protocols) SSL_CTX_set_alpn_select_cb(host, select_protocol, NULL);
    return use_host_files(host, session, files);
}

static bool choose_hosts(SSL_CTX *settings, TlsSession *session) {
    Value hosts = tls_option(session, "SNI_server_certs");
    if (!hosts.tag || !tls_flag(session, "SNI_enabled", true)) return true;
    if (hosts.tag != TAG_ARRAY) return REFUSE("SNI_server_certs requires an array mapping host names to cert paths");
    if (!array_count(hosts.array)) return REFUSE("SNI_server_certs host cert array must not be empty");
    bool is_sound = true;
    value_retain(hosts);
    ARRAY_FOR_EACH(entry, hosts.array)
        is_sound = is_sound && add_host(settings, session, entry.key.string, entry.value);
    value_release(hosts);
    SSL_CTX_set_tlsext_servername_callback(settings, select_host);
    return is_sound;
}

static void count_handshake(const SSL *connection, int event, UNUSED int result) {
    TlsSession *session = SSL_get_app_data(connection);
    if (!(event & SSL_CB_HANDSHAKE_START)) return;
    double now = seconds_since_epoch(),
           drained = (now - session->last_handshake) * session->handshake_limit / session->handshake_window;
    session->last_handshake = now;
    if (!session->socket->is_encrypted) return;
    session->handshakes = (session->handshakes > drained ? session->handshakes - drained : 0) + 1;
    session->is_flooded |= session->handshakes > session->handshake_limit;
}

static void limit_handshakes(SSL_CTX *settings, TlsSession *session) {
    enum { USUAL_LIMIT = 2, USUAL_WINDOW = 300 };
    session->handshake_limit = (double)number_option(session, "reneg_limit", USUAL_LIMIT);
    session->handshake_window = (double)number_option(session, "reneg_window", USUAL_WINDOW);
    if (session->handshake_limit >= 0 && session->handshake_window > 0)
        SSL_CTX_set_info_callback(settings, count_handshake);
}

SSL_CTX *tls_configure(TlsSession *session, int64_t method) {
    HELD(SSL_CTX) settings = SSL_CTX_new(session->is_client ? TLS_client_method() : TLS_server_method());
    if (!settings) {
        builtin_warning("SSL context creation failure");
        return NULL;
    }
    choose_versions(settings, session, method);
    choose_switches(settings, session);
    if (!session->is_client) limit_handshakes(settings, session);
    bool is_sound = choose_trust(settings, session) && choose_ciphers(settings, session) &&
                    choose_protocols(settings, session) && choose_identity(settings, session) &&
                    (session->is_client || (choose_key_exchange(settings, session) && choose_hosts(settings, session)));
    return is_sound && !has_thrown() ? TAKE(settings) : NULL;
}
