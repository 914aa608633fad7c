// rt/ext/phar/registry.h: the archives that a request has opened, by path and by alias, and the URLs that name them.
//
// An archive is read once. The registry holds a count of each, and all that it gives is borrowed: it lasts until
// another archive is opened. An archive that has any other holder is in use.
#pragma once

#include "rt/ext/phar/archive.h"
#include "rt/ext/standard/stream/wrapper.h"

#define PHAR_SCHEME "phar://"

// What a file's name must say. An executable archive has ".phar" in it, and one of data does not.
typedef enum NameRule { NAME_OF_DATA, NAME_OF_EXECUTABLE, NAME_OF_EITHER } NameRule;
typedef enum Existence { MUST_EXIST, MAY_EXIST } Existence;

// Whether the ending of a file's name suits.
bool phar_ending_is_valid(const char *ending, size_t length, NameRule rule);
// The length of the start of a path that names an archive; zero if none does.
size_t phar_path_length(const char *path, NameRule rule, Existence existence);

// The two parts of a URL, both owned. The name is tidy, and empty for the top.
typedef struct PharUrl {
    String *archive, *name;
} PharUrl;

INLINE bool phar_is_url(const char *text) {
    return bytes_compare_caseless(text, strnlen(text, 7), PHAR_SCHEME, 7) == 0;
}
// The scheme is optional. Both parts are NULL if it names no archive.
PharUrl phar_url_split(const char *url, NameRule rule, Existence existence);
INLINE void phar_url_release(PharUrl *url) {
    string_release(url->archive);
    string_release(url->name);
}
#define SCOPED_URL __attribute__((cleanup(phar_url_release))) PharUrl
String *phar_url_of(const Archive *archive, const char *name);

// By its path or alias; NULL if it has not been opened.
Archive *phar_find(String *name);
Archive *phar_find_by_alias(String *alias);
// These give NULL on failure. `alias` may be NULL. The second makes a new one, in memory, where there is no file.
Archive *phar_open(String *path, String *alias);
Archive *phar_open_or_create(String *path, String *alias, bool is_data);
void phar_register(OWNED Archive *archive);
void phar_unregister(Archive *archive);
// Takes an alias from an archive that is not in use. False if it is in use.
bool phar_free_alias(String *alias);
// NULL takes it away.
void phar_set_alias(Archive *archive, String *alias, bool is_passing);

Archive *archive_hold(Archive *archive);
// Gives up what that took. NULL is allowed.
void archive_let_go(OWNED Archive *archive);
INLINE bool archive_is_in_use(const Archive *archive) { return counted_holders(&archive->box.header) > 1; }
// Under phar.readonly.
INLINE bool archive_is_locked(const Archive *archive) { return ini_bool(INI_PHAR_READONLY) && !archive->is_data; }

// lookup.c

typedef enum Wanted { WANT_FILE, WANT_EITHER, WANT_FOLDER } Wanted;

// The member that a program may reach by a name, which may be mounted now; NULL if there is none, with a problem noted
// only if the name is wrong. An implied folder is no member. Magic ones are refused unless `sees_magic`.
Member *archive_look_up(Archive *archive, const char *name, Wanted wanted, bool sees_magic);
// Owned; NULL as above. It may be an implied folder.
Member *archive_look_up_any(Archive *archive, const char *name);
// The member to write to, which is added if there is none. NULL on failure.
Member *archive_claim(Archive *archive, const String *name, bool is_folder, bool sees_magic);
bool archive_mount(Archive *archive, String *name, String *outside);

// running.c

// The archive whose code is running, or NULL.
Archive *phar_running(void);
// Whether the running builtin is one of those that interceptFileFuncs() has changed.
bool phar_is_intercepting(void);
// Relative paths start from the folder of the first member that was included.
void phar_note_included(const String *name);
// The code that runs for a file that is an archive with a stub that the lexer cannot reach; otherwise NULL.
String *phar_script_of(String *path);

extern const Wrapper phar_wrapper;
