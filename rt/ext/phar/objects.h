// rt/ext/phar/objects.h: what the classes Phar, PharData and PharFileInfo share.
//
// All three are SplFileInfo underneath. The `record` of that, which only SplFileObject uses otherwise, holds the
// archive, and for PharFileInfo the member too. PharData's methods are Phar's.
#pragma once

#include "phar_stubs.h"
#include "rt/ext/phar/registry.h"
#include "spl_stubs.h"

// `member` may be NULL.
void phar_object_attach(Object *object, Archive *archive, OWNED Member *member);
bool phar_object_is_attached(Object *object);
// These are borrowed, and NULL after throwing.
Archive *phar_object_archive(Object *object);
Member *phar_object_member(Object *object);
// The same, throwing the class with the message if the archive may not be changed.
Archive *phar_object_to_change(Object *object, Class *class, const char *refusal);
#define READ_ONLY_REFUSAL "Write operations disabled by the php.ini setting phar.readonly"
#define UNKNOWN_COMPRESSION "Unknown compression specified, please pass one of Phar::GZ or Phar::BZ2"

// Saves it, or throws a PharException.
bool phar_commit(Archive *archive);
// Throws unless the number is that of a method of compression.
bool phar_compression_argument(int64_t number, Class *class, const char *refusal);

// False after throwing.
bool metadata_set(Metadata *metadata, Value value);
Value metadata_get(const Metadata *metadata, Array *options);

// Gives a name the rest of a stream, or else a text. It does not save. False after throwing.
bool phar_put(Archive *archive, const String *name, Stream *source, const String *text);
// Argument `position` (from 0), which the stub gives no type, as a string. NULL after throwing.
String *phar_string_argument(uint32_t position);
// The archive that the running file is, as mapPhar() opens it. Borrowed; NULL after throwing.
Archive *phar_map(String *alias);
