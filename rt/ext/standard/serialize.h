// rt/ext/standard/serialize.h: PHP's serialization format, for classes that implement Serializable in C.
//
// Values are numbered as they are met, so that later ones can refer back. A session that begins inside a
// Serializable method joins the one that called the method, and shares its numbers. Every begin needs its end.
#pragma once

#include "rt/core/values/buffer.h"

typedef struct Serializer Serializer;
Serializer *serializer_begin(void);
// The value may be a reference. May throw.
void serializer_add(Serializer *serializer, Buffer *text, Value value);
void serializer_end(Serializer *serializer);

typedef struct Unserializer Unserializer;
Unserializer *unserializer_begin(void);
// Reads one value into *result, which the caller then owns and which is not a reference. On failure, which may have
// thrown, *result is null and *cursor is where PHP reports the error. The text must be followed by a NUL somewhere.
bool unserializer_read(Unserializer *unserializer, const char **cursor, const char *end, Value *result);
// The same in two steps, for values that later ones may turn into references. The first gives -1 on failure.
int64_t unserializer_read_root(Unserializer *session, const char **cursor, const char *end);
Value unserializer_root(const Unserializer *session, int64_t root);
// The outermost session's end calls __wakeup and __unserialize.
void unserializer_end(Unserializer *unserializer);
// One value, in a session of its own. Undefined, with no warning, if the text is malformed.
Value unserialize_quietly(const String *text);

// Offered under the name of a class that is not Serializable, but that earlier versions of PHP wrote as if it were.
#define OLD_FORMAT_OFFER "old format"
typedef struct OldFormat {
    void (*read)(Object *object, const char *start, const char *end);  // throws if the text is malformed
} OldFormat;
