// rt/ext/standard/url_rewriter.h: what session.use_trans_sid needs of the handler that rewrites links and forms.
#pragma once

#include "rt/core/values/string.h"

// Has this variable added from now on, in place of any earlier one. NULL for none.
void url_rewriter_set_session(String *name, String *id);
