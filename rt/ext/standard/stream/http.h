// rt/ext/standard/stream/http.h: the client behind http://, and behind https:// where there is the transport ssl://.
#pragma once

#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/url.h"

// One request of those that opening a URL may take.
typedef struct HttpRequest {
    Resource *context;  // may be NULL
    String *location;   // owned
    Url url;            // the parts of `location`
    bool is_redirected, keeps_method;
} HttpRequest;

// An "http" option of the context; undefined if it is not set.
Value http_option(const HttpRequest *request, const char *name);
bool http_is_secure(const HttpRequest *request);
int http_port(const HttpRequest *request);
// Borrowed; NULL if there is none.
String *http_proxy(const HttpRequest *request);
// What asks the proxy for a tunnel to the server.
String *http_tunnel_text(const HttpRequest *request);
String *http_request_text(const HttpRequest *request);
// Where a Location header leads from the request.
String *http_resolve(const HttpRequest *request, const char *location);
