// rt/ext/standard/file_handle.h: the functions on an open file that SplFileObject has as methods too.
// A `position` is that of the argument to blame, from 1.
#pragma once

#include "rt/ext/standard/stream/stream.h"

Value handle_read_byte(Stream *stream);
Value handle_read(Stream *stream, int64_t length, uint32_t position);
// `length` is an int, or anything else for no limit.
Value handle_write(Stream *stream, const String *data, Value length);
Value handle_stat(Stream *stream);
bool handle_lock(Stream *stream, int64_t operation, Reference *would_block, uint32_t position);
// A CsvLineSource over a Stream.
String *handle_next_line(void *stream);
