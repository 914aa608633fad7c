#include "rt/core/values/resource.h"

#include "core_stubs.h"
#include "rt/core/calls/deoptimize.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/convert.h"

enum { STANDARD_STREAM_COUNT = 3 };

typedef struct Resources {
    int64_t made;
    Resource *newest;
} Resources;

static StateKey resources_key = {.size = sizeof(Resources)};

Resource *resource_new_with_id(const ResourceKind *kind, void *data, int64_t id) {
    Resources *resources = request_state(&resources_key);
    Resource *resource = heap_take(sizeof(Resource));
    *resource =
        (Resource){{.refs = 1, .tag = TAG_RESOURCE}, .id = id, .kind = kind, .data = data, .older = resources->newest};
    if (resource->older) resource->older->newer = resource;
    collector_note_opened();
    return resources->newest = resource;
}

Resource *resource_new(const ResourceKind *kind, void *data) {
    Resources *resources = request_state(&resources_key);
    return resource_new_with_id(kind, data, STANDARD_STREAM_COUNT + ++resources->made);
}

void resource_skip_id(void) { ((Resources *)request_state(&resources_key))->made++; }

void resource_close(Resource *resource) {
    const ResourceKind *kind = resource->kind;
    if (!kind) return;
    Resources *resources = request_state(&resources_key);
    if (resource->older) resource->older->newer = resource->newer;
    *(resource->newer ? &resource->newer->older : &resources->newest) = resource->older;
    collector_note_closed();
    request_note_outside();
    void *data = resource->data;
    resource->kind = NULL;
    resource->data = NULL;
    if (kind->close) kind->close(data);
}

void resource_destroy(Resource *resource) {
    frames_complete();
    resource->header.refs = 1;  // closing may run PHP code that is shown the resource
    resource_close(resource);
    if (--resource->header.refs == 0) heap_give(resource, sizeof(Resource));
}

void resources_close_all(void) {
    Resources *resources = resources_key.state;
    while (resources && resources->newest) resource_close(resources->newest);
}

const char *resource_type_name(const Resource *resource) { return resource->kind ? resource->kind->name : "Unknown"; }

void *resource_argument(Value value, uint32_t position, const ResourceKind *kind) {
    if (value.tag != TAG_RESOURCE) {
        throw_argument_error(CLASS(TypeError), position, "must be of type resource, %s given", value_name(value));
        return NULL;
    }
    request_note_outside();
    if (value.resource->kind == kind) return value.resource->data;
    String *name = function_full_name(request.frame->function);
    throw_error(CLASS(TypeError), "%s(): supplied resource is not a valid %s resource", name->bytes, kind->name);
    string_release(name);
    return NULL;
}

Resource *resource_oldest(void) {
    Resource *resource = ((Resources *)request_state(&resources_key))->newest;
    while (resource && resource->older) resource = resource->older;
    return resource;
}
