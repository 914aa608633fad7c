#include "sema/program/walk.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "sema/check/script.h"
#include "sema/program/git_ignore.h"
#include "sema/program/inputs.h"
#include "sema/program/private_keys.h"

typedef struct Walk {
    Program *program;
    const Root *root;
    Text top;  // the root's real path
    Map visited, searched;
    bool heeds_git, heeds_modes;
} Walk;

// How far a file or folder is from going in. What is in a folder is at least as far as the folder.
typedef enum Standing {
    STANDING_WANTED,
    STANDING_IGNORED,   // by git's patterns, though it may be tracked all the same
    STANDING_WITHHELD,  // only an autoload rule brings it in
    STANDING_EXCLUDED,
} Standing;

// Screening.

static bool is_earlier_build(Text path) { return path_is_file(path) && file_starts_with(path, "\177ELF"); }

// Output often lies at the top of a project, where it would be taken for a data file, and then for a source.
static bool is_earlier_output(const Walk *walk, Text path) {
    const ProgramOptions *options = walk->program->options;
    if (!path_is_in_list(&options->outputs, path, false)) return false;
    return is_earlier_build(path) ||
           (walk->root->kind == ROOT_PACKAGE && text_equal(path_folder(path), options->home) && !file_is_php(path) &&
            !text_starts_with(path_last_part(path), "composer."));
}

static bool is_excluded(const Walk *walk, Text path) {
    const ProgramOptions *options = walk->program->options;
    Text name = path_last_part(path);
    bool is_for_web = walk->root->kind == ROOT_WEB && (text_is(name, ".well-known") || text_is(name, ".htaccess"));
    if ((name.bytes[0] == '.' && !is_for_web) || path_is_excluded(options, path, path_folder(walk->top)) ||
        is_earlier_output(walk, path))
        return true;
    return walk->root->kind == ROOT_PACKAGE &&
           (path_is_in_list(&options->vendors, path, false) ||
            (text_is(name, "node_modules") && text_equal(path_folder(path), walk->top)) ||
            (text_equal(walk->top, options->home) && is_earlier_build(path)));
}

// auth.json is where Composer keeps passwords.
static bool is_unpackaged(const Walk *walk, Text path) {
    static const char *const names[] = {"test", "tests", "Tests", "doc", "docs", "auth.json"};
    for (size_t i = 0; walk->root->kind == ROOT_PACKAGE && i < COUNT_OF(names); i++)
        if (text_is(path_last_part(path), names[i])) return text_equal(path_folder(path), walk->top);
    return false;
}

static bool is_for_owner_only(Text path) {
    struct stat status;
    return stat(path.bytes, &status) == 0 && !(status.st_mode & (S_IRGRP | S_IROTH));
}

// A distribution's packages are full of links to each other, and Composer's are roots of their own.
static bool leads_outside(const Walk *walk, Text link, Text real) {
    const ProgramOptions *options = walk->program->options;
    return !path_within(real, walk->top).bytes && !path_within(real, program_folder(walk->program)).bytes &&
           !(path_is_of_system(link) && path_is_of_system(real)) && !path_is_in_list(&options->vendors, real, true);
}

static Standing withhold(const Walk *walk, Text path, const char *why) {
    map_add(&walk->program->left_out, path, (void *)why);
    return STANDING_WITHHELD;
}

static const IgnoreRules *rules_at(const Walk *walk, Text folder) {
    return walk->heeds_git ? git_ignore_at(folder, program_folder(walk->program)) : NULL;
}

static bool is_vendor_folder(Text path) {
    return text_is(path_last_part(path), "vendor") && path_is_file(path_join(path, text_of("autoload.php")));
}

static bool is_ignored_target(const Walk *walk, Text real) {
    const IgnoreRules *rules = rules_at(walk, path_folder(real));
    return git_ignore_matches(rules, real, path_is_folder(real)) && !git_tracks(rules, real);
}

static Standing screen_by_git(const Walk *walk, const IgnoreRules *rules, Text path, Text real, Standing inherited) {
    bool is_link = !text_equal(real, path), is_folder = !is_link && path_is_folder(real);
    if (!walk->heeds_git || is_vendor_folder(path)) return STANDING_WANTED;
    bool matches = inherited == STANDING_IGNORED || git_ignore_matches(rules, path, is_folder);
    if ((matches && !git_tracks(rules, path)) || (is_link && is_ignored_target(walk, real)))
        return withhold(walk, path, "ignored by git");
    return matches && is_folder ? STANDING_IGNORED : STANDING_WANTED;
}

static Standing screen(const Walk *walk, const IgnoreRules *rules, Text path, Text real, Standing inherited) {
    bool is_link = !text_equal(real, path);
    if (is_excluded(walk, path) || (is_link && is_excluded(walk, real))) return STANDING_EXCLUDED;
    if (inherited == STANDING_WITHHELD || is_unpackaged(walk, path)) return STANDING_WITHHELD;
    if (text_is(path_last_part(path), ".htaccess")) return STANDING_WANTED;  // or its folder would lie open
    if (is_link && leads_outside(walk, path, real)) return withhold(walk, path, "links that lead outside");
    if (walk->heeds_modes && is_for_owner_only(real)) return withhold(walk, path, "only for their owner");
    // Built assets are ignored by git, and what a web server sends to anyone is no secret.
    if (walk->root->kind == ROOT_WEB && !file_has_php_name(path))
        return inherited == STANDING_IGNORED || (!is_link && git_ignore_matches(rules, path, path_is_folder(real)))
                   ? STANDING_IGNORED
                   : STANDING_WANTED;
    return screen_by_git(walk, rules, path, real, inherited);
}

// Autoload rules.

static bool declares_class(const Node *node, Text wanted) {
    if (!node) return false;
    if (node->kind == NODE_CLASS && node->class.name)
        return !wanted.bytes || text_ends_with(node->class.name->text, wanted.bytes);
    NODE_FOR_EACH(child, node) {
        if (declares_class(child, wanted)) return true;
    }
    return false;
}

static bool has_autoloaded_name(const Walk *walk, Text path) {
    AutoloadRule rule = walk->root->rule;
    return rule && (text_ends_with(path, ".php") ||
                    (rule == AUTOLOAD_BY_MAP && (text_ends_with(path, ".inc") || text_ends_with(path, ".hh"))));
}

// A rule for the whole project does not cover config/local.php.
static bool is_covered(const Walk *walk, Text path) {
    const Source *source = has_autoloaded_name(walk, path) ? source_read(path.bytes) : NULL;
    if (!source) return false;
    Text name = path_last_part(path);
    Text wanted = walk->root->rule == AUTOLOAD_BY_NAME ? text_slice(name, 0, name.length - strlen(".php")) : (Text){0};
    return declares_class(script_parse(source, SOURCE_INCLUDED, &(Diagnostics){0}).tree, wanted);
}

// Walking.

static void take_file(const Walk *walk, Text real, bool is_code, bool is_named) {
    Program *program = walk->program;
    is_code &= walk->root->kind != ROOT_DATA;
    if (!is_code && (!program->options->embeds || map_has(&program->inputs, real))) return;
    const Source *source = program_read_file(program, real);
    if (!source)
        fprintf(stderr, "tusk: warning: leaving out %s: %s\n", real.bytes, strerror(errno));
    else if (!is_named && !file_has_php_name(real) && is_private_key(real, source->text))
        withhold(walk, real, "private keys");
    else
        program_add_file(program, source, is_code, walk->root->reason);
}

static void walk_folder(Walk *walk, Text folder, const IgnoreRules *rules, Standing standing);

// A link to a folder above is kept as a link, but what it leads to is not part of the root.
static void walk_entry(Walk *walk, Text path, const IgnoreRules *rules, Standing inherited) {
    Program *program = walk->program;
    Text real = path_real(path), folder = path_folder(path), ending = walk->root->ending;
    if (!real.bytes || (ending.bytes && !path_is_folder(real) && !text_ends_with(path, ending.bytes))) return;
    Standing standing = screen(walk, rules, path, real, inherited);
    bool is_link = !text_equal(real, path), is_withheld = standing == STANDING_WITHHELD;
    if (standing == STANDING_EXCLUDED) return;
    // A program expects a folder such as var/ to be there.
    if (!is_link && inherited < STANDING_WITHHELD && map_has(&program->left_out, path) && path_is_folder(real))
        program_add_folder(program, real, walk->root->reason);
    if (is_withheld && !(path_is_folder(real) ? walk->root->rule != AUTOLOAD_NONE : is_covered(walk, path))) return;
    size_t count = program->inputs.count;
    if (path_is_file(real))
        take_file(walk, real, file_has_php_name(path) || has_autoloaded_name(walk, path), false);
    else if (path_is_folder(real) && !path_within(folder, real).bytes && !path_within(walk->top, real).bytes)
        walk_folder(walk, real, is_link || !walk->heeds_git ? rules_at(walk, real) : git_ignore_within(rules, real),
                    standing);
    if (is_link && (!is_withheld || program->inputs.count > count))
        program_add_links(program, path, walk->root->reason);
}

// A folder that was only searched for classes may be wanted whole later.
static void walk_folder(Walk *walk, Text folder, const IgnoreRules *rules, Standing standing) {
    bool is_wanted = standing < STANDING_WITHHELD;
    if (!map_add(is_wanted ? &walk->visited : &walk->searched, folder, NULL)) return;
    if (is_wanted) program_add_folder(walk->program, folder, walk->root->reason);
    Paths names = folder_list(folder);
    VECTOR_FOR_EACH(name, &names) walk_entry(walk, path_join(folder, *name), rules, standing);
}

// A folder that is merely reached is screened as if the walk had started at the project's top.
static Standing standing_of_reached(const Walk *walk, Text path) {
    Text project = program_folder(walk->program), folder = path_folder(path);
    if (path.length == 1 || path_within(project, path).bytes || path_is_of_system(path)) return STANDING_WANTED;
    Standing outer = path_within(folder, project).length ? standing_of_reached(walk, folder) : STANDING_WANTED;
    if (outer == STANDING_EXCLUDED) return outer;
    return screen(walk, rules_at(walk, folder), path, path_real(path), outer);
}

// Under a strict umask every file is its owner's alone, and that says nothing.
static bool modes_tell(const Program *program, const Root *root, Text top) {
    return !is_for_owner_only(text_of(program->options->entry)) && (root->is_reached || !is_for_owner_only(top));
}

// One that is withheld is shipped empty.
static bool admits_reached_folder(Walk walk) {
    Text path = path_tidy(walk.root->path), real = walk.top;
    walk.top = program_folder(walk.program);
    Standing standing = standing_of_reached(&walk, path);
    if (standing == STANDING_WITHHELD && text_equal(real, path))
        program_add_folder(walk.program, real, walk.root->reason);
    return standing == STANDING_WANTED;
}

// A file that is named is code if it looks like it, whatever it is called.
void program_add_root(Program *program, const Root *root) {
    map_put(&program->consulted, root->path, NULL);
    Walk walk = {program, root, .top = path_real(root->path)};
    if (!walk.top.bytes || path_is_excluded(program->options, walk.top, path_folder(walk.top))) return;
    walk.heeds_git = (!path_is_of_system(walk.top) || path_within(walk.top, program_folder(program)).bytes) &&
                     !path_is_in_list(&program->options->vendors, walk.top, true);
    walk.heeds_modes = modes_tell(program, root, walk.top);
    if (root->is_reached && path_is_folder(walk.top) && !admits_reached_folder(walk)) return;
    program_add_links(program, root->path, root->reason);
    if (path_is_folder(walk.top))
        walk_folder(&walk, walk.top, rules_at(&walk, walk.top), STANDING_WANTED);
    else if (path_is_file(walk.top))
        take_file(&walk, walk.top, root->rule || file_is_php(root->path), true);
}
