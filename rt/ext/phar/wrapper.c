// rt/ext/phar/wrapper.c: phar://.
#include "rt/ext/phar/objects.h"
#include "rt/ext/phar/streams.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "standard_stubs.h"

#define READ_ONLY "write operations disabled by the php.ini setting phar.readonly"

// Opens the archive, and splits the URL. NULL on failure.
static Archive *open_url(const String *text, bool writes, PharUrl *url) {
    *url = phar_url_split(text->bytes, NAME_OF_EITHER, writes ? MAY_EXIST : MUST_EXIST);
    const char *path = text->bytes + strlen(PHAR_SCHEME);
    if (!url->archive && !strchr(path, '.'))
        return phar_fail(
                   "phar error: no directory in \"%s\", must have at least phar://%s/ for root directory (always use "
                   "full path to a new phar)",
                   text->bytes, path),
               NULL;
    if (!url->archive) return phar_fail("phar error: invalid url or non-existent phar \"%s\"", text->bytes), NULL;
    if (!writes) return phar_open(url->archive, NULL);
    Archive *known = phar_find(url->archive);
    if (known ? archive_is_locked(known) : ini_bool(INI_PHAR_READONLY))
        return phar_fail("phar error: " READ_ONLY), NULL;
    return known ? known : phar_open_or_create(url->archive, NULL, false);
}

static Stream *open_for_writing(const Opening *opening, Archive *archive, PharUrl url) {
    const String *name = url.name;
    if (opening->mode[0] == 'r' && !archive_look_up(archive, name->bytes, WANT_FILE, false) && !*phar_problem())
        return phar_fail("phar error: file \"%s\" could not be created in phar \"%s\"", name->bytes,
                         url.archive->bytes),
               NULL;
    Member *member = archive_claim(archive, name, false, false);
    if (member && member->mounted) return stream_open(member->mounted, opening->mode, 0, opening->context);
    if (!member) return NULL;
    Value compression = context_option(opening->context, "phar", "compress"),
          metadata = context_option(opening->context, "phar", "metadata");
    bool starts_afresh = opening->mode[0] == 'w';
    Stream *stream = member_open(archive, member, opening->mode);
    if (stream && starts_afresh) {
        bool compresses = compression.tag == TAG_INT && archive->form != FORM_TAR &&
                          (compression.integer == COMPRESSION_GZIP || compression.integer == COMPRESSION_BZIP2);
        member->compression = compresses ? (Compression)compression.integer : COMPRESSION_NONE;
        archive_fill(archive, member, (Extent){0});
        metadata_assign(&member->metadata, (Metadata){0});
    }
    if (stream && metadata.tag) metadata_set(&member->metadata, metadata);
    return stream;
}

// To include the archive itself is to run its stub.
static Stream *open_stub(Opening *opening, Archive *archive) {
    SCOPED String *code = archive_stub(archive);
    if (!code) return NULL;
    opening->opened_path = string_retain(archive->path);
    return stream_of_data(code, "rb", NULL);
}

static Stream *open_for_reading(Opening *opening, Archive *archive, PharUrl url) {
    const String *name = url.name;
    bool includes = opening->options & OPEN_FOR_INCLUDE;
    if (!name->length && includes) return open_stub(opening, archive);
    Member *member = name->length ? archive_look_up(archive, name->bytes, WANT_FILE, true) : NULL;
    if (!name->length)
        phar_fail("phar error: file \"\" in phar \"%s\" must not be empty", url.archive->bytes);
    else if (!member && !*phar_problem())
        phar_fail("phar error: \"%s\" is not a file in phar \"%s\"", name->bytes, url.archive->bytes);
    if (member && member->writers)
        return phar_fail(
                   "phar error: file \"%s\" in phar \"%s\" cannot be opened for reading, writable file pointers are "
                   "open",
                   name->bytes, url.archive->bytes),
               NULL;
    Stream *stream = member ? member_open(archive, member, opening->mode) : NULL;
    if (stream && includes) {
        phar_note_included(name);
        opening->opened_path = phar_url_of(archive, name->bytes);
    }
    return stream;
}

static Stream *open_file(Opening *opening) {
    const char *mode = opening->mode;
    if (mode[0] == 'a') return opening_fail(opening, "phar error: open mode append not supported");
    bool writes = mode_writes(mode);
    SCOPED_URL url = {0};
    Archive *archive = open_url(opening->path, writes, &url);
    if (!archive) return opening_fail(opening, "%s", phar_problem());
    Stream *stream = (writes ? open_for_writing(opening, archive_hold(archive), url)
                             : open_for_reading(opening, archive_hold(archive), url));
    archive_let_go(archive);
    return stream ? stream : opening_fail(opening, "%s", phar_problem());
}

static Stream *open_folder(Opening *opening) {
    SCOPED_URL url = {0};
    Archive *archive = open_url(opening->path, false, &url);
    if (!archive) return opening_fail(opening, "%s\nphar url \"%s\" is unknown", phar_problem(), opening->path->bytes);
    const Member *member = archive_look_up(archive, url.name->bytes, WANT_EITHER, true);
    if (member && member->is_folder && member->mounted) return stream_open_directory(member->mounted, 0, NULL);
    bool is_folder = member ? member->is_folder : !url.name->length || archive_has_folder(archive, url.name->bytes);
    return is_folder ? archive_open_folder(archive, url.name) : NULL;
}

static bool stat_url(Target target, int flags, FileStatus *status) {
    SCOPED_URL url = {0};
    Archive *archive = open_url(target.url, false, &url);
    if (!archive) return false;
    const Member *member = archive_find(archive, url.name->bytes);
    if (!member && url.name->length && !archive_has_folder(archive, url.name->bytes) &&
        !(member = archive_look_up(archive, url.name->bytes, WANT_EITHER, true)))
        return false;
    member_describe(archive, member, status);
    if (member && member->link && (flags & CONSTANT_STREAM_URL_STAT_LINK) && phar_is_intercepting())
        status->mode = MODE_LINK | (status->mode & MODE_PERMISSIONS);
    return true;
}

// Changes.

static bool warn(const char *format, ...) PRINTF_LIKE(1);
static bool warn(const char *format, ...) {
    builtin_raise(LEVEL_WARNING, "", FORMAT_REST(format));
    return false;
}

static bool save(Archive *archive) {
    stat_cache_clear();
    return archive_save(archive) || warn("%s", phar_problem());
}

static bool unlink_url(Target target) {
    SCOPED_URL url = {0};
    Archive *archive = open_url(target.url, false, &url);
    if (!archive) return warn("%s", phar_problem()) || warn("phar error: unlink failed");
    if (archive_is_locked(archive)) return warn("phar error: " READ_ONLY);
    Member *member = archive_look_up(archive, url.name->bytes, WANT_FILE, false);
    if (!member && *phar_problem()) return warn("unlink of \"%s\" failed: %s", target.url->bytes, phar_problem());
    if (!member) return warn("unlink of \"%s\" failed, file does not exist", target.url->bytes);
    if (member->readers || member->writers)
        return warn("phar error: \"%s\" in phar \"%s\", has open file pointers, cannot unlink", url.name->bytes,
                    url.archive->bytes);
    archive_list_folders_again(archive);  // first, so that its folder can still be removed
    archive_remove(archive, member);
    return save(archive);
}

static void move_member(Archive *archive, Member *member, const String *from, const String *to) {
    SCOPED String *name = string_format("%s%s", to->bytes, member->name->bytes + from->length);
    value_retain(value_box(&member->box));
    archive_remove(archive, member);
    string_release(member->name);
    member->name = string_retain(name);
    member->is_deleted = false;
    archive_add(archive, member);
    if (member->mounted && member->is_folder)
        array_set(archive->mounts, key_name(name), value_retain(value_box(&member->box)));
}

static bool move_members(Archive *archive, const String *from, const String *to) {
    Array *moved = array_new(0);
    ARCHIVE_FOR_EACH(member, archive) {
        const char *name = member->name->bytes;
        if (strncmp(name, from->bytes, from->length) == 0 && (!name[from->length] || name[from->length] == '/'))
            array_append(moved, value_retain(value_box(&member->box)));
    }
    ARRAY_FOR_EACH(entry, moved) move_member(archive, (Member *)entry.value.box, from, to);
    bool has_moved = array_count(moved) > 0;
    array_release(moved);
    archive_list_folders_again(archive);
    return has_moved;
}

static bool rename_url(Target target, String *new_url) {
    SCOPED_URL from = {0};
    SCOPED_URL to = {0};
    const char *old = target.url->bytes, *new = new_url->bytes;
    Archive *archive = open_url(target.url, true, &from);

    const Archive *other = archive ? open_url(new_url, true, &to) : NULL;
    if (!other)
        return warn("phar error: cannot rename \"%s\" to \"%s\": invalid or non-writable url \"%s\"", old, new,
                    archive ? new : old);
    if (other != phar_find(from.archive))
        return warn("phar error: cannot rename \"%s\" to \"%s\", not within the same phar archive", old, new);
    if (!to.name->length || phar_name_fault(to.name->bytes, to.name->length) || name_is_magic(to.name->bytes))
        return warn("phar error: cannot rename \"%s\" to \"%s\": invalid url \"%s\"", old, new, new);
    if (!from.name->length || !move_members(archive, from.name, to.name))
        return warn("phar error: cannot rename \"%s\" to \"%s\" from extracted phar archive, source does not exist",
                    old, new);
    return save(archive);
}

static bool is_locked(const PharUrl *url) {
    const Archive *known = phar_find(url->archive);
    return known ? archive_is_locked(known) : ini_bool(INI_PHAR_READONLY);
}

static bool make_folder(Target target, UNUSED int mode, UNUSED int options) {
    SCOPED_URL named = phar_url_split(target.url->bytes, NAME_OF_EITHER, MAY_EXIST);
    SCOPED_URL url = {0};
    if (!named.archive)
        return warn("phar error: cannot create directory \"%s\", no phar archive specified", target.url->bytes);
    if (is_locked(&named))
        return warn("phar error: cannot create directory \"%s\", write operations disabled", target.url->bytes);
    Archive *archive = open_url(target.url, true, &url);
    if (!archive) return warn("%s", phar_problem());
    const char *name = url.name->bytes;
    if (archive_look_up(archive, name, WANT_FOLDER, false) || archive_has_folder(archive, name))
        phar_fail("directory already exists");
    if (*phar_problem() || !archive_claim(archive, url.name, true, false))
        return warn("phar error: cannot create directory \"%s\" in phar \"%s\", %s", name, url.archive->bytes,
                    phar_problem());
    return save(archive);
}

static bool remove_folder(Target target) {
    SCOPED_URL named = phar_url_split(target.url->bytes, NAME_OF_EITHER, MAY_EXIST);
    SCOPED_URL url = {0};
    if (!named.archive)
        return warn(
            "phar error: cannot remove directory \"%s\", no phar archive specified, or phar archive does not exist",
            target.url->bytes);
    if (is_locked(&named))
        return warn("phar error: cannot rmdir directory \"%s\", write operations disabled", target.url->bytes);
    Archive *archive = open_url(target.url, true, &url);
    if (!archive) return warn("%s", phar_problem());
    bool was_implied = archive_has_folder(archive, url.name->bytes);
    archive_list_folders_again(archive);
    Member *member = url.name->length ? archive_look_up(archive, url.name->bytes, WANT_FOLDER, false) : NULL;
    if (archive_has_folder(archive, url.name->bytes)) return warn("phar error: Directory not empty");
    if (!member && was_implied) return save(archive);
    if (!member)
        return warn("phar error: cannot remove directory \"%s\" in phar \"%s\", %s", url.name->bytes,
                    url.archive->bytes,
                    url.name->length && *phar_problem() ? phar_problem() : "directory does not exist");
    archive_remove(archive, member);
    return save(archive);
}

const Wrapper phar_wrapper = {"phar",     open_file,  open_folder, stat_url,
                              unlink_url, rename_url, make_folder, .remove_directory = remove_folder};
