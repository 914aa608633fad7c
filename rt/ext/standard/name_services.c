#include "rt/ext/standard/name_services.h"

#include <errno.h>
#include <nss.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "rt/core/memory/heap.h"
#include "rt/core/memory/lifetime.h"
#include "rt/ext/standard/getent.h"
#include "rt/ext/standard/text.h"

void name_services_prepare(void) {
    static const char *const in_files[] = {"passwd", "group", "initgroups", "services", "protocols"};
    static PER_PROCESS bool is_prepared;
    if (is_prepared) return;
    is_prepared = true;
    for (size_t i = 0; i < LENGTH_OF(in_files); i++) __nss_configure_lookup(in_files[i], "files");
    __nss_configure_lookup("hosts", "files dns");
}

static void prepare_look_up(void) {
    name_services_prepare();
    errno = 0;
}

// Users and groups

static void *read_user(FILE *text) { return fgetpwent(text); }
static void *read_group(FILE *text) { return fgetgrent(text); }

static void *other_account(const char *database, OWNED String *key, void *(*read)(FILE *text)) {
    int error = errno;
    String *entry = getent(database, database, key->bytes);
    FILE *text = entry->length ? fmemopen(entry->bytes, entry->length, "r") : NULL;
    void *account = text ? read(text) : NULL;
    if (text) fclose(text);
    string_release(entry);
    string_release(key);
    errno = error;
    return account;
}

// getent would take it for an id.
static bool is_number(const char *name) {
    char *end;
    UNUSED unsigned long id = strtoul(name, &end, 10);
    return !*end;
}

const struct passwd *user_named(const char *name) {
    prepare_look_up();
    const struct passwd *user = getpwnam(name);
    return user || is_number(name) ? user : other_account("passwd", string_from_c(name), read_user);
}

const struct passwd *user_with_id(uid_t id) {
    prepare_look_up();
    const struct passwd *user = getpwuid(id);
    return user ? user : other_account("passwd", string_from_int(id), read_user);
}

const struct group *group_named(const char *name) {
    prepare_look_up();
    const struct group *group = getgrnam(name);
    return group || is_number(name) ? group : other_account("group", string_from_c(name), read_group);
}

const struct group *group_with_id(gid_t id) {
    prepare_look_up();
    const struct group *group = getgrgid(id);
    return group ? group : other_account("group", string_from_int(id), read_group);
}

static Array *take_words(OWNED String *text) {
    Array *words = array_new(0);
    for (const char *at = text->bytes, *end; *(at += strspn(at, " \t\n")); at = end)
        array_append(words, value_string(string_between(at, end = at + strcspn(at, " \t\n"))));
    string_release(text);
    return words;
}

// getent gives the user's name, and then the groups from every source.
bool user_join_groups(const char *name, gid_t group) {
    name_services_prepare();
    String *entry = getent("group", "initgroups", name);
    size_t skipped = strlen(name) < entry->length ? strlen(name) : entry->length, count = 0;
    Array *words = take_words(string_slice(entry, skipped, entry->length - skipped));
    gid_t *ids = heap_allocate(heap_checked_size(array_count(words), sizeof *ids, sizeof *ids));
    ids[count++] = group;
    ARRAY_FOR_EACH(word, words) {
        gid_t id = (gid_t)strtoul(word.value.string->bytes, NULL, 10);
        if (id != group && byte_is_digit(word.value.string->bytes[0])) ids[count++] = id;
    }
    bool is_done = (entry->length ? setgroups(count, ids) : initgroups(name, group)) == 0;
    heap_free(ids);
    array_release(words);
    string_release(entry);
    return is_done;
}

// Hosts and services

String *other_entry_word(const char *database, String *key, uint32_t position) {
    Array *words = take_words(getent(database, database, key->bytes));
    const Value *found = array_find_int(words, position);
    String *word = found ? string_retain(found->string) : NULL;
    array_release(words);
    string_release(key);
    return word;
}

// getent gives a line for each address and type of socket, as "192.0.2.1 STREAM name".
Array *other_host_addresses(const char *host, int family) {
    Array *words = take_words(getent("hosts", family == AF_INET ? "ahostsv4" : "ahosts", host)),
          *addresses = array_new(0);
    ARRAY_FOR_EACH(word, words) {
        const Value *next = array_find_int(words, word.key.index + 1);
        if (next && string_is(next->string, "STREAM")) array_append(addresses, value_retain(word.value));
    }
    array_release(words);
    return addresses;
}

int host_addresses(const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found) {
    name_services_prepare();
    *found = NULL;
    int error = getaddrinfo(host, port, hints, found);
    if (!error) return 0;
    struct addrinfo numeric = *hints, **end = found;
    numeric.ai_flags |= AI_NUMERICHOST;
    Array *addresses = other_host_addresses(host, hints->ai_family);
    ARRAY_FOR_EACH(address, addresses) {
        if (getaddrinfo(address.value.string->bytes, port, &numeric, end) != 0) continue;
        while (*end) end = &(*end)->ai_next;
    }
    array_release(addresses);
    return *found ? 0 : error;
}
