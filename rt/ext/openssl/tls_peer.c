// rt/ext/openssl/tls_peer.c: decides whether a peer is the one that was meant.
#include <strings.h>

#include "rt/ext/openssl/tls.h"
#include "rt/ext/standard/stream/context.h"

String *tls_peer_name(const TlsSession *session) {
    String *given = tls_text(session, "peer_name"), *host = session->socket->host;
    return given ? given : session->is_client && host ? string_retain(host) : NULL;
}

// One star may stand for any part of the first label.
bool tls_name_matches(const char *name, const char *pattern) {
    const char *star = strchr(pattern, '*');
    if (!star || memchr(pattern, '.', (size_t)(star - pattern))) return strcasecmp(name, pattern) == 0;
    size_t length = strlen(name), before = (size_t)(star - pattern), after = strlen(star + 1);
    return length >= before + after && strncasecmp(name, pattern, before) == 0 &&
           strcasecmp(name + length - after, star + 1) == 0 && !memchr(name + before, '.', length - before - after);
}

// NULL if it is malformed.
static String *text_of(const ASN1_STRING *encoded) {
    unsigned char *bytes;
    int length = ASN1_STRING_to_UTF8(&bytes, encoded);
    if (length < 0) return NULL;
    String *text = string_new((char *)bytes, (size_t)length);
    OPENSSL_free(bytes);
    return text;
}

static bool has_alternative_name(X509 *peer, const String *name) {
    if (X509_check_ip_asc(peer, name->bytes, 0) == 1) return true;
    GENERAL_NAMES *names = X509_get_ext_d2i(peer, NID_subject_alt_name, NULL, NULL);
    bool is_found = false;
    for (int i = 0; !is_found && i < sk_GENERAL_NAME_num(names); i++) {
        const GENERAL_NAME *entry = sk_GENERAL_NAME_value(names, i);
        HELD(String) text = entry->type == GEN_DNS ? text_of(entry->d.dNSName) : NULL;
        if (!text || !text->length || string_has_nul(text)) continue;
        HELD(String) pattern = string_slice(text, 0, text->length - (text->bytes[text->length - 1] == '.'));
        is_found = tls_name_matches(name->bytes, pattern->bytes);
    }
    GENERAL_NAMES_free(names);
    return is_found;
}

static bool has_common_name(const X509 *peer, const String *name) {
    const X509_NAME *subject = X509_get_subject_name(peer);
    int position = X509_NAME_get_index_by_NID(subject, NID_commonName, -1);
    HELD(String) text = position < 0 ? NULL : text_of(X509_NAME_ENTRY_get_data(X509_NAME_get_entry(subject, position)));
    if (!text) return REFUSE("Unable to locate peer certificate CN");
    if (string_has_nul(text)) return REFUSE("Peer certificate CN=`%s' is malformed", text->bytes);
    return tls_name_matches(name->bytes, text->bytes) ||
           REFUSE("Peer certificate CN=`%s' did not match expected CN=`%s'", text->bytes, name->bytes);
}

static bool has_fingerprint(const X509 *peer, const char *algorithm, const String *expected) {
    HELD(String) actual = certificate_fingerprint(peer, algorithm, false);
    return actual && string_equals_caseless(actual, expected);
}

static bool has_fingerprints(const X509 *peer, Value expected) {
    enum { MD5_DIGITS = 32, SHA1_DIGITS = 40 };
    static const char complaint[] = "Invalid peer_fingerprint array; [algo => fingerprint] form required";
    if (expected.tag == TAG_STRING) {
        size_t length = expected.string->length;
        return (length == MD5_DIGITS || length == SHA1_DIGITS) &&
               has_fingerprint(peer, length == MD5_DIGITS ? "md5" : "sha1", expected.string);
    }
    ARRAY_FOR_EACH(entry, expected.array) {
        if (!entry.key.string || entry.value.tag != TAG_STRING) return REFUSE(complaint);
        if (!has_fingerprint(peer, entry.key.string->bytes, entry.value.string)) return false;
    }
    return array_count(expected.array) || REFUSE(complaint);
}

static bool is_pinned(const X509 *peer, Value expected) {
    if (expected.tag != TAG_STRING && expected.tag != TAG_ARRAY)
        return REFUSE("Expected peer fingerprint must be a string or an array");
    return has_fingerprints(peer, expected) || REFUSE("peer_fingerprint match failure");
}

static bool has_trusted_chain(const TlsSession *session) {
    long verdict = SSL_get_verify_result(session->connection);
    return verdict == X509_V_OK || (verdict == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT && session->allows_self_signed) ||
           REFUSE("Could not verify peer: code:%ld %s", verdict, X509_verify_cert_error_string(verdict));
}

bool tls_accept_peer(const TlsSession *session) {
    bool checks_chain = tls_flag(session, "verify_peer", session->is_client),
         checks_name = tls_flag(session, "verify_peer_name", session->is_client);
    Value fingerprints = tls_option(session, "peer_fingerprint");
    if (!checks_chain && !checks_name && !fingerprints.tag) return true;
    X509 *peer = SSL_get0_peer_certificate(session->connection);
    if (!peer) return REFUSE("Could not get peer certificate");
    if ((checks_chain && !has_trusted_chain(session)) || (fingerprints.tag && !is_pinned(peer, fingerprints)))
        return false;
    HELD(String) name = checks_name ? tls_peer_name(session) : NULL;
    return !checks_name || (name && (has_alternative_name(peer, name) || has_common_name(peer, name)));
}

static Value share(X509 *certificate) { return certificate_to_value(X509_up_ref(certificate) ? certificate : NULL); }

static void publish(const TlsSession *session, String *name, OWNED Value value) {
    context_set_option(session->socket->stream.context, LITERAL("ssl"), name, value);
    value_release(value);
}

void tls_capture_peer(const TlsSession *session) {
    X509 *peer = SSL_get0_peer_certificate(session->connection);
    if (peer && tls_flag(session, "capture_peer_cert", false))
        publish(session, LITERAL("peer_certificate"), share(peer));
    if (!peer || !tls_flag(session, "capture_peer_cert_chain", false)) return;
    const Certificates *chain = SSL_get_peer_cert_chain(session->connection);
    Array *list = sk_X509_num(chain) > 0 ? array_new(0) : NULL;
    for (int i = 0; i < sk_X509_num(chain); i++) array_append(list, share(sk_X509_value(chain, i)));
    publish(session, LITERAL("peer_certificate_chain"), list ? value_array(list) : VALUE_NULL);
}
