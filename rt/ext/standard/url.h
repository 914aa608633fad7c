// rt/ext/standard/url.h: taking URLs apart, as leniently as parse_url() does.
#pragma once

#include "rt/core/values/string.h"

enum { NO_PORT = -1 };

// The parts are owned, and NULL if absent.
typedef struct Url {
    String *scheme, *host, *user, *password, *path, *query, *fragment;
    int port;
} Url;

// False if it is seriously malformed. Release the result either way.
bool url_parse(const String *text, Url *url);
void url_release(Url *url);
