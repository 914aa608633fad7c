// rt/ext/standard/stream/context.h: stream contexts, which carry options to wrappers. All results are borrowed.
#pragma once

#include "rt/core/values/resource.h"

Resource *context_default(void);
// The same, but NULL if nothing has needed it yet.
Resource *context_default_if_made(void);
// Argument `position` (from 1) of the running builtin, or the default context if that is null. NULL after throwing.
Resource *stream_context_argument(Value value, uint32_t position);
// The same, but NULL in place of the default if `flags` has FILE_NO_DEFAULT_CONTEXT.
Resource *stream_context_unless_declined(Value value, uint32_t position, int64_t flags);
// Undefined if it is not set. `context` may be NULL.
Value context_option(const Resource *context, const char *wrapper, const char *name);
void context_set_option(Resource *context, String *wrapper, String *name, Value value);

typedef struct Notification {
    int code, severity;   // STREAM_NOTIFY_ constants
    const char *message;  // may be NULL
    int64_t detail, transferred, size;
} Notification;

// Calls the context's notification callback, if there is a context and it has one.
void context_notify(const Resource *context, Notification notification);
