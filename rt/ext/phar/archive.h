// rt/ext/phar/archive.h: an archive in memory, whichever form its file has.
//
// Archives and entries are counted boxes, and own their strings and extents. The name of an entry has no slash at
// either end, and nothing else about it can be trusted. A function that fails says why with phar_fail().
#pragma once

#include "rt/ext/phar/problem.h"
#include "rt/ext/phar/store.h"
#include "rt/platform/path.h"

// The numbers are Phar's constants.
typedef enum ArchiveForm { FORM_PHAR = 1, FORM_TAR, FORM_ZIP } ArchiveForm;

// What the forms tar and zip keep as entries.
#define MAGIC_FOLDER ".phar"
#define STUB_ENTRY ".phar/stub.php"
#define ALIAS_ENTRY ".phar/alias.txt"
#define SIGNATURE_ENTRY ".phar/signature.bin"
#define HALT_CALL "__HALT_COMPILER();"

// It is unserialized only when the program asks for it.
typedef struct Metadata {
    String *serialized;  // NULL if there is none
    Value given;         // what the program set; undefined if it was read from the file
} Metadata;

typedef struct Member {
    Box box;
    String *name;
    Extent stored;
    int64_t size, modified;
    uint32_t crc, permissions;
    Compression compression;  // of `stored`
    Metadata metadata;
    String *link;     // the target of a link in a tar
    String *mounted;  // the file outside that it stands for; such an entry is never saved
    uint32_t readers, writers;
    bool is_folder, is_hard_link, is_checked, is_deleted;
    bool is_implied;  // a folder that only the names of other entries speak of
} Member;

typedef struct Archive {
    Box box;
    String *path;   // absolute
    String *alias;  // NULL if it has none
    ArchiveForm form;
    Compression compression;  // of the whole file
    Array *members;           // by name
    Array *folders;           // the set of those that hold a member, at any depth
    Array *mounts;            // the members that are mounted folders
    Extent stub;              // of the form phar
    Store *scratch;           // for new contents; NULL until there are any
    Metadata metadata;
    uint32_t signature_kind;
    String *signature, *private_key;
    uint32_t version;  // of the manifest, a nibble for each part
    int64_t newest;    // of the times of its members
    bool is_data, is_new, is_modified, is_buffering;
    bool shows_no_alias;     // where it has none, and would otherwise show its path
    bool has_passing_alias;  // which is not written to the file
} Archive;

Archive *archive_new(String *path, ArchiveForm form);
// These allow NULL.
INLINE void archive_release(OWNED Archive *archive) {
    if (archive) counted_release(&archive->box.header);
}
INLINE void member_release(OWNED Member *member) {
    if (member) counted_release(&member->box.header);
}

#define ARCHIVE_FOR_EACH(member, archive)      \
    ARRAY_FOR_EACH(entry_, (archive)->members) \
        for (Member *member = (Member *)entry_.value.box; member; (member) = NULL)

INLINE bool name_is_magic(const char *name) { return strncmp(name, MAGIC_FOLDER, strlen(MAGIC_FOLDER)) == 0; }
// As in PHP, the paths of archives have forward slashes on Windows too. It takes a string that nothing else holds, or
// NULL.
INLINE String *phar_slashed(OWNED String *path) {
    if (path) path_use_forward_slashes(path->bytes);
    return path;
}

// A program may put "/" or "./" before a name.
INLINE size_t name_start(const char *path) { return path[0] == '/' ? 1 : strncmp(path, "./", 2) == 0 ? 2 : 0; }
// What is wrong with a name, or NULL.
const char *phar_name_fault(const char *name, size_t length);
// A name from a path within an archive, without "." and "..". `base`, which may be NULL, is where "./" starts.
String *phar_name_tidy(const char *path, const String *base);

// Owned, and in no archive.
Member *member_new(String *name, bool is_folder);
Member *member_copy(const Member *original, String *name);
// Borrowed, as are the results below; NULL if there is none.
Member *archive_find(const Archive *archive, const char *name);
// It replaces any member of that name.
Member *archive_add(Archive *archive, OWNED Member *member);
void archive_remove(Archive *archive, Member *member);
bool archive_has_folder(const Archive *archive, const char *name);
void archive_list_folders_again(Archive *archive);
// What a link leads to, or else the member itself; NULL if it leads nowhere.
Member *archive_follow(const Archive *archive, Member *member);

// Assigns the contents to an owning extent, having checked them.
bool archive_read(const Archive *archive, Member *member, Extent *contents);
// The same as a string, or NULL.
String *archive_read_text(const Archive *archive, Member *member);
// The code that runs when the file does. NULL on failure.
String *archive_stub(const Archive *archive);
// Where new contents are put.
Store *archive_scratch(Archive *archive);
// Gives the member contents that lie in a store, compressed as it was.
bool archive_fill(Archive *archive, Member *member, Extent contents);
bool archive_fill_with_text(Archive *archive, Member *member, const String *text);
bool archive_compress(Archive *archive, Member *member, Compression compression);

void metadata_assign(Metadata *place, Metadata metadata);

// file.c

// Reads the file at an absolute path. Owned; NULL on failure, with no problem noted if the file cannot be opened.
Archive *archive_load(String *path);
// Replaces the file in one step, unless the archive is buffering.
bool archive_save(Archive *archive);
// Checks a stub and takes it, up to HALT_CALL.
bool archive_set_stub(Archive *archive, const String *code);
// Either may be NULL, for index.php.
String *phar_default_stub(const String *index, const String *web_index);
bool archive_set_default_stub(Archive *archive);
bool phar_alias_is_valid(const String *alias);
