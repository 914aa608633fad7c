#include "sema/program/private_keys.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"

static bool has_key_name(Text name) {
    static const char *const names[] = {"id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk"};
    static const char *const endings[] = {".p12", ".pfx", ".jks", ".keystore", ".ppk"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_is(name, names[i])) return true;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(text_lower(name), endings[i])) return true;
    return false;
}

static const char *find(Text text, const char *from, const char *wanted) {
    return memmem(from, (size_t)(text.bytes + text.length - from), wanted, strlen(wanted));
}

// PEM, OpenSSH or PGP, also inside JSON. Code that handles keys has the first line too, but a quote after it.
static bool has_armoured_key(Text contents) {
    for (const char *at = contents.bytes; (at = find(contents, at, "-----BEGIN ")); at++) {
        const char *label = at + strlen("-----BEGIN "), *end = label + strspn(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ2 ");
        if (!memmem(label, (size_t)(end - label), "PRIVATE KEY", strlen("PRIVATE KEY")) || *end != '-') continue;
        end += strspn(end, "- ");
        while (*end == '\\' && (end[1] == 'n' || end[1] == 'r')) end += 2;
        if (!*end || !strchr("'\"`", *end)) return true;
    }
    return false;
}

// A sequence as long as the file, which starts with a version of 0 or 1: PKCS #1, PKCS #8 or SEC 1.
static bool is_binary_key(Text contents) {
    enum { SEQUENCE = 0x30, LONG_FORM = 0x80, INTEGER = 2, SHORTEST = 32 };
    const unsigned char *bytes = (const unsigned char *)contents.bytes;
    if (contents.length < SHORTEST || bytes[0] != SEQUENCE || bytes[1] > LONG_FORM + 2) return false;
    size_t extra = bytes[1] > LONG_FORM ? bytes[1] - LONG_FORM : 0, length = extra ? 0 : bytes[1];
    for (size_t i = 0; i < extra; i++) length = length << 8 | bytes[2 + i];
    const unsigned char *first = bytes + 2 + extra;
    return 2 + extra + length == contents.length && first[0] == INTEGER && first[1] == 1 && first[2] <= 1;
}

bool is_private_key(Text path, Text contents) {
    return has_key_name(path_last_part(path)) || has_armoured_key(contents) || is_binary_key(contents) ||
           text_starts_with(contents, "PuTTY-User-Key-File") || find(contents, contents.bytes, "\nAGE-SECRET-KEY-1");
}
