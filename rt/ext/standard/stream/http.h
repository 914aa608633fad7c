// rt/ext/standard/stream/http.h: the client behind http://. There is no TLS.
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
String *http_request_text(const HttpRequest *request);
// Where a Location header leads from the request.
String *http_resolve(const HttpRequest *request, const char *location);
