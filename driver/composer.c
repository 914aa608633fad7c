// driver/composer.c: reads composer.json, and the installed.json that Composer keeps in the vendor folder.
#include "driver/composer.h"

#include <glob.h>

#include "base/memory.h"
#include "driver/report.h"
#include "driver/site.h"
#include "rt/ext/json/json.h"
#include "sema/ir/constants.h"
#include "sema/program/inputs.h"
#include "sema/program/packed.h"

typedef struct Project {
    Options *options;
    Text folder, manifest_path, vendor;
    Value manifest, installed;
} Project;

// JSON.

// Undefined if there is none.
static Value member(Value object, const char *name) {
    const Value *found = object.tag == TAG_ARRAY ? array_find_name(object.array, literal_intern(text_of(name))) : NULL;
    return found ? *found : VALUE_UNDEFINED;
}

static Array *members(Value value) { return value.tag == TAG_ARRAY ? value.array : &empty_array; }
static Text text_or(Value value, const char *fallback) {
    return value.tag == TAG_STRING ? text_of_string(value.string) : text_of(fallback);
}

// Composer takes one string wherever it takes a list of them, and a map of such lists for PSR-4.
static void add_strings(Paths *strings, Value value) {
    if (value.tag == TAG_STRING) VECTOR_PUSH(strings, text_of_string(value.string));
    ARRAY_FOR_EACH(entry, members(value)) add_strings(strings, entry.value);
}

static Paths strings_in(Value value) {
    Paths strings = {0};
    add_strings(&strings, value);
    return strings;
}

static bool read_json(Text path, Value *value) {
    enum { DEPTH_LIMIT = 512 };
    Text text = file_read(path);
    if (!text.bytes) return report_cannot("read", path.bytes);
    if (text_starts_with(text, "\xEF\xBB\xBF")) text = text_slice(text, 3, text.length);
    int error = json_read(string_new(text.bytes, text.length), CONSTANT_JSON_OBJECT_AS_ARRAY, DEPTH_LIMIT, value);
    return (!error && value->tag == TAG_ARRAY) || report_failure("%s is not a valid JSON object", path.bytes);
}

// Finding the project.

static bool is_present(Options *options, Text path) {
    VECTOR_PUSH(&options->program.consulted, path);
    return path_is_file(path);
}

static Text manifest_name(void) {
    const char *name = getenv("COMPOSER");
    return text_of(name && *name && !strchr(name, '/') ? name : "composer.json");
}

// An installed package has a composer.json too, but belongs to the project that installed it.
static Text find_project(Options *options, Text folder) {
    if (is_present(options, path_join(folder, manifest_name())) &&
        !is_present(options, path_join(folder, text_of("../../composer/installed.json"))))
        return folder;
    return folder.length > 1 ? find_project(options, path_folder(folder)) : (Text){0};
}

static bool choose_entry(const Project *project) {
    Value settings = member(member(project->manifest, "extra"), "tusk");
    Paths entries = strings_in(member(settings, "entry"));
    if (!entries.count) entries = strings_in(member(project->manifest, "bin"));
    bool may_be_site = (!entries.count || project->options->command == COMMAND_SERVE) &&
                       is_present(project->options, path_join(project->folder, text_of("public/index.php")));
    Text web = text_or(member(settings, "web"), may_be_site ? "public" : "");
    if (web.length) {
        project->options->web = path_join(project->folder, web);
        return site_add(project->options);
    }
    if (entries.count == 1) {
        project->options->program.entry = path_join(project->folder, entries.items[0]).bytes;
        return true;
    }
    TextBuffer commands = {0};
    VECTOR_FOR_EACH(entry, &entries) text_append_format(&commands, "\n  tusk build %s", entry->bytes);
    return report_failure("%s has %s `bin`. Set extra.tusk.entry there, or name the file:%s",
                          project->manifest_path.bytes, entries.count ? "more than one" : "no",
                          entries.count ? text_finish(&commands).bytes : "\n  tusk build FILE");
}

// A package of the type "project" is a template, such as laravel/laravel, whose name most copies keep.
static void name_program(const Project *project) {
    ProgramOptions *program = &project->options->program;
    Text name = text_or(member(project->manifest, "name"), "");
    if (!name.length) return;
    program->package_name = name;
    program->is_package_name_unique = !text_is(text_or(member(project->manifest, "type"), ""), "project");
}

// extra.tusk

static Text setting_text(Value value) {
    return text_of_string(value.tag == TAG_ARRAY ? string_empty() : value_to_string(value));
}

static bool apply_pairs(const Project *project, const char *flag, Value pairs) {
    ARRAY_FOR_EACH(entry, members(pairs)) {
        Text text = setting_text(entry.value);
        if (entry.key.string) text = text_format("%s=%s", entry.key.string->bytes, text.bytes);
        if (!options_apply(project->options, text_of(flag), text, project->folder)) return false;
    }
    return true;
}

static bool apply_setting(const Project *project, Text name, Value value) {
    Options *options = project->options;
    if (text_is(name, "ini") && value.tag == TAG_ARRAY) return apply_pairs(project, "-d", value);
    if (text_is(name, "map-path") && value.tag == TAG_ARRAY) return apply_pairs(project, "--map-path", value);
    if (text_is(name, "include") || text_is(name, "embed") || text_is(name, "exclude") || text_is(name, "with") ||
        text_is(name, "without") || text_is(name, "locales")) {
        Paths values = strings_in(value);
        VECTOR_FOR_EACH(text, &values) {
            if (!options_apply(options, text_format("--%s", name.bytes), *text, project->folder)) return false;
        }
    } else if (text_is(name, "no-eval") && value_is_bool(value)) {
        if (value.tag == TAG_TRUE) options->program.eval = EVAL_NEVER;
    } else if (text_is(name, "no-sources") && value_is_bool(value)) {
        options->program.withholds_sources |= value.tag == TAG_TRUE;
    } else if (text_is(name, "in-place") && value_is_bool(value)) {
        options->program.is_in_place |= value.tag == TAG_TRUE;
    } else if (text_is(name, "state") && value.tag == TAG_STRING) {
        if (!options->program.state) options->program.state = setting_text(value).bytes;
    } else if (text_is(name, "output") && value.tag == TAG_STRING) {
        if (!options->output && !options->stage && !options->operands)
            options->output = path_join(project->folder, text_of_string(value.string)).bytes;
    } else if (!(text_is(name, "entry") || text_is(name, "web")) || value.tag != TAG_STRING) {
        return report_failure(
            "%s: extra.tusk.%s is unknown or has the wrong type. The settings are entry, web, output and state "
            "(paths); include, embed, exclude, with, without and locales (lists); ini and map-path (objects); and "
            "in-place, no-eval and no-sources (true or false)",
            project->manifest_path.bytes, name.bytes);
    }
    return true;
}

// The command line's INI settings come last, and so win.
static bool apply_settings(const Project *project) {
    ProgramOptions *program = &project->options->program;
    __typeof__(program->settings) given = program->settings;
    memset(&program->settings, 0, sizeof program->settings);
    ARRAY_FOR_EACH(entry, members(member(member(project->manifest, "extra"), "tusk"))) {
        if (!apply_setting(project, entry.key.string ? text_of_string(entry.key.string) : text_of("0"), entry.value))
            return false;
    }
    VECTOR_FOR_EACH(setting, &given) VECTOR_PUSH(&program->settings, *setting);
    return true;
}

// Packages.

// Composer 1 wrote the list alone.
static Array *installed_packages(const Project *project) {
    Value packages = member(project->installed, "packages");
    return members(packages.tag ? packages : project->installed);
}

static bool provides(Value package, const char *name) {
    return member(member(package, "provide"), name).tag || member(member(package, "replace"), name).tag;
}

static bool is_provided(const Project *project, const char *name) {
    ARRAY_FOR_EACH(package, installed_packages(project)) {
        if (provides(package.value, name)) return true;
    }
    return provides(project->manifest, name) ||
           member(member(member(project->manifest, "config"), "platform"), name).tag;
}

// A dependency often requires an extension for code that the project never runs, so that is only a warning.
static bool add_extensions(const Project *project, Value package, Text owner, bool is_needed) {
    bool has_all = true;
    ARRAY_FOR_EACH(entry, members(member(package, "require"))) {
        if (!entry.key.string || strncmp(entry.key.string->bytes, "ext-", 4) != 0) continue;
        Text name = text_of(entry.key.string->bytes + 4);
        const ProgramOptions *options = &project->options->program;
        bool is_lacked = target_lacks_extension(options, name);
        Text lacker = is_lacked ? text_format("the target %s", options->target) : text_of("tusk");
        if (!is_lacked && extension_named(name))
            VECTOR_PUSH(&project->options->program.extensions, name);
        else if (!is_provided(project, entry.key.string->bytes) && (is_needed || project->options->program.embeds))
            has_all = report_failure("%s%s requires the extension %s, which %s does not have%s",
                                     is_needed ? "" : "warning: ", owner.bytes, name.bytes, lacker.bytes,
                                     is_needed ? ". To build without it, list it under config.platform" : "");
    }
    return has_all || !is_needed;
}

static void add_root(const Project *project, Text path, RootKind kind, Text reason) {
    VECTOR_PUSH(&project->options->program.roots, (Root){path, kind, .reason = reason});
}

// A rule for a package's whole folder does not make its tests and documentation part of the program.
static void add_rule(const Project *project, Text folder, Text path, AutoloadRule rule, Text reason) {
    Text real = path_real(path), real_folder = path_real(folder);
    bool is_whole = real.bytes && real_folder.bytes && text_equal(real, real_folder);
    VECTOR_PUSH(&project->options->program.roots,
                (Root){path, is_whole ? ROOT_PACKAGE : ROOT_CODE, reason, .rule = rule});
}

// Only the rule is a pattern, not the folder that it is relative to.
static void add_matches(const Project *project, Text folder, Text pattern, Text reason) {
    TextBuffer escaped = {0};
    for (const char *at = folder.bytes; *at; at++)
        text_append_format(&escaped, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    glob_t matches = {0};
    glob(path_join(text_finish(&escaped), pattern).bytes, 0, NULL, &matches);
    for (size_t i = 0; i < matches.gl_pathc; i++)
        add_rule(project, folder, text_format("%s", matches.gl_pathv[i]), AUTOLOAD_BY_MAP, reason);
    globfree(&matches);
}

static void add_autoloaded(const Project *project, Value rules, Text folder, Text owner) {
    static const char *const kinds[] = {"psr-4", "psr-0", "classmap", "files"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Paths paths = strings_in(member(rules, kinds[i]));
        Text reason = text_format("autoloaded by %s (%s)", owner.bytes, kinds[i]);
        AutoloadRule rule = text_starts_with(text_of(kinds[i]), "psr") ? AUTOLOAD_BY_NAME : AUTOLOAD_BY_MAP;
        VECTOR_FOR_EACH(path, &paths) {
            if (strchr(path->bytes, '*'))
                add_matches(project, folder, *path, reason);
            else
                add_rule(project, folder, path_join(folder, *path), rule, reason);
        }
    }
}

static void add_include_path(const Project *project, Value package, Text folder, Text owner) {
    Paths paths = strings_in(member(package, "include-path"));
    VECTOR_FOR_EACH(path, &paths)
        add_rule(project, folder, path_join(folder, *path), AUTOLOAD_BY_MAP,
                 text_format("on the include-path of %s", owner.bytes));
}

static void add_installed(const Project *project, Value package) {
    Text name = text_or(member(package, "name"), ""), composer = path_join(project->vendor, text_of("composer"));
    if (!name.length || member(package, "install-path").tag == TAG_NULL) return;  // a metapackage has no files
    Text folder = path_join(composer, text_or(member(package, "install-path"), text_format("../%s", name.bytes).bytes));
    add_extensions(project, package, name, false);
    add_autoloaded(project, member(package, "autoload"), folder, name);
    add_include_path(project, package, folder, name);
    add_root(project, folder, ROOT_PACKAGE, text_format("in the package %s", name.bytes));
}

static bool needs_vendor(const Project *project) {
    ARRAY_FOR_EACH(entry, members(member(project->manifest, "require"))) {
        if (entry.key.string && strchr(entry.key.string->bytes, '/')) return true;
    }
    return array_count(members(member(project->manifest, "autoload"))) > 0;
}

// A script that merely lies in a project that is not installed can still be built, as PHP can still run it.
static bool may_autoload(const Options *options) {
    Text code = options->operands ? file_read(text_of(options->program.entry)) : (Text){0};
    return !code.bytes || strstr(code.bytes, "vendor") || strstr(code.bytes, "autoload");
}

static bool add_vendor(Project *project) {
    Text installed = path_join(project->vendor, text_of("composer/installed.json")),
         loader = text_of("Composer's autoloader");
    VECTOR_PUSH(&project->options->program.vendors, path_real(project->vendor));
    add_root(project, path_join(project->vendor, text_of("autoload.php")), ROOT_CODE, loader);
    if (!is_present(project->options, installed)) {
        add_root(project, project->vendor, ROOT_CODE, text_of("in a vendor folder"));
        return true;
    }
    if (!read_json(installed, &project->installed)) return false;
    ARRAY_FOR_EACH(package, installed_packages(project)) add_installed(project, package.value);
    add_root(project, path_join(project->vendor, text_of("composer")), ROOT_PACKAGE, loader);
    return true;
}

// Where Composer's settings put it plainly. Anywhere else, it is found when the program includes its autoloader.
static bool add_usual_vendor(Project *project) {
    const char *given = getenv("COMPOSER_VENDOR_DIR");
    Text name =
        given && *given ? text_of(given) : text_or(member(member(project->manifest, "config"), "vendor-dir"), "vendor");
    project->vendor = path_join(project->folder, name);
    if (is_present(project->options, path_join(project->vendor, text_of("autoload.php")))) return add_vendor(project);
    if (needs_vendor(project) && may_autoload(project->options)) project->options->missing_vendor = project->vendor;
    return true;
}

static bool add_project(Project *project) {
    Text owner = text_of("composer.json");
    add_autoloaded(project, member(project->manifest, "autoload"), project->folder, owner);
    add_include_path(project, project->manifest, project->folder, owner);
    if (!add_usual_vendor(project) ||
        !add_extensions(project, project->manifest, project->manifest_path, project->options->program.embeds))
        return false;
    if (member(project->installed, "dev").tag != TAG_FALSE)
        add_autoloaded(project, member(project->manifest, "autoload-dev"), project->folder, owner);
    if (project->options->web.bytes) site_add_commands(project->options, project->folder);
    add_root(project, project->folder, ROOT_PACKAGE, text_of("in the project"));
    return true;
}

// Vendor folders that only the program's includes reveal.

// Composer has written the project's own rules into its autoloader, each as `$baseDir . 'PATH'`.
static void add_generated_rules(const Project *project) {
    static const char *const kinds[] = {"psr4", "namespaces", "classmap", "files"}, start[] = "$baseDir . '";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Text code = file_read(text_format("%s/composer/autoload_%s.php", project->vendor.bytes, kinds[i]));
        for (const char *at = code.bytes; at && (at = strstr(at, start));) {
            at += strlen(start);
            Text path = text_format("%s/%.*s", project->folder.bytes, (int)strcspn(at, "'"), at);
            add_rule(project, project->folder, path, AUTOLOAD_BY_NAME, text_of("autoloaded by Composer"));
        }
    }
}

static bool is_included(const Program *program, const File *file) {
    MAP_FOR_EACH(entry, &program->included_by) {
        VECTOR_FOR_EACH(loaded, &((const Loadable *)entry->value)->files) {
            if (*loaded == file) return true;
        }
    }
    return false;
}

Vendors composer_add_vendors(Options *options, const Program *program) {
    Vendors outcome = VENDORS_COMPLETE;
    MAP_FOR_EACH(entry, &program->inputs) {
        Text vendor = path_folder(entry->key);
        const Input *input = entry->value;
        if (!input->file || !text_is(path_last_part(entry->key), "autoload.php") ||
            !is_included(program, input->file) || path_is_in_list(&options->program.vendors, vendor, true) ||
            !path_is_folder(path_join(vendor, text_of("composer"))) ||
            (path_is_of_system(vendor) && !path_is_file(path_join(vendor, text_of("composer/installed.json")))))
            continue;
        Project project = {options, path_folder(vendor), .vendor = vendor};
        if (!add_vendor(&project)) return VENDORS_FAILED;
        if (!options->program.project.bytes) add_generated_rules(&project);
        outcome = VENDORS_ADDED;
    }
    if (options->program.vendors.count || !options->missing_vendor.bytes) return outcome;
    report_failure("%s/autoload.php is missing. Run `composer install` in %s first", options->missing_vendor.bytes,
                   options->program.project.bytes);
    return VENDORS_FAILED;
}

bool composer_has_project(Options *options) { return find_project(options, options->program.home).bytes; }

bool composer_add_project(Options *options) {
    if (options->web.bytes && !site_add(options)) return false;
    if (options->web.bytes && !options->program.entry) return true;
    const char *entry = options->program.entry;
    Text start = entry ? path_real(text_of(entry)) : options->program.home;
    if (entry && (options->program.entry_code.bytes || !start.bytes || !path_is_file(start))) return true;
    if (entry && file_may_be_packed(start)) return true;  // it has all that it needs, wherever it lies
    Project project = {options, .folder = find_project(options, entry ? path_folder(start) : start)};
    if (!project.folder.bytes)
        return entry || report_failure("there is no composer.json here or above. Name the file: tusk build FILE");
    options->program.home = options->program.project = project.folder;
    project.manifest_path = path_join(project.folder, manifest_name());
    if (!read_json(project.manifest_path, &project.manifest)) return false;
    name_program(&project);
    return (entry || choose_entry(&project)) && apply_settings(&project) && add_project(&project);
}
