// rt/ext/standard/directory.c: listing directories, and the working directory.
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/real_paths.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/surroundings.h"
#include "standard_stubs.h"

static StateKey last_opened_key = {.size = sizeof(Value)};
static Value *last_opened(void) { return request_state(&last_opened_key); }

Value php_opendir(String *directory, Value context) {
    Resource *resource = stream_context_argument(context, 2);
    Value handle = stream_to_value(resource ? stream_open_directory(directory, OPEN_REPORTING_ERRORS, resource) : NULL);
    if (handle.tag == TAG_RESOURCE) value_replace(last_opened(), value_retain(handle));
    return handle;
}

static Stream *directory_argument(Value handle) {
    if (handle.tag == TAG_NULL) {
        builtin_deprecated("Passing null is deprecated, instead the last opened directory stream should be provided");
        handle = *last_opened();
        if (!handle.tag) throw_error(CLASS(TypeError), "No resource supplied");
    } else if (handle.tag != TAG_RESOURCE) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type resource or null, %s given", value_name(handle));
    }
    Stream *stream = has_thrown() ? NULL : stream_argument(handle, 1);
    if (!stream || stream->kind->read_entry) return stream;
    throw_argument_error(CLASS(TypeError), 1, "must be a valid Directory resource");
    return NULL;
}

// These take NULL, after a throw.

static void close_directory(Stream *stream) {
    if (!stream || stream->protection) return;
    Resource *resource = stream->resource;
    resource_close(resource);
    if (last_opened()->tag && last_opened()->resource == resource) value_replace(last_opened(), VALUE_UNDEFINED);
}

static void rewind_directory(Stream *stream) {
    if (stream) stream_seek(stream, 0, SEEK_SET);
}

static Value read_directory(Stream *stream) { return value_string_or_false(stream ? stream_read_entry(stream) : NULL); }

void php_closedir(Value handle) { close_directory(directory_argument(handle)); }
void php_rewinddir(Value handle) { rewind_directory(directory_argument(handle)); }
Value php_readdir(Value handle) { return read_directory(directory_argument(handle)); }

const ObjectHandlers handlers_Directory = {.refuses_new = "Cannot directly construct Directory, use dir() instead"};

Value php_dir(String *directory, Value context) {
    Value handle = php_opendir(directory, context);
    if (handle.tag != TAG_RESOURCE) return handle;
    class_initialize(CLASS(Directory));
    Object *object = object_allocate(CLASS(Directory));
    object->slots[SLOT_Directory__path] = value_string(string_retain(directory));
    object->slots[SLOT_Directory__handle] = handle;
    return value_object(object);
}

// ArrayObject can put anything into the property, even while a user wrapper is being called for it.
static Value take_handle(const Object *self) { return value_copy(self->slots[SLOT_Directory__handle]); }

static Stream *directory_of(Value handle) {
    Stream *stream = stream_of(handle);
    if (stream && stream->kind->read_entry) return stream;
    if (stream || handle.tag != TAG_RESOURCE)
        throw_error(CLASS(Error), "Internal directory stream has been altered");
    else
        throw_error(CLASS(TypeError), "Directory::%s(): cannot use Directory resource after it has been closed",
                    request.frame->function->name->bytes);
    return NULL;
}

void php_Directory__close(Object *self) {
    Value handle = take_handle(self);
    close_directory(directory_of(handle));
    value_release(handle);
}

void php_Directory__rewind(Object *self) {
    Value handle = take_handle(self);
    rewind_directory(directory_of(handle));
    value_release(handle);
}

Value php_Directory__read(Object *self) {
    Value handle = take_handle(self), name = read_directory(directory_of(handle));
    value_release(handle);
    return name;
}

static bool conclude(int status) {
    if (status != 0) builtin_warning("%s (errno %d)", strerror(errno), errno);
    stat_cache_clear();
    return status == 0;
}

bool php_chdir(String *directory) { return basedir_allows(directory->bytes) && conclude(disk_chdir(directory->bytes)); }
bool php_chroot(String *directory) {
    real_paths_forget();
    return conclude(platform_change_root(directory->bytes) ? 0 : -1) && conclude(disk_chdir("/"));
}
Value php_getcwd(void) { return value_string_or_false(disk_getcwd()); }

static int compare_names(const void *left, const void *right, void *is_descending) {
    int order = strcmp((*(String *const *)left)->bytes, (*(String *const *)right)->bytes);
    return *(bool *)is_descending ? -order : order;
}

static Array *sorted_names(OWNED Array *names, bool is_descending) {
    size_t count = 0;
    String **list = heap_allocate(heap_checked_size(array_count(names), sizeof *list, 1));
    ARRAY_FOR_EACH(entry, names) list[count++] = string_retain(entry.value.string);
    array_release(names);
    qsort_r(list, count, sizeof *list, compare_names, &is_descending);
    Array *sorted = array_new(count);
    for (size_t i = 0; i < count; i++) array_append(sorted, value_string(list[i]));
    heap_free(list);
    return sorted;
}

Value php_scandir(String *directory, int64_t sorting_order, Value context) {
    if (!directory->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    Resource *resource = context.tag == TAG_NULL ? NULL : stream_context_argument(context, 3);
    Stream *stream = has_thrown() ? NULL : stream_open_directory(directory, OPEN_REPORTING_ERRORS, resource);
    if (!stream) {
        if (!has_thrown()) builtin_warning("(errno %d): %s", errno, strerror(errno));
        return VALUE_FALSE;
    }
    Array *names = array_new(0);
    for (String *name; (name = stream_read_entry(stream));) array_append(names, value_string(name));
    stream_close(stream);
    if (sorting_order == CONSTANT_SCANDIR_SORT_NONE) return value_array(names);
    return value_array(sorted_names(names, sorting_order != CONSTANT_SCANDIR_SORT_ASCENDING));
}

static int search_flags(int64_t flags) {
    return (flags & CONSTANT_GLOB_BRACE ? SEARCH_EXPANDS_BRACES : 0) |
           (flags & CONSTANT_GLOB_ERR ? SEARCH_STOPS_AT_ERROR : 0) |
           (flags & CONSTANT_GLOB_MARK ? SEARCH_MARKS_FOLDERS : 0) |
           (flags & CONSTANT_GLOB_NOCHECK ? SEARCH_FALLS_BACK_TO_PATTERN : 0) |
           (flags & CONSTANT_GLOB_NOESCAPE ? SEARCH_HAS_NO_ESCAPES : 0) |
           (flags & CONSTANT_GLOB_NOSORT ? SEARCH_IS_UNSORTED : 0);
}

static Array *only_directories(OWNED Array *paths) {
    Array *directories = array_new(0);
    FileStatus status;
    ARRAY_FOR_EACH(entry, paths) {
        if (disk_stat(entry.value.string->bytes, &status) == 0 && mode_is_folder(status.mode))
            array_append(directories, value_retain(entry.value));
    }
    array_release(paths);
    return directories;
}

Value php_glob(String *pattern, int64_t flags) {
    Array *paths = NULL;
    if (pattern->length >= PATH_MAX)
        builtin_warning("Pattern exceeds the maximum allowed length of %d characters", PATH_MAX);
    else if (flags & ~(int64_t)CONSTANT_GLOB_AVAILABLE_FLAGS)
        builtin_warning("At least one of the passed flags is invalid or not supported on this platform");
    else
        paths = glob_allowed(pattern->bytes, search_flags(flags));
    return value_array_or_false(paths && (flags & CONSTANT_GLOB_ONLYDIR) ? only_directories(paths) : paths);
}
