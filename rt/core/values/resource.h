// rt/core/values/resource.h: PHP resources. A resource owns its `data` until it is closed.
#pragma once

#include "rt/core/values/value.h"

typedef struct ResourceKind {
    const char *name;  // as get_resource_type() gives it
    void (*close)(void *data);
} ResourceKind;

struct Resource {
    Counted header;
    int64_t id;
    const ResourceKind *kind;  // NULL once closed
    void *data;
    Resource *older, *newer;  // among the open ones
};

// Ids 1 to 3 are kept for the standard streams, which are opened on first use with resource_new_with_id.
Resource *resource_new(const ResourceKind *kind, void *data);
Resource *resource_new_with_id(const ResourceKind *kind, void *data, int64_t id);
// For what is a resource in PHP, and so shows in the numbering of the others.
void resource_skip_id(void);
void resource_close(Resource *resource);
void resource_destroy(Resource *resource);
void resources_close_all(void);
// Among the open ones; NULL if there are none.
Resource *resource_oldest(void);
const char *resource_type_name(const Resource *resource);
// The data of argument number `position` (from 1) of the running builtin, or NULL after throwing PHP's TypeError.
void *resource_argument(Value value, uint32_t position, const ResourceKind *kind);
