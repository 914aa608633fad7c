// rt/ext/standard/mail.h: what mb_send_mail() shares with mail().
#pragma once

#include "rt/core/values/string.h"

// The additional headers, which are a string or an array, as lines with no ending after the last. May throw.
String *mail_header_text(Value headers);
