// rt/ext/web/web.h: what the files of this extension share.
#pragma once

#include "rt/ext/api.h"
#include "rt/ext/web/gateway.h"

// gateway.c

// Of the request being answered; NULL if it has none, or there is no such request.
const char *web_variable(const char *name);
const WebRequest *web_request(void);
// For a worker loop: answers the next request by calling a function. False if there is none.
bool web_answer_next(const Callable *callback);
// False if that has been done.
bool web_finish_response(void);

// superglobals.c

void web_add_variables(Array *server);
Array *web_arguments(void);
// Sets $_GET, $_POST, $_COOKIE and $_FILES, in place of those of any earlier request.
void web_read_input(void);
Array *web_input(WebInput source);
void web_set_global(String *name, OWNED Array *variables);

// form.c and multipart.c

typedef struct FormLimits {
    int64_t body_size, file_size, file_count, variable_count, part_count;
} FormLimits;

typedef struct Form {
    FormLimits limits;
    bool throws;   // for request_parse_body(), where start-up warns
    Array *pairs;  // as input_split() gives
    Array *files;
} Form;

// Of a POST request, as at start-up. The caller releases the arrays.
Form form_read_posted(void);
Array *form_parse_body(Array *options);
// What is left of the body for php://input.
const char *form_unread_body(size_t *size);
void form_forget(void);
void form_complain(const Form *form, const char *format, ...) PRINTF_LIKE(2);
void multipart_read(Form *form, const char *content_type, const char *body, size_t size);
