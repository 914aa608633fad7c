// sema/program/extensions.c: which extensions a program is linked with.
//
// A heavy one adds megabytes, so it goes in only if the program gives some sign of using it, or may run code that is
// unknown here.
#include <ctype.h>

#include "base/memory.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/library/offer.h"
#include "rt/core/request/ini.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "sema/ir/constants.h"
#include "sema/program/program.h"
#include "sema/program/urls.h"

#define FOR_EACH_EXTENSION(i) for (uint32_t i = 0; all_extensions[i]; i++)

const Extension *extension_named(Text name) { return extension_find(string_new(name.bytes, name.length)); }

static bool is_named_in(const Paths *names, uint32_t index) {
    VECTOR_FOR_EACH(name, names) {
        if (text_is_caseless(*name, all_extensions[index]->name)) return true;
    }
    return false;
}

static bool is_lacked(const ProgramOptions *options, uint32_t index) {
    return map_has_pointer(&options->lacked_extensions, all_extensions[index]) ||
           (all_extension_traits[index].is_for_windows && !options->is_for_windows);
}

bool target_lacks_extension(const ProgramOptions *options, Text name) {
    MAP_FOR_EACH(entry, &options->lacked_extensions) {
        if (text_is_caseless(name, ((const Extension *)entry->pointer)->name)) return true;
    }
    return false;
}

bool target_has_server(const ProgramOptions *options) {
    FOR_EACH_EXTENSION(i) {
        if (all_extension_traits[i].is_hosted && is_lacked(options, i)) return false;
    }
    return true;
}

static bool needs(uint32_t user, uint32_t used) {
    const char *folders = all_extension_traits[user].needs;
    return *folders &&
           strstr(text_format(" %s", folders).bytes, text_format(" %s ", all_extension_traits[used].folder).bytes);
}

static void want(Program *program, uint32_t index) {
    if (program->links_extension[index] || is_lacked(program->options, index)) return;
    program->links_extension[index] = true;
    FOR_EACH_EXTENSION(i) {
        // A driver needs its host, which finds it only by what it offers and so can do without it.
        bool is_driver = all_extensions[i]->offers && needs(i, index);
        if (needs(index, i) && !(is_driver && is_named_in(&program->options->unwanted_extensions, i))) want(program, i);
    }
}

static void want_if_allowed(Program *program, uint32_t index) {
    if (!is_named_in(&program->options->unwanted_extensions, index)) want(program, index);
}

static const char *extension_that_has(Text name) {
    const Code *function = builtin_function_find(name.bytes, name.length);
    if (function) return function->extension;
    const Class *class = builtin_class_find(name.bytes, name.length);
    if (class) return class->declaration->extension;
    const Constant *constant = builtin_constant_find(name.bytes, name.length);
    if (constant) return constant->extension;
    Setting setting = ini_find(name.bytes, name.length);
    return setting == INI_COUNT ? NULL : ini_entries[setting].extension;
}

static void want_owner_of(Program *program, Text name) {
    const char *owner = extension_that_has(name_without_backslash(name));
    if (!owner) return;
    FOR_EACH_EXTENSION(i) {
        if (!program->links_extension[i] && strcmp(owner, all_extensions[i]->name) == 0) want_if_allowed(program, i);
    }
}

void program_find_lacked_names(Program *program) {
    MAP_FOR_EACH(entry, interned_strings()) {
        Text name = name_without_backslash(entry->key);
        const char *owner = extension_that_has(name);
        if (owner && target_lacks_extension(program->options, text_of(owner)))
            map_put(&program->lacked_names, name, (void *)owner);
    }
}

// Signs that stop short of a name.

// Ordinary words, such as "Message" and "Int", start the names of classes too, but seldom on purpose.
static bool looks_like_prefix(Text text) {
    return text_ends_with(text, "\\") || strspn(text.bytes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == text.length;
}

// As "curl_" does in `"curl_$action"`, and "DOM" in `"DOM$kind"`.
static bool starts_name_in(const Extension *extension, Text text) {
    enum { SHORTEST_START = 3 };
    if (text.length < SHORTEST_START) return false;
    for (uint32_t i = 0; text_ends_with(text, "_") && i < extension->function_count; i++)
        if (strncmp(extension->functions[i]->function.name->bytes, text.bytes, text.length) == 0) return true;
    for (uint32_t i = 0; looks_like_prefix(text) && i < extension->class_count; i++)
        if (strncmp(extension->classes[i]->name->bytes, text.bytes, text.length) == 0) return true;
    return false;
}

// As "phar://app.phar" and "bzip2.compress" do.
static bool starts_with_offer_of(const Extension *extension, Text text) {
    for (const Offer *offer = extension->offers; offer && offer->kind; offer++) {
        size_t length = strcspn(offer->name, "*");
        if (strcmp(offer->kind, "filter") == 0 && strncmp(text.bytes, offer->name, length) == 0) return true;
        if (strcmp(offer->kind, "wrapper") == 0 && strncmp(text.bytes, offer->name, length) == 0 &&
            strncmp(text.bytes + length, "://", 3) == 0 && !text_starts_with(text, "http"))
            return true;  // most web addresses are only printed, and urls.c finds those that are opened
    }
    return false;
}

static bool asks_for_extensions(void) {
    return is_interned("extension_loaded") || is_interned("get_loaded_extensions") || is_interned("phpversion") ||
           is_interned("get_extension_funcs") || is_interned("ReflectionExtension");
}

static void want_hinted(Program *program, Text text) {
    FOR_EACH_EXTENSION(i) {
        const Extension *extension = all_extensions[i];
        if (program->links_extension[i] || !all_extension_traits[i].is_heavy) continue;
        if (starts_with_offer_of(extension, text) ||
            (program->may_compute_names &&
             ((text_is_caseless(text, extension->name) && asks_for_extensions()) || starts_name_in(extension, text))))
            want_if_allowed(program, i);
    }
}

static bool is_configuration(Text path) {
    static const char *const endings[] = {".yaml", ".yml", ".json", ".xml", ".neon", ".ini", ".toml", ".env", ".conf"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(path, endings[i])) return true;
    return false;
}

static bool is_in_name(char byte) { return isalnum((unsigned char)byte) || byte == '_' || byte == '\\'; }

// A class or function may be named only in a file of settings.
static void want_configured(Program *program) {
    enum { LARGEST_CONFIGURATION = 1 << 18 };
    MAP_FOR_EACH(entry, &program->inputs) {
        const Input *input = entry->value;
        Text text = input->contents;
        if (input->kind != INPUT_FILE || text.length > LARGEST_CONFIGURATION || !is_configuration(input->path))
            continue;
        for (size_t start = 0, end = 0; start < text.length; start = ++end) {
            while (end < text.length && is_in_name(text.bytes[end])) end++;
            if (end > start) want_owner_of(program, text_slice(text, start, end));
        }
    }
}

// A wrapper for local archives is not among these, since a program that means one says so.
static bool reaches_urls(const Extension *extension) {
    for (const Offer *offer = extension->offers; offer && offer->kind; offer++)
        if (strcmp(offer->kind, "transport") == 0 ||
            (strcmp(offer->kind, "wrapper") == 0 && ((const Wrapper *)offer->thing)->is_remote))
            return true;
    return false;
}

static void want_used(Program *program) {
    bool opens_urls = program->runs_unknown_code || program_may_open_url(program);
    FOR_EACH_EXTENSION(i) {
        const ExtensionTraits *traits = &all_extension_traits[i];
        if (traits->is_hosted ? program_serves(program) : !traits->is_heavy) want(program, i);
        if (traits->is_hosted) continue;
        if (program->runs_unknown_code || is_named_in(&program->options->extensions, i) ||
            (opens_urls && reaches_urls(all_extensions[i])))
            want_if_allowed(program, i);
    }
    if (program->runs_unknown_code) return;
    if (program->archives.count) want_owner_of(program, text_of("Phar"));
    VECTOR_FOR_EACH(setting, &program->options->settings)
        want_owner_of(program, text_copy(*setting, strcspn(*setting, "=")));
    MAP_FOR_EACH(entry, interned_strings()) {
        want_owner_of(program, entry->key);
        want_hinted(program, entry->key);
    }
    if (program->may_compute_names) want_configured(program);
}

// A program that computes no names has only the builtins that it names, and the extensions that offer it something.
void program_choose_extensions(Program *program) {
    program->links_extension = NEW_ARRAY(bool, MOST_EXTENSIONS);
    want_used(program);
    Image *image = &program->image;
    image->extension_count = 0;
    image->extensions = NEW_ARRAY(const Extension *, MOST_EXTENSIONS);
    if (!program->may_compute_names) image->extensions[image->extension_count++] = &program->named_builtins;
    FOR_EACH_EXTENSION(i) {
        bool offers = all_extension_traits[i].is_heavy && all_extensions[i]->offers;
        bool is_seen = !all_extension_traits[i].is_hosted || program->options->web_root.bytes;
        if (program->links_extension[i] && is_seen && (program->may_compute_names || offers))
            image->extensions[image->extension_count++] = all_extensions[i];
    }
}
