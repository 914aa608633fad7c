// rt/sapi/http/secrecy.h: what lies under the root, and yet is never sent.
#pragma once

#include <stdbool.h>

// These take a decoded, normal URL path.

// It has a name that starts with a dot, other than .well-known.
bool url_is_hidden(const char *url);
// It lies in a folder whose .htaccess denies all. What is found of a folder is believed for a second.
bool url_is_denied(const char *url);

// False for source code and copies of it, and for what a link leads to outside the root.
bool file_is_public(const char *path);
