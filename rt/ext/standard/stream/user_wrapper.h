// rt/ext/standard/stream/user_wrapper.h: wrappers written in PHP, and the streams that they open.
#pragma once

#include "rt/ext/standard/stream/stream.h"

// Calls a method that may be missing, in which case the result is undefined.
Value user_call(Object *object, String *method, size_t count, const Value *arguments);
// The same, with PHP's warning if it is missing.
Value user_call_required(Object *object, String *method, size_t count, const Value *arguments);
// Reads what stream_stat() or url_stat() returned. False if it is not an array.
bool user_status(OWNED Value fields, FileStatus *status);

Stream *user_file_new(OWNED Object *object, const char *mode);
Stream *user_directory_new(OWNED Object *object);
