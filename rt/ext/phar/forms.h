// rt/ext/phar/forms.h: the three forms of an archive's file, and the signature that each may have.
//
// A reader fills an empty archive from the uncompressed file, whose every number it checks. A writer adds the whole
// uncompressed file to an empty store.
#pragma once

#include "rt/ext/phar/archive.h"

bool phar_form_read(Archive *archive, Extent file);
bool phar_form_write(Archive *archive, Store *output);

enum { TAR_BLOCK = 512 };
bool tar_form_is_at(Extent file, const String *path);
bool tar_form_read(Archive *archive, Extent file);
bool tar_form_write(Archive *archive, Store *output);

bool zip_form_read(Archive *archive, Extent file);
bool zip_form_write(Archive *archive, Store *output);

// signature.c. What is signed is the extents, one after another.

typedef struct SignatureKind {
    uint32_t number;
    const char *name, *algorithm;
    bool has_key;
} SignatureKind;

extern const SignatureKind phar_signature_kinds[];  // up to one with no name
// NULL if there is none.
const SignatureKind *phar_signature_kind(int64_t number);
// Of a kind that has no key.
size_t phar_signature_size(const SignatureKind *kind);
// Both leave the signature in the archive.
bool archive_verify(Archive *archive, uint32_t kind, String *signature, const Extent *extents, size_t count);
bool archive_sign(Archive *archive, const Extent *extents, size_t count);
INLINE bool archive_is_signed(const Archive *archive) { return !archive->is_data || archive->signature_kind; }
// The same for the contents of SIGNATURE_ENTRY. The member is owned, and NULL on failure.
bool archive_verify_member(Archive *archive, const String *contents, const Extent *extents, size_t count);
Member *archive_signature_member(Archive *archive, const Extent *extents, size_t count);
