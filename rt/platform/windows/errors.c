// rt/platform/windows/errors.c: from the system's codes to errno values, and from those to text.
#include "rt/platform/windows/network.h"

#define BOTH(name) {WSA##name, name}

static const struct {
    DWORD code;
    int error;
} errors[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},
    {ERROR_NOT_READY, ENOENT},
    {ERROR_INVALID_NAME, ENOENT},
    {ERROR_BAD_PATHNAME, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},
    {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_DELETE_PENDING, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_SHARING_VIOLATION, EACCES},
    {ERROR_LOCK_VIOLATION, EACCES},
    {ERROR_PRIVILEGE_NOT_HELD, EPERM},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
    {ERROR_NOT_SAME_DEVICE, EXDEV},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
    {ERROR_CANT_RESOLVE_FILENAME, ELOOP},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_INVALID_HANDLE, EBADF},
    {ERROR_BROKEN_PIPE, EPIPE},
    {ERROR_NO_DATA, EPIPE},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OUTOFMEMORY, ENOMEM},
    {ERROR_COMMITMENT_LIMIT, ENOMEM},
    {ERROR_BAD_EXE_FORMAT, ENOEXEC},
    {ERROR_NOT_SUPPORTED, ENOTSUP},
    {ERROR_CRC, EIO},
    {ERROR_IO_DEVICE, EIO},
    {WSAEWOULDBLOCK, EAGAIN},
    {WSAESHUTDOWN, EPIPE},
    BOTH(EACCES),
    BOTH(EADDRINUSE),
    BOTH(EADDRNOTAVAIL),
    BOTH(EAFNOSUPPORT),
    BOTH(ECONNABORTED),
    BOTH(ECONNREFUSED),
    BOTH(ECONNRESET),
    BOTH(EHOSTUNREACH),
    BOTH(EINTR),
    BOTH(EMFILE),
    BOTH(EMSGSIZE),
    BOTH(ENETUNREACH),
    BOTH(ENOTCONN),
    BOTH(ENOTSOCK),
    BOTH(EOPNOTSUPP),
    BOTH(ETIMEDOUT),
};

int windows_errno_of(DWORD code) {
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (errors[i].code == code) return errors[i].error;
    return EINVAL;
}

static char *const texts[] = {
    [EADDRINUSE] = "Address already in use",
    [EADDRNOTAVAIL] = "Cannot assign requested address",
    [EAFNOSUPPORT] = "Address family not supported by protocol",
    [ECONNABORTED] = "Software caused connection abort",
    [ECONNREFUSED] = "Connection refused",
    [ECONNRESET] = "Connection reset by peer",
    [EHOSTUNREACH] = "No route to host",
    [EINPROGRESS] = "Operation now in progress",
    [ELOOP] = "Too many levels of symbolic links",
    [EMSGSIZE] = "Message too long",
    [ENETUNREACH] = "Network is unreachable",
    [ENODATA] = "No data available",
    [ENOTCONN] = "Transport endpoint is not connected",
    [ENOTSOCK] = "Socket operation on non-socket",
    [ENOTSUP] = "Operation not supported",
    [EOPNOTSUPP] = "Operation not supported",
    [EPROTO] = "Protocol error",
    [ETIMEDOUT] = "Connection timed out",
};

#undef strerror

char *windows_error_text(int error) {
    return (size_t)error < COUNT_OF(texts) && texts[error] ? texts[error] : strerror(error);
}
