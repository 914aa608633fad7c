// rt/sapi/http/static_file.h: answers with a file, shipped or real: its type, validators, ranges and compression.
#pragma once

#include "rt/sapi/front/exchange.h"

void static_file_send(Exchange *exchange, const char *path);

typedef struct FileBody FileBody;

// Points at what lies at an offset in the response, and gives its length: zero if it cannot be read.
size_t file_body_view(FileBody *body, uint64_t offset, const char **bytes);
// NULL is allowed.
void file_body_close(FileBody *body);
