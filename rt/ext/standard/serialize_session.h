// rt/ext/standard/serialize_session.h: what serialize() and unserialize() share.
#pragma once

#include "rt/ext/api.h"

// The sessions that a nested call would join.
typedef struct OpenSessions {
    struct Serializer *serializer;
    struct Unserializer *unserializer;
} OpenSessions;

OpenSessions *serializer_open_sessions(void);

// Hides the open sessions from the PHP code that is about to run. Give the result to sessions_resume afterwards.
INLINE OpenSessions sessions_suspend(void) {
    OpenSessions saved = *serializer_open_sessions();
    *serializer_open_sessions() = (OpenSessions){0};
    return saved;
}

INLINE void sessions_resume(OpenSessions saved) { *serializer_open_sessions() = saved; }

// Calls a magic method with the open sessions hidden.
Value call_outside_sessions(Function *method, Object *object, size_t count, const Value *arguments);

#define INCOMPLETE_NAME_PROPERTY "__PHP_Incomplete_Class_Name"
// The class that an incomplete object stands for, or NULL. Borrowed.
String *incomplete_class_name(const Object *object);
