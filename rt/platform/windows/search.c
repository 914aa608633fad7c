// rt/platform/windows/search.c: glob(), which the C library lacks. A backslash parts names, and escapes nothing.
#include "rt/platform/search.h"

#include "rt/platform/path.h"
#include "rt/platform/windows/win32.h"

typedef struct Search {
    const FolderTree *tree;
    int flags;
    char path[PATH_MAX];
    char **found;
    size_t count, room;
    bool has_failed;
} Search;

static void *open_folder(const char *path) { return platform_folder_open(path); }
static bool read_folder(void *reader, FolderEntry *entry) { return platform_folder_next(reader, entry); }
static void close_folder(void *reader) { platform_folder_close(reader); }

static uint32_t mode_of(const char *path, bool follows_link) {
    FileStatus status;
    return (follows_link ? platform_status : platform_link_status)(path, &status) ? status.mode : 0;
}

// Puts text after the first `length` bytes of the path. Gives the new length, or zero if it does not fit.
static size_t extend(Search *search, size_t length, const char *text, size_t size) {
    if (length + size + sizeof PATH_SLASH > PATH_MAX) return 0;
    *(char *)mempcpy(search->path + length, text, size) = '\0';
    return length + size;
}

static void add_found(Search *search, size_t length) {
    if (!search->tree->mode_of(search->path, false)) return;
    if ((search->flags & SEARCH_MARKS_FOLDERS) && !path_is_slash(search->path[length - 1]) &&
        mode_is_folder(search->tree->mode_of(search->path, true)))
        memcpy(search->path + length, PATH_SLASH, sizeof PATH_SLASH);
    if (search->count == search->room) {
        char **grown = reallocarray(search->found, search->room = 2 * search->room + 1, sizeof *grown);
        if (!grown) abort();
        search->found = grown;
    }
    if (!(search->found[search->count++] = strdup(search->path))) abort();
}

static void search_below(Search *search, size_t length, const char *pattern);

static void search_folder(Search *search, size_t length, const char *pattern, size_t size) {
    char name_pattern[PATH_MAX];
    snprintf(name_pattern, sizeof name_pattern, "%.*s", (int)size, pattern);
    void *reader = search->tree->open(length ? search->path : ".");
    search->has_failed |= !reader && (search->flags & SEARCH_STOPS_AT_ERROR) && errno != ENOENT && errno != ENOTDIR;
    for (FolderEntry entry; reader && search->tree->next(reader, &entry);) {
        if (!platform_name_matches(name_pattern, entry.name, MATCH_KEEPS_FIRST_DOT | MATCH_HAS_NO_ESCAPES)) continue;
        size_t longer = extend(search, length, entry.name, strlen(entry.name));
        if (longer) search_below(search, longer, pattern + size);
    }
    if (reader) search->tree->close(reader);
}

static void search_below(Search *search, size_t length, const char *pattern) {
    size_t plain = strcspn(pattern, "*?[");
    if (pattern[plain]) {
        const char *slash = path_last_slash(pattern, plain);
        plain = slash ? (size_t)(slash + 1 - pattern) : 0;
    }
    if (!(length = extend(search, length, pattern, plain)) && (plain || !*pattern)) return;
    if (pattern[plain])
        search_folder(search, length, pattern + plain, strcspn(pattern + plain, PATH_SLASHES));
    else
        add_found(search, length);
}

static int order_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

// The comma or brace that ends the choice which starts here; or NULL.
static const char *end_of_choice(const char *choice, const char *ends) {
    for (int depth = 0; *choice; choice++) {
        if (!depth && strchr(ends, *choice)) return choice;
        depth += (*choice == '{') - (*choice == '}');
    }
    return NULL;
}

// The paths of each choice are sorted by themselves.
static void search_choices(Search *search, const char *pattern) {
    const char *opening = search->flags & SEARCH_EXPANDS_BRACES ? strchr(pattern, '{') : NULL;
    const char *closing = opening ? end_of_choice(opening + 1, "}") : NULL;
    size_t earlier = search->count;
    if (!closing) search_below(search, 0, pattern);
    if (!closing && search->count > earlier && !(search->flags & SEARCH_IS_UNSORTED))
        qsort(search->found + earlier, search->count - earlier, sizeof(char *), order_paths);
    for (const char *before = opening, *end; closing && before < closing; before = end) {
        char chosen[strlen(pattern) + 1];
        end = end_of_choice(before + 1, ",}");
        snprintf(chosen, sizeof chosen, "%.*s%.*s%s", (int)(opening - pattern), pattern, (int)(end - before - 1),
                 before + 1, closing + 1);
        search_choices(search, chosen);
    }
}

bool platform_search(const char *pattern, int flags, const FolderTree *tree,
                     void (*visit)(const char *path, void *data), void *data) {
    static const FolderTree system_tree = {open_folder, read_folder, close_folder, mode_of};
    Search search = {tree ? tree : &system_tree, .flags = flags};
    search_choices(&search, pattern);
    if (!search.count && !search.has_failed && (flags & SEARCH_FALLS_BACK_TO_PATTERN)) visit(pattern, data);
    for (size_t i = 0; i < search.count; i++) {
        if (!search.has_failed) visit(search.found[i], data);
        free(search.found[i]);
    }
    free(search.found);
    return !search.has_failed;
}
