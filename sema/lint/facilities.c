// sema/lint/facilities.c: the extensions, stream wrappers and transports that a program will have, and its tests of
// them.
#include "base/memory.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/library/offer.h"
#include "sema/check/names.h"
#include "sema/lint/state.h"
#include "standard_stubs.h"

const char *const facility_names[] = {
    [FACILITY_EXTENSION] = "extension", [FACILITY_WRAPPER] = "wrapper", [FACILITY_TRANSPORT] = "transport"};

static bool calls_without_arguments(const Node *node, const char *function) {
    return node->kind == NODE_CALL && node->call.callee->kind == NODE_NAME &&
           text_is_caseless(name_in_global_scope(node->call.callee), function);
}

const Node *facility_tested_by(const Node *node, FacilityKind *kind) {
    *kind = FACILITY_EXTENSION;
    if (node_calls(node, "extension_loaded")) return node->call.arguments->items[0];
    if (!node_calls(node, "in_array") || node->call.arguments->count < 2) return NULL;
    const Node *list = node->call.arguments->items[1];
    if (calls_without_arguments(list, "stream_get_wrappers")) *kind = FACILITY_WRAPPER;
    if (calls_without_arguments(list, "stream_get_transports")) *kind = FACILITY_TRANSPORT;
    return *kind != FACILITY_EXTENSION || calls_without_arguments(list, "get_loaded_extensions")
               ? node->call.arguments->items[0]
               : NULL;
}

static bool provides(const Extension *extension, Facility facility) {
    if (facility.kind == FACILITY_EXTENSION) return text_is_caseless(facility.name, extension->name);
    for (const Offer *offer = extension->offers; offer && offer->kind; offer++)
        if (strcmp(offer->kind, facility_names[facility.kind]) == 0 && text_is_caseless(facility.name, offer->name))
            return true;
    return false;
}

const char *facility_left_out_with(const Survey *survey, Facility facility) {
    for (size_t i = 0; all_extensions[i]; i++) {
        if (survey->program->links_extension[i] || !provides(all_extensions[i], facility)) continue;
        VECTOR_FOR_EACH(name, &survey->program->options->unwanted_extensions) {
            if (text_is_caseless(*name, all_extensions[i]->name)) return all_extensions[i]->name;
        }
    }
    return NULL;
}

// The compiler's own runtime has every extension.
static bool is_built_in(Facility facility) {
    if (facility.kind == FACILITY_EXTENSION) return extension_named(facility.name);
    Array *names = facility.kind == FACILITY_WRAPPER ? php_stream_get_wrappers() : php_stream_get_transports();
    bool is_listed = false;
    ARRAY_FOR_EACH(entry, names) is_listed |= text_is_caseless(facility.name, entry.value.string->bytes);
    array_release(names);
    return is_listed;
}

Truth facility_is_present(const Survey *survey, Facility facility) {
    if (is_built_in(facility) && !facility_left_out_with(survey, facility)) return TRUTH_TRUE;
    bool may_be_registered = survey->registers_any_wrapper || map_has(&survey->wrappers, text_lower(facility.name));
    return facility.kind == FACILITY_WRAPPER && may_be_registered ? TRUTH_UNKNOWN : TRUTH_FALSE;
}
