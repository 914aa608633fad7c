// rt/ext/iconv/iconv.h: what the extension's functions share.
#pragma once

#include "iconv_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/iconv/converter.h"

// The name given, or for NULL that of the internal encoding. NULL after a warning, if it is too long.
const char *charset_argument(const String *name);
// As converter_open, with PHP's warning.
bool converter_open_or_warn(Converter *converter, const char *from, const char *to);
// True for CONVERTED, and otherwise gives PHP's notice.
bool conversion_report(Conversion outcome);
// The whole text as code points. False after a diagnostic. Release the points either way.
bool points_read_strictly(const String *text, const char *charset, Points *points);
