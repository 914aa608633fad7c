// rt/sapi/http/syntax.h: small pieces of HTTP's grammar.
#pragma once

#include "rt/sapi/site/bytes.h"

// Of the token that starts the text, as the name of a header or a method is one.
size_t http_token_length(const char *text);
// Whether it could be a host, with or without a port.
bool http_is_host(const char *text);
// Whether a list such as "gzip, br;q=0" has the item, and does not refuse it.
bool http_list_accepts(const char *list, const char *item);
// Empty for an unknown status.
const char *http_reason(int status);

enum { HTTP_DATE_SIZE = 30 };
const char *http_date(int64_t time, char text[HTTP_DATE_SIZE]);
const char *http_date_now(void);
// -1 if it is none.
int64_t http_parse_date(const char *text);

// A line for each of the fields.
void http_add_fields(Bytes *head, const char *fields);
// The whole head of a CGI or FastCGI response. The reason may be NULL or empty.
void cgi_add_head(Bytes *head, int status, const char *reason, const char *fields);
