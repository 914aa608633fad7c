// rt/ext/reflection/extension.c: ReflectionExtension. There are no Zend extensions for ReflectionZendExtension to find.
#include "rt/core/library/offer.h"
#include "rt/core/request/image.h"
#include "rt/ext/reflection/reflection.h"

static Object *point_at(Object *reflector, const Extension *extension) {
    String *name = string_from_c(extension->name);
    reflector_set(reflector, (Reflected){.subject = (void *)extension}, name, NULL);
    string_release(name);
    return reflector;
}

Object *reflect_extension(const char *name) {
    String *wanted = string_from_c(name ? name : "");
    const Extension *extension = extension_find(wanted);
    string_release(wanted);
    return extension ? point_at(object_new(CLASS(ReflectionExtension)), extension) : NULL;
}

void php_ReflectionExtension____construct(Object *self, String *name) {
    const Extension *extension = extension_find(name);
    if (extension)
        point_at(self, extension);
    else
        throw_reflection("Extension \"%s\" does not exist", name->bytes);
}

static bool owns(const Extension *extension, const IniEntry *entry) {
    return strcmp(entry->extension, extension->name) == 0;
}

String *php_ReflectionExtension__getName(Object *self) {
    SUBJECT(Extension, extension, NULL);
    return string_from_c(extension->name);
}

String *php_ReflectionExtension__getVersion(Object *self) {
    SUBJECT(Extension, extension, NULL);
    return extension_version(extension);
}

bool php_ReflectionExtension__isPersistent(Object *self) {
    SUBJECT(Extension, extension, false);
    return true;
}

bool php_ReflectionExtension__isTemporary(Object *self) {
    SUBJECT(Extension, extension, false);
    return false;
}

// Those that PHP declares, among the extensions that there are.
static const struct {
    const char *extension, *needed;
} dependencies[] = {{"dom", "libxml"},       {"libxml", "standard"},  {"mbstring", "pcre"}, {"SimpleXML", "libxml"},
                    {"SimpleXML", "spl"},    {"SPL", "json"},         {"xml", "libxml"},    {"xmlreader", "dom"},
                    {"xmlreader", "libxml"}, {"xmlwriter", "libxml"}, {"xsl", "libxml"},    {"xsl", "dom"}};

Array *php_ReflectionExtension__getDependencies(Object *self) {
    SUBJECT(Extension, extension, NULL);
    Array *needs = array_new_hashed(0);
    for (size_t i = 0; i < LENGTH_OF(dependencies); i++)
        if (strcmp(dependencies[i].extension, extension->name) == 0)
            array_set_c(needs, dependencies[i].needed, value_from_c("Required"));
    return needs;
}

Array *php_ReflectionExtension__getFunctions(Object *self) {
    SUBJECT(Extension, extension, NULL);
    Array *functions = array_new_hashed(extension->function_count);
    for (uint32_t i = 0; i < extension->function_count; i++) {
        Function *function = &extension->functions[i]->function;
        array_set(functions, key_name(function->name), value_object(reflect_function(function, VALUE_UNDEFINED)));
    }
    return functions;
}

Array *php_ReflectionExtension__getConstants(Object *self) {
    SUBJECT(Extension, extension, NULL);
    Array *constants = array_new_hashed(extension->constant_count);
    for (uint32_t i = 0; i < extension->constant_count; i++)
        array_set(constants, key_name(extension->constants[i]->name),
                  value_retain(*constant_value(extension->constants[i])));
    return constants;
}

Array *php_ReflectionExtension__getINIEntries(Object *self) {
    SUBJECT(Extension, extension, NULL);
    Array *entries = array_new(0);
    for (const IniEntry *entry = ini_entries; entry < ini_entries + INI_COUNT; entry++)
        if (owns(extension, entry)) array_set_c(entries, entry->name, value_retain(value_string_or_null(entry->value)));
    return entries;
}

Array *php_ReflectionExtension__getClasses(Object *self) {
    SUBJECT(Extension, extension, NULL);
    Array *classes = array_new_hashed(extension->class_count);
    for (uint32_t i = 0; i < extension->class_count; i++)
        array_set(classes, key_name(extension->classes[i]->name),
                  value_object(reflect_class(class_builtin(extension->classes[i]))));
    return classes;
}

Array *php_ReflectionExtension__getClassNames(Object *self) {
    SUBJECT(Extension, extension, NULL);
    Array *names = array_new(extension->class_count);
    for (uint32_t i = 0; i < extension->class_count; i++)
        array_append(names, value_string(string_retain(extension->classes[i]->name)));
    return names;
}

static const char *shown(const String *value) { return value && value->length ? value->bytes : "no value"; }

void php_ReflectionExtension__info(Object *self) {
    SUBJECT(Extension, extension, );
    output_format("\n%s\n\n%s => enabled\n", extension->name, extension->name);
    const char *heading = "\nDirective => Local Value => Master Value\n";
    for (const IniEntry *entry = ini_entries; entry < ini_entries + INI_COUNT; entry++) {
        if (!owns(extension, entry)) continue;
        output_format("%s%s => %s => %s\n", heading, entry->name, shown(entry->value),
                      shown(entry->is_changed ? entry->original : entry->value));
        heading = "";
    }
}

static void describe_settings(Buffer *text, const Extension *extension) {
    static const char *const access_names[] = {"",       "USER",        "PERDIR",        "USER,PERDIR",
                                               "SYSTEM", "USER,SYSTEM", "PERDIR,SYSTEM", "ALL"};
    bool has_any = false;
    for (const IniEntry *entry = ini_entries; entry < ini_entries + INI_COUNT; entry++) {
        if (!owns(extension, entry)) continue;
        buffer_add_format(text, "%s    Entry [ %s <%s> ]\n      Current = '%s'\n", has_any ? "" : "\n  - INI {\n",
                          entry->name, access_names[entry->access], entry->value ? entry->value->bytes : "");
        if (entry->is_changed)
            buffer_add_format(text, "      Default = '%s'\n", entry->original ? entry->original->bytes : "");
        buffer_add_c(text, "    }\n");
        has_any = true;
    }
    if (has_any) buffer_add_c(text, "  }\n");
}

static void describe_symbols(Buffer *text, const Extension *extension) {
    enum { INDENT = 4 };
    if (extension->constant_count) buffer_add_format(text, "\n  - Constants [%u] {\n", extension->constant_count);
    for (uint32_t i = 0; i < extension->constant_count; i++)
        reflection_describe_constant(text, extension->constants[i], INDENT);
    if (extension->constant_count) buffer_add_c(text, "  }\n");
    if (extension->function_count) buffer_add_c(text, "\n  - Functions {\n");
    for (uint32_t i = 0; i < extension->function_count; i++)
        reflection_describe_function(text, &extension->functions[i]->function, NULL, INDENT);
    if (extension->function_count) buffer_add_c(text, "  }\n");
    if (extension->class_count) buffer_add_format(text, "\n  - Classes [%u] {", extension->class_count);
    for (uint32_t i = 0; i < extension->class_count; i++) {
        buffer_add_byte(text, '\n');
        reflection_describe_class(text, class_builtin(extension->classes[i]), NULL, INDENT);
    }
    if (extension->class_count) buffer_add_c(text, "  }\n");
}

String *php_ReflectionExtension____toString(Object *self) {
    SUBJECT(Extension, extension, NULL);
    uint32_t number = 0;
    while (request.image->extensions[number] != extension) number++;
    Buffer text = {0};
    buffer_add_format(&text, "Extension [ <persistent> extension #%u %s version %s ] {\n", number, extension->name,
                      constant_PHP_VERSION.value.string->bytes);
    describe_settings(&text, extension);
    describe_symbols(&text, extension);
    buffer_add_c(&text, "}\n");
    return buffer_finish(&text);
}

void php_ReflectionZendExtension____construct(UNUSED Object *self, String *name) {
    throw_reflection("Zend Extension \"%s\" does not exist", name->bytes);
}

// The constructor never succeeds, so every other method can only say so.
String *php_ReflectionZendExtension__getName(Object *self) { return reflected_subject(self); }
