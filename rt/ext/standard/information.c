// rt/ext/standard/information.c: phpinfo(), which describes this executable, and dl(), which cannot extend it.
#include "rt/core/library/offer.h"
#include "rt/core/request/image.h"
#include "rt/ext/api.h"
#include "standard_stubs.h"

static void print_general(void) {
    String *system = php_php_uname(LITERAL("a"));
    output_format("PHP Version => %s\n\nSystem => %s\nCompiler => tusk\nServer API => Command Line Interface\n"
                  "Loaded Configuration File => (none)\nDebug Build => no\nThread Safety => disabled\n",
                  constant_PHP_VERSION.value.string->bytes, system->bytes);
    string_release(system);
}

static const char *shown(const String *value) { return value && value->length ? value->bytes : "no value"; }

static void print_extension(const char *name) {
    const char *heading = "\nDirective => Local Value => Master Value\n";
    const char *facts = offer_find("information", name, strlen(name));  // lines of "name => value"
    output_format("\n%s\n", name);
    if (facts) output_format("\n%s", facts);
    for (const IniEntry *entry = ini_entries; entry < ini_entries + INI_COUNT; entry++) {
        if (strcmp(entry->extension, name) != 0) continue;
        output_format("%s%s => %s => %s\n", heading, entry->name, shown(entry->value),
                      shown(entry->is_changed ? entry->original : entry->value));
        heading = "";
    }
}

static void print_environment(const char *title, const char *before_name, const char *after_name) {
    Array *variables = environment_variables();
    output_format("\n%s\n\nVariable => Value\n", title);
    ARRAY_FOR_EACH(entry, variables) {
        if (entry.key.string)
            output_format("%s%s%s => %s\n", before_name, entry.key.string->bytes, after_name,
                          entry.value.string->bytes);
    }
    array_release(variables);
}

void php_phpinfo(int64_t flags) {
    output_c("phpinfo()\n");
    if (flags & CONSTANT_INFO_GENERAL) print_general();
    if (flags & CONSTANT_INFO_CONFIGURATION) output_c("\nConfiguration\n");
    for (uint32_t i = 0; i < request.image->extension_count; i++) {
        const char *name = request.image->extensions[i]->name;
        if (flags & (CONSTANT_INFO_MODULES | (strcmp(name, "Core") == 0 ? CONSTANT_INFO_CONFIGURATION : 0)))
            print_extension(name);
    }
    if (flags & CONSTANT_INFO_ENVIRONMENT) print_environment("Environment", "", "");
    if (flags & CONSTANT_INFO_VARIABLES) print_environment("PHP Variables", "$_ENV['", "']");
}

bool php_dl(String *filename) {
    if (!ini_bool(INI_ENABLE_DL))
        builtin_warning("Dynamically loaded extensions aren't enabled");
    else if (strchr(filename->bytes, '/'))
        builtin_warning("Temporary module name should contain only filename");
    else
        builtin_warning(
            "Unable to load dynamic library '%s' (a compiled program has only the extensions that it was linked with)",
            filename->bytes);
    return false;
}
