#include "eval/generated.h"

#include <stdlib.h>

// Until the request ends, and then only under this name: what it has declared would otherwise change its file.
static void claim(GeneratedUnit *generated, String *name) {
    UNDO_SAVE(generated->is_claimed);
    generated->is_claimed = true;
    generated->unit->path = name;
    for (uint32_t i = 0; i < generated->code_count; i++) generated->codes[i]->file = name;
    for (uint32_t i = 0; i < generated->class_count; i++)
        ((ClassDeclaration *)generated->classes[i]->declaration)->file = name;
}

Unit *generated_find(const String *text, String *name, bool starts_in_code, String *(*name_for_good)(String *name)) {
    const Image *image = request.image;
    if (!image->generated_count) return NULL;
    GeneratedUnit wanted = {generated_digest(text->bytes, text->length, starts_in_code), .unit = NULL};
    GeneratedUnit *found = bsearch(&wanted, image->generated, image->generated_count, sizeof wanted, generated_compare);
    if (!found) return NULL;
    bool has_its_name = string_equals(found->unit->path, name);
    if (!has_its_name && (!found->is_movable || found->is_claimed)) return NULL;
    if (found->is_movable && !found->is_claimed) claim(found, has_its_name ? found->unit->path : name_for_good(name));
    return found->unit;
}
