// tests/fuzz/state.c: takes any bytes as the records of a state folder, which is then upgraded. The first line is that
// of the release, and each other is a mark.
//
// The linker sends here each call that would change a file, so that one outside the folder is stopped beforehand.
#include <inttypes.h>

#include "rt/core/files/state_folder.h"
#include "rt/core/files/taken.h"
#include "rt/platform/descriptor.h"
#include "tests/fuzz/harness.h"

#define PROJECT PRIVATE_FOLDER "/app"
#define OWN_WORK "what the program wrote"

static char state[PATH_MAX];

// Where it may write.

static const char *inside(const char *path) {
    char normal[PATH_MAX];
    bool is_inside =
        *path == '/' && path_format(normal, "%s", path) && path_normalize(normal) && path_after(normal, state);
    assert(is_inside);
    return path;
}

#define CHECKED(name, parameters, arguments)             \
    bool real_##name parameters FUZZ_THE_REAL(name);     \
    bool check_##name parameters FUZZ_IN_PLACE_OF(name); \
    bool check_##name parameters { return real_##name arguments; }

CHECKED(platform_make_folder, (const char *path, uint32_t mode), (inside(path), mode))
CHECKED(platform_remove_file, (const char *path), (inside(path)))
CHECKED(platform_remove_folder, (const char *path), (inside(path)))
CHECKED(platform_rename, (const char *from, const char *to), (inside(from), inside(to)))
CHECKED(platform_rename_to_new, (const char *from, const char *to), (inside(from), inside(to)))

bool skip_flush(int descriptor, bool only_data) FUZZ_IN_PLACE_OF(platform_flush);
bool skip_flush(UNUSED int descriptor, UNUSED bool only_data) { return true; }

// The release.

enum { FOLDER = MODE_FOLDER | MODE_PRIVATE_FOLDER, PLAIN = MODE_REGULAR | MODE_PRIVATE_FILE, INDEX_SIZE = 16 };

#define PRIVATE(path, above, after, ...) \
    {FILE_SCOPE_LITERAL(path), __VA_ARGS__, .flags = SHIPPED_PRIVATE, .parent = (above), .end = (after)}

static const ShippedFile items[] = {
    {FILE_SCOPE_LITERAL("/"), .mode = FOLDER, .end = 5},
    PRIVATE(PRIVATE_FOLDER, 0, 5, .mode = FOLDER),
    PRIVATE(PROJECT, 1, 5, .mode = FOLDER),
    PRIVATE(PROJECT "/copy", 2, 4, "new", .size = 3, .hash = 1, .mode = PLAIN),
    PRIVATE(PROJECT "/own", 2, 5, "new", .size = 3, .hash = 1, .mode = PLAIN),
};

static void ship_files(void) {
    static uint32_t index[INDEX_SIZE];
    for (uint32_t i = 0; i < LENGTH_OF(items); i++) {
        uint32_t probe = hash_bytes(items[i].path->bytes, items[i].path->length);
        while (index[probe % INDEX_SIZE]) probe++;
        index[probe % INDEX_SIZE] = i + 1;
    }
    fuzz_image()->files =
        (ShippedFiles){LENGTH_OF(items), INDEX_SIZE - 1,     items,         index,       .has_contents = true,
                       .root = PROJECT,  .project = PROJECT, .name = "app", .release = 2};
}

// The folder.

static void put(const char *name, const char *bytes, size_t length) {
    char path[PATH_MAX], folder[PATH_MAX];
    path_format(path, "%s/%s", state, name);
    path_format(folder, "%s", path);
    path_drop_last(folder);
    folders_create(folder, MODE_PRIVATE_FOLDER);
    int descriptor = platform_open(path, FILE_WRITES | FILE_CREATES, MODE_PRIVATE_FILE);
    bool is_written = platform_write_all(descriptor, bytes, length) && platform_close(descriptor);
    assert(is_written);
}

static void put_text(const char *name, const char *text) { put(name, text, strlen(text)); }

static void fill_folder(FuzzInput input) {
    static const char *const records[] = {"release", "taken/1", ("taken/2" PENDING_SUFFIX), "taken/3"};
    fuzz_remove(state);
    put_text("format", "tusk-state 1\n");
    put_text("staging/3", "left by a process that was killed");
    put_text("files/app/copy", "");
    put_text("files/app/own", OWN_WORK);
    put_text("files/app/inner/copy", "");
    put_text("files/app/inner/own", OWN_WORK);
    for (size_t i = 0; i < LENGTH_OF(records); i++) {
        FuzzInput line = fuzz_take_line(&input);
        put(records[i], line.bytes, line.length);
    }
}

static int own_count;

static int count_own(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    own_count += kind == FTW_F && strcmp(path + walk->base, "own") == 0 && status->st_size == strlen(OWN_WORK);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    char own_hash[PATH_MAX];
    path_format(own_hash, "%" PRIx64, shipped_hash(OWN_WORK, strlen(OWN_WORK)));
    if (memmem(bytes, length, own_hash, strlen(own_hash))) return -1;  // a mark that says it is a mere copy
    fill_folder((FuzzInput){bytes, length});
    bool is_adopted = state_folder_adopt(state);
    own_count = 0;
    nftw(state, count_own, FUZZ_OPEN_FOLDERS, FTW_PHYS);
    assert(is_adopted && own_count == 2 && state_folder_adopt(state));
    return 0;
}

int main(int count, char **arguments) {
    path_format(state, "%s/state", fuzz_folder());
    ship_files();
    return fuzz_in_request(count, arguments, NULL);
}
