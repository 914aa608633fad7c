// rt/sapi/http/route.h: what a URL means. docs/web.md has the rules as users see them.
//
// The first two give true if a script is to run, and the exchange then has its variables. Otherwise they answer it.
#pragma once

#include <limits.h>

#include "rt/sapi/front/exchange.h"

bool route_http_request(Exchange *exchange);
// For one that another web server has made variables of.
bool route_gateway_request(Exchange *exchange);
// For one that the router of `php -S` has left to the server.
void route_declined_request(Exchange *exchange);

typedef enum RouteKind { ROUTE_REFUSED, ROUTE_SCRIPT, ROUTE_FILE, ROUTE_FOLDER } RouteKind;

typedef struct Route {
    RouteKind kind;       // the last is for a folder that was named without its slash
    int status;           // if refused
    const char *name;     // in `path`, after the root
    const char *rest;     // PATH_INFO, in `url`; empty if there is none
    char url[PATH_MAX];   // the request's path, decoded, and without "." and ".."
    char path[PATH_MAX];  // of the script or file
} Route;

// variables.c: the CGI variables of an HTTP request.
void variables_describe(Exchange *exchange, const Route *route);
