#include "sema/check/file_names.h"

#include "base/memory.h"
#include "rt/core/library/system.h"
#include "rt/platform/path.h"
#include "rt/platform/surroundings.h"

#define ARCHIVE_SCHEME "phar://"

static Text with_forward_slashes(Text text) {
    char *bytes = (char *)text_copy(text.bytes, text.length).bytes;
    for (char *at = bytes; (at = memchr(at, '\\', text.length - (size_t)(at - bytes)));) *at = '/';
    return (Text){bytes, text.length};
}

Text file_name_shown(Text path) {
    if (!system_is_windows) return path;
    if (text_starts_with(path, ARCHIVE_SCHEME "/"))
        return text_concat(text_of(ARCHIVE_SCHEME),
                           with_forward_slashes(file_name_shown(text_of(path.bytes + strlen(ARCHIVE_SCHEME)))));
    size_t room = path.length + sizeof SHIPPED_DRIVE;
    char *native = memory_allocate_bytes(room);
    return path.bytes[0] == '/' && windows_path_to_native(path.bytes, native, room) ? text_of(native) : path;
}

Text file_name_of_folder(Text path) {
    char here[PATH_MAX];
    if (!path_last_slash(path.bytes, path.length))
        return platform_working_folder(here) ? file_name_shown(text_copy(here, strlen(here))) : text_of(".");
    return file_name_shown(text_slice(path, 0, path_parent_length(path.bytes, path.length)));
}

Text file_name_rooted(Text text) {
    if (!system_is_windows) return text;
    if (text_starts_with(text, ARCHIVE_SCHEME))
        return text_concat(text_of(ARCHIVE_SCHEME), file_name_rooted(text_of(text.bytes + strlen(ARCHIVE_SCHEME))));
    size_t room = text.length + sizeof "/";
    char *rooted = memory_allocate_bytes(room);
    return windows_drive_length(text.bytes) && windows_path_to_rooted(text.bytes, rooted, room)
               ? text_of(rooted)
               : with_forward_slashes(text);
}
