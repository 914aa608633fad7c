// rt/ext/curl/info.c: curl_getinfo() and curl_version().
#include "rt/ext/curl/handle.h"

static Array *list_of(const struct curl_slist *link) {
    Array *lines = array_new(0);
    for (; link; link = link->next) array_append(lines, value_from_c(link->data));
    return lines;
}

static Array *certificates_of(CURL *easy) {
    struct curl_certinfo *chain = NULL;
    curl_easy_getinfo(easy, CURLINFO_CERTINFO, &chain);
    Array *certificates = array_new(0);
    for (int i = 0; chain && i < chain->num_of_certs; i++) {
        Array *fields = array_new_hashed(0);
        for (const struct curl_slist *link = chain->certinfo[i]; link; link = link->next) {
            const char *colon = strchr(link->data, ':');
            HELD(String) name = colon ? string_new(link->data, (size_t)(colon - link->data)) : NULL;
            if (name) array_set(fields, key_string(name), value_from_c(colon + 1));
        }
        array_append(certificates, value_array(fields));
    }
    return certificates;
}

// False if there is none.
static Value read_info(const Handle *handle, int64_t which) {
    union {
        char *text;
        long number;
        curl_off_t size;
        double real;
        struct curl_slist *list;
    } found;
    int64_t type = which & CURLINFO_TYPEMASK;
    if (which == CURLINFO_HEADER_OUT) return value_retain(value_string_or_false(handle->request_text));
    if (which == CURLINFO_PRIVATE)
        return handle->choices.private_data.tag ? value_retain(handle->choices.private_data) : VALUE_FALSE;
    if (which == CURLINFO_CERTINFO) return value_array(certificates_of(handle->easy));
    // Other pointers have the type of a list too.
    if (type == CURLINFO_SLIST && which != CURLINFO_COOKIELIST && which != CURLINFO_SSL_ENGINES) return VALUE_FALSE;
    if (which != (int)which || curl_easy_getinfo(handle->easy, (CURLINFO)which, &found) != CURLE_OK) return VALUE_FALSE;
    switch (type) {
    case CURLINFO_STRING: {
        HELD(String) text = found.text ? string_from_c(found.text) : NULL;
        // Programs know the capitals of earlier versions of libcurl.
        return value_string_or_false(text && which == CURLINFO_SCHEME ? string_upper(text) : TAKE(text));
    }
    case CURLINFO_LONG: return value_int(found.number);
    case CURLINFO_OFF_T: return value_int(found.size);
    case CURLINFO_DOUBLE: return value_float(found.real);
    case CURLINFO_SLIST: {
        Array *lines = list_of(found.list);
        curl_slist_free_all(found.list);
        return value_array(lines);
    }
    default: return VALUE_FALSE;
    }
}

#define FIELD(name, which) {#name, CONSTANT_CURLINFO_##which}
static const struct {
    const char *name;
    int64_t which;
} summary[] = {
    FIELD(url, EFFECTIVE_URL),
    FIELD(content_type, CONTENT_TYPE),
    FIELD(http_code, HTTP_CODE),
    FIELD(header_size, HEADER_SIZE),
    FIELD(request_size, REQUEST_SIZE),
    FIELD(filetime, FILETIME),
    FIELD(ssl_verify_result, SSL_VERIFYRESULT),
    FIELD(redirect_count, REDIRECT_COUNT),
    FIELD(total_time, TOTAL_TIME),
    FIELD(namelookup_time, NAMELOOKUP_TIME),
    FIELD(connect_time, CONNECT_TIME),
    FIELD(pretransfer_time, PRETRANSFER_TIME),
    FIELD(size_upload, SIZE_UPLOAD),
    FIELD(size_download, SIZE_DOWNLOAD),
    FIELD(speed_download, SPEED_DOWNLOAD),
    FIELD(speed_upload, SPEED_UPLOAD),
    FIELD(download_content_length, CONTENT_LENGTH_DOWNLOAD),
    FIELD(upload_content_length, CONTENT_LENGTH_UPLOAD),
    FIELD(starttransfer_time, STARTTRANSFER_TIME),
    FIELD(redirect_time, REDIRECT_TIME),
    FIELD(redirect_url, REDIRECT_URL),
    FIELD(primary_ip, PRIMARY_IP),
    FIELD(certinfo, CERTINFO),
    FIELD(primary_port, PRIMARY_PORT),
    FIELD(local_ip, LOCAL_IP),
    FIELD(local_port, LOCAL_PORT),
    FIELD(http_version, HTTP_VERSION),
    FIELD(protocol, PROTOCOL),
    FIELD(ssl_verifyresult, PROXY_SSL_VERIFYRESULT),
    FIELD(scheme, SCHEME),
    FIELD(appconnect_time_us, APPCONNECT_TIME_T),
    FIELD(queue_time_us, QUEUE_TIME_T),
    FIELD(connect_time_us, CONNECT_TIME_T),
    FIELD(namelookup_time_us, NAMELOOKUP_TIME_T),
    FIELD(pretransfer_time_us, PRETRANSFER_TIME_T),
    FIELD(redirect_time_us, REDIRECT_TIME_T),
    FIELD(starttransfer_time_us, STARTTRANSFER_TIME_T),
    FIELD(posttransfer_time_us, POSTTRANSFER_TIME_T),
    FIELD(total_time_us, TOTAL_TIME_T),
    FIELD(request_header, HEADER_OUT),
    FIELD(effective_method, EFFECTIVE_METHOD),
    FIELD(capath, CAPATH),
    FIELD(cainfo, CAINFO),
    FIELD(used_proxy, USED_PROXY),
    FIELD(httpauth_used, HTTPAUTH_USED),
    FIELD(proxyauth_used, PROXYAUTH_USED),
    FIELD(conn_id, CONN_ID),
};

Value php_curl_getinfo(Object *object, Value option) {
    if (option.tag == TAG_INT) return read_info(handle_of(object), option.integer);
    Array *fields = array_new_hashed(LENGTH_OF(summary));
    for (size_t i = 0; i < LENGTH_OF(summary); i++) {
        int64_t which = summary[i].which;
        Value value = read_info(handle_of(object), which);
        if (value.tag == TAG_FALSE && (which & CURLINFO_TYPEMASK) == CURLINFO_STRING)
            value = which == CURLINFO_CONTENT_TYPE ? VALUE_NULL : value_string(string_empty());
        if (value.tag != TAG_FALSE) array_set_c(fields, summary[i].name, value);
    }
    return value_array(fields);
}

static Array *features_in(int64_t bits) {
#define FEATURE(name, bit) {name, CONSTANT_CURL_VERSION_##bit}
    static const struct {
        const char *name;
        int64_t bit;
    } features[] = {
        FEATURE("AsynchDNS", ASYNCHDNS),
        FEATURE("CharConv", CONV),
        FEATURE("Debug", DEBUG),
        FEATURE("GSS-Negotiate", GSSNEGOTIATE),
        FEATURE("IDN", IDN),
        FEATURE("IPv6", IPV6),
        FEATURE("krb4", KERBEROS4),
        FEATURE("Largefile", LARGEFILE),
        FEATURE("libz", LIBZ),
        FEATURE("NTLM", NTLM),
        FEATURE("NTLMWB", NTLM_WB),
        FEATURE("SPNEGO", SPNEGO),
        FEATURE("SSL", SSL),
        FEATURE("SSPI", SSPI),
        FEATURE("TLS-SRP", TLSAUTH_SRP),
        FEATURE("HTTP2", HTTP2),
        FEATURE("GSSAPI", GSSAPI),
        FEATURE("KERBEROS5", KERBEROS5),
        FEATURE("UNIX_SOCKETS", UNIX_SOCKETS),
        FEATURE("PSL", PSL),
        FEATURE("HTTPS_PROXY", HTTPS_PROXY),
        FEATURE("MULTI_SSL", MULTI_SSL),
        FEATURE("BROTLI", BROTLI),
        FEATURE("ALTSVC", ALTSVC),
        FEATURE("HTTP3", HTTP3),
        FEATURE("UNICODE", UNICODE),
        FEATURE("ZSTD", ZSTD),
        FEATURE("HSTS", HSTS),
        FEATURE("GSASL", GSASL),
    };
    Array *list = array_new_hashed(LENGTH_OF(features));
    for (size_t i = 0; i < LENGTH_OF(features); i++)
        array_set_c(list, features[i].name, value_bool(bits & features[i].bit));
    return list;
}

static Value text_or_empty(const char *text) { return value_from_c(text ? text : ""); }

Value php_curl_version(void) {
    errands_prepare();
    const curl_version_info_data *library = curl_version_info(CURLVERSION_NOW);
    Array *fields = array_new_hashed(0), *protocols = array_new(0);
    for (const char *const *name = library->protocols; *name; name++) array_append(protocols, value_from_c(*name));
    array_set_c(fields, "version_number", value_int(library->version_num));
    array_set_c(fields, "age", value_int(library->age));
    array_set_c(fields, "features", value_int(library->features));
    array_set_c(fields, "feature_list", value_array(features_in(library->features)));
    array_set_c(fields, "ssl_version_number", value_int(library->ssl_version_num));
    array_set_c(fields, "version", text_or_empty(library->version));
    array_set_c(fields, "host", text_or_empty(library->host));
    array_set_c(fields, "ssl_version", text_or_empty(library->ssl_version));
    array_set_c(fields, "libz_version", text_or_empty(library->libz_version));
    array_set_c(fields, "protocols", value_array(protocols));
    array_set_c(fields, "ares", text_or_empty(library->ares));
    array_set_c(fields, "ares_num", value_int(library->ares_num));
    array_set_c(fields, "libidn", text_or_empty(library->libidn));
    array_set_c(fields, "iconv_ver_num", value_int(library->iconv_ver_num));
    array_set_c(fields, "libssh_version", text_or_empty(library->libssh_version));
    array_set_c(fields, "brotli_ver_num", value_int(library->brotli_ver_num));
    array_set_c(fields, "brotli_version", text_or_empty(library->brotli_version));
    return value_array(fields);
}
