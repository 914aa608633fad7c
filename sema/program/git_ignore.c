#include "sema/program/git_ignore.h"

#include <fnmatch.h>
#include <string.h>

#include "base/map.h"
#include "base/memory.h"
#include "base/process.h"

typedef struct Pattern {
    Text glob;
    bool is_negated, is_for_folders;
} Pattern;

typedef struct Repository {
    Text top;
    Map *tracked;  // a set of real paths, with their folders; NULL until it is needed
} Repository;

struct IgnoreRules {
    const IgnoreRules *outer;  // which give way to these
    Text folder;
    VECTOR(Pattern) patterns;
    Repository *repository;
};

// Asking git. A repository's settings can name a program to watch files, which a build must not run.

#define GIT(top, ...) \
    process_output((const char *[]){"git", "-c", "core.fsmonitor=false", "-C", top, __VA_ARGS__, NULL})

static Text first_line(Text text) { return text.bytes ? text_slice(text, 0, strcspn(text.bytes, "\n")) : text_of(""); }

bool git_tracks(const IgnoreRules *rules, Text path) {
    Repository *repository = rules ? rules->repository : NULL;
    if (!repository) return false;
    if (!repository->tracked) {
        repository->tracked = NEW(Map);
        Text names = GIT(repository->top.bytes, "ls-files", "-z");
        for (size_t start = 0; start < names.length; start += strlen(names.bytes + start) + 1) {
            Text each = path_join(repository->top, text_of(names.bytes + start));
            while (map_add(repository->tracked, each, NULL)) each = path_folder(each);
        }
    }
    return map_has(repository->tracked, path);
}

// Reading.

static void add_pattern(IgnoreRules *rules, Text line) {
    size_t start = 0, end = line.length - text_ends_with(line, "\r");
    while (end && line.bytes[end - 1] == ' ' && !(end > 1 && line.bytes[end - 2] == '\\')) end--;
    if (!end || line.bytes[0] == '#') return;
    Pattern pattern = {.is_negated = line.bytes[0] == '!', .is_for_folders = line.bytes[end - 1] == '/'};
    start += pattern.is_negated;
    end -= pattern.is_for_folders;
    if (start >= end) return;
    Text glob = text_slice(line, start, end);
    pattern.glob = glob.bytes[0] == '/'      ? text_of(glob.bytes + 1)
                   : strchr(glob.bytes, '/') ? glob
                                             : text_concat(text_of("**/"), glob);
    VECTOR_PUSH(&rules->patterns, pattern);
}

static void add_file(IgnoreRules *rules, Text path) {
    Text text = path_is_file(path) ? file_read(path) : (Text){0};
    for (size_t start = text.bytes && text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0, end; start < text.length;
         start = end + 1) {
        end = start + strcspn(text.bytes + start, "\n");
        add_pattern(rules, text_slice(text, start, end));
    }
}

static void add_files_of_repository(IgnoreRules *rules) {
    Text top = rules->folder, own = first_line(GIT(top.bytes, "config", "--path", "core.excludesFile"));
    Text settings = folder_of_user("XDG_CONFIG_HOME", ".config");
    if (own.length || settings.bytes)
        add_file(rules, own.length ? path_join(top, own) : path_join(settings, text_of("git/ignore")));
    Text local = path_is_folder(path_join(top, text_of(".git")))
                     ? text_of(".git/info/exclude")
                     : first_line(GIT(top.bytes, "rev-parse", "--git-path", "info/exclude"));
    add_file(rules, path_join(top, local));
}

static bool is_repository(Text folder) { return path_real(path_join(folder, text_of(".git"))).bytes; }

const IgnoreRules *git_ignore_within(const IgnoreRules *outer, Text folder) {
    IgnoreRules *rules = NEW(IgnoreRules);
    *rules = (IgnoreRules){outer, folder, .repository = outer ? outer->repository : NULL};
    if (is_repository(folder)) {
        *rules = (IgnoreRules){.folder = folder, .repository = NEW(Repository)};
        rules->repository->top = folder;
        add_files_of_repository(rules);
    }
    add_file(rules, path_join(folder, text_of(".gitignore")));
    return rules;
}

static const IgnoreRules *rules_from(Text top, Text folder) {
    static Map known;
    if (map_has(&known, folder)) return map_get(&known, folder);
    const IgnoreRules *outer = folder.length > top.length ? rules_from(top, path_folder(folder)) : NULL;
    const IgnoreRules *rules = git_ignore_within(git_ignore_matches(outer, folder, true) ? NULL : outer, folder);
    map_put(&known, folder, (void *)rules);
    return rules;
}

const IgnoreRules *git_ignore_at(Text folder, Text project) {
    Text top = folder;
    while (top.length > 1 && !is_repository(top)) top = path_folder(top);
    if (!is_repository(top)) top = path_within(folder, project).bytes ? project : folder;
    return rules_from(top, folder);
}

// Matching.

// As fnmatch, with "**" for any number of folders.
static bool glob_matches(const char *glob, const char *path) {
    const char *glob_end = strchrnul(glob, '/'), *path_end = strchrnul(path, '/');
    if (glob_end - glob == 2 && strncmp(glob, "**", 2) == 0)
        return !*glob_end || glob_matches(glob_end + 1, path) || (*path_end && glob_matches(glob, path_end + 1));
    if (!*glob_end != !*path_end) return false;
    if (!*glob_end) return fnmatch(glob, path, 0) == 0;
    return fnmatch(text_copy(glob, (size_t)(glob_end - glob)).bytes, text_copy(path, (size_t)(path_end - path)).bytes,
                   0) == 0 &&
           glob_matches(glob_end + 1, path_end + 1);
}

bool git_ignore_matches(const IgnoreRules *rules, Text path, bool is_folder) {
    for (; rules; rules = rules->outer) {
        const char *relative = rules->patterns.count ? path_within(path, rules->folder).bytes + 1 : NULL;
        for (size_t i = rules->patterns.count; i-- > 0;) {
            const Pattern *pattern = &rules->patterns.items[i];
            if ((is_folder || !pattern->is_for_folders) && glob_matches(pattern->glob.bytes, relative))
                return !pattern->is_negated;
        }
    }
    return false;
}
