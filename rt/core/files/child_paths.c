#include "rt/core/files/child_paths.h"

#include "rt/core/files/copy_out.h"
#include "rt/core/files/place.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/request/request.h"
#include "rt/core/values/buffer.h"

// Copying out.

static StateKey copied_key = {.size = sizeof(Array *)};

// Checking a large tree takes long, and a program may start many children.
static void copy_out_once(const ShippedFile *tree) {
    Array **copied = request_state(&copied_key);
    for (const ShippedFile *above = tree; above; above = shipped_parent(above))
        if (table_find(*copied, above->path)) return;
    if (copy_out_tree(tree)) table_set(copied, tree->path, tree);
}

static const ShippedFile *private_root(void) {
    return shipped_find(shipped_files()->root, strlen(shipped_files()->root));
}

// `path` is a word that starts with a path, and may go on with a pattern or with something else.
static void copy_out_private(char *path) {
    Place place;
    while (path_after(path, PRIVATE_FOLDER) && !(place_find(&place, path, PLACE_FOLLOWING) && place.shipped))
        path_drop_last(path);
    if (!path_after(path, PRIVATE_FOLDER) || !(place.shipped->flags & SHIPPED_PRIVATE)) return;
    const ShippedFile *file = place.shipped;
    // A program may refer to anything, and so may a path that goes through a link.
    bool needs_all =
        (!mode_is_folder(file->mode) && (file->mode & MODE_OWNER_EXECUTES)) || !string_is(file->path, path);
    copy_out_once(needs_all ? private_root() : mode_is_folder(file->mode) ? file : shipped_parent(file));
}

static void copy_out_in_place(const char *path) {
    Place place;
    if (place_find(&place, path, PLACE_FOLLOWING) && place.layer == LAYER_SHIPPED &&
        !(place.shipped->flags & SHIPPED_PINNED))
        copy_out_once(mode_is_folder(place.shipped->mode) ? place.shipped : shipped_parent(place.shipped));
}

// Finding paths in text.

typedef enum Quoting { QUOTING_NO_SHELL, QUOTING_NONE, QUOTING_SINGLE, QUOTING_DOUBLE } Quoting;

static bool is_plain(char byte) {
    return (unsigned char)byte > SCHAR_MAX || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') ||
           (byte >= '0' && byte <= '9') || (byte && strchr("/._-+", byte));
}

// As in "/a", "--file=/a", "-I/a" and "file:///a", but not "/b/a".
static bool starts_path(const char *text, const char *slash) {
    const char *start = slash;
    while (start > text && is_plain(start[-1])) start--;
    size_t length = (size_t)(slash - start);
    return !length || (length == 2 && start[0] == '/' && start[1] == '/') ||
           (*start == '-' && !memchr(start, '/', length));
}

static Quoting quoting_after(Quoting quoting, char byte) {
    Quoting opened = byte == '\'' ? QUOTING_SINGLE : byte == '"' ? QUOTING_DOUBLE : QUOTING_NO_SHELL;
    return !opened ? quoting : quoting == QUOTING_NONE ? opened : quoting == opened ? QUOTING_NONE : quoting;
}

static void add_quoted(Buffer *text, const char *path, Quoting quoting) {
    for (; *path; path++) {
        if (quoting == QUOTING_SINGLE && *path == '\'') {
            buffer_add_c(text, "'\\''");
        } else if (quoting == QUOTING_NONE && *path == '\n') {
            buffer_add_c(text, "'\n'");
        } else {
            if (quoting == QUOTING_NONE ? !is_plain(*path) : quoting == QUOTING_DOUBLE && strchr("\"\\$`", *path))
                buffer_add_byte(text, '\\');
            buffer_add_byte(text, *path);
        }
    }
}

static bool read_word(const char *at, Quoting quoting, char word[PATH_MAX]) {
    static const char *const ends[] = {
        [QUOTING_NO_SHELL] = "", [QUOTING_NONE] = " \t\n;&|<>()'\"`", [QUOTING_SINGLE] = "'", [QUOTING_DOUBLE] = "\""};
    return path_format(word, "%.*s", (int)strcspn(at, ends[quoting]), at);
}

static bool starts_with_private_path(const char *at) {
    const char *root = shipped_files()->root;
    return root && strncmp(at, root, strlen(root)) == 0 && (at[strlen(root)] == '/' || !is_plain(at[strlen(root)]));
}

// Gives how much of the text it has replaced.
static size_t translate_path(Buffer *result, const char *at, Quoting quoting) {
    char word[PATH_MAX], real[PATH_MAX];
    if (!read_word(at, quoting, word)) return 0;
    if (!starts_with_private_path(at) && !(shipped_files()->root && path_after(word, PRIVATE_FOLDER))) {
        if (shipped_files()->has_public_files) copy_out_in_place(word);
        return 0;
    }
    if (!state_folder_make() || !place_system_path(starts_with_private_path(at) ? shipped_files()->root : word, real) ||
        !path_after(real, state_folder_files()))
        return 0;
    copy_out_private(word);
    add_quoted(result, state_folder_files(), quoting);
    return strlen(PRIVATE_FOLDER);
}

// On Windows a private path starts with its drive, nothing is escaped, and quotes may enclose any part of a word.
static size_t translate_windows_path(Buffer *result, const char *at, Quoting quoting) {
    char word[PATH_MAX], real[PATH_MAX];
    if (!shipped_files()->root || strncasecmp(at, SHIPPED_DRIVE, strlen(SHIPPED_DRIVE)) != 0 || !path_is_slash(at[2]) ||
        !read_word(at, quoting, word) || !windows_path_to_rooted(word, word, PATH_MAX) ||
        !path_after(word, PRIVATE_FOLDER) || !state_folder_make() || !path_to_native(state_folder_files(), real))
        return 0;
    copy_out_private(word);
    buffer_add_format(result, quoting == QUOTING_NONE && strpbrk(real, " &()^,;=") ? "\"%s\"" : "%s", real);
    return strlen(SHIPPED_DRIVE PRIVATE_FOLDER);
}

static String *translate_for_windows(const String *text, Quoting quoting) {
    Buffer result = {0};
    for (const char *at = text->bytes; *at;) {
        size_t replaced = translate_windows_path(&result, at, quoting);
        at += replaced;
        if (replaced) continue;
        if (*at == '"') quoting = quoting_after(quoting, *at);
        buffer_add_byte(&result, *at++);
    }
    return buffer_finish(&result);
}

static String *translate(String *text, Quoting quoting) {
    if (!shipped_files()->has_contents || string_has_nul(text)) return string_retain(text);
    if (PLATFORM_IS_WINDOWS) return translate_for_windows(text, quoting);
    Buffer result = {0};
    for (const char *at = text->bytes; *at;) {
        size_t replaced = *at == '/' && starts_path(text->bytes, at) ? translate_path(&result, at, quoting) : 0;
        at += replaced;
        if (replaced) continue;
        bool escapes = *at == '\\' && at[1] && (quoting == QUOTING_NONE || quoting == QUOTING_DOUBLE);
        if (escapes)
            buffer_add_byte(&result, *at++);
        else
            quoting = quoting_after(quoting, *at);
        buffer_add_byte(&result, *at++);
    }
    return buffer_finish(&result);
}

String *child_paths_in_word(String *word) { return translate(word, QUOTING_NO_SHELL); }
String *child_paths_in_command(String *command) { return translate(command, QUOTING_NONE); }

Array *child_paths_in_words(const Array *words) {
    Array *translated = array_new(array_count(words));
    ARRAY_FOR_EACH(entry, words) array_append(translated, value_string(child_paths_in_word(entry.value.string)));
    return translated;
}

// A system library is never copied out, so a child that is to start in one that the disk lacks gets an empty folder.
static String *stand_in_for(const char *folder) {
    enum { READ_ONLY = 0500 };
    char path[PATH_MAX];
    bool is_made = state_folder_make() && path_format(path, "%s/staging/empty", state_folder_find()) &&
                   folders_create(path, READ_ONLY);
    return string_from_c(is_made ? path : folder);
}

String *child_working_folder(const String *folder) {
    Place place;
    if (!folder && !(folder = place_pretended_folder())) return NULL;
    if (!place_find(&place, folder->bytes, PLACE_FOLLOWING) || place.layer == LAYER_NONE)
        return folder == place_pretended_folder() ? NULL : child_working_folder(NULL);
    if (place.system_path != place.given && shipped_files()->root && path_after(place.path, PRIVATE_FOLDER))
        copy_out_once(private_root());
    else if (place.layer == LAYER_SHIPPED && !(place.shipped->flags & SHIPPED_PINNED))
        copy_out_once(place.shipped);
    if (place.layer == LAYER_SHIPPED && (place.shipped->flags & SHIPPED_PINNED)) return stand_in_for(place.path);
    // A child must not do its work in some other folder, so a path that leads nowhere is better than none.
    return string_from_c(place_make_real(&place) ? place.system_path : place.path);
}
