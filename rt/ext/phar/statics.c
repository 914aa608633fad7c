// rt/ext/phar/statics.c: Phar's static methods, apart from those for the web and for running code.
#include "rt/core/files/disk.h"
#include "rt/core/request/image.h"
#include "rt/ext/phar/forms.h"
#include "rt/ext/phar/objects.h"
#include "rt/ext/standard/stream/plain.h"

String *php_Phar__apiVersion(UNUSED Class *called) { return string_from_c("1.1.1"); }
bool php_Phar__canCompress(UNUSED Class *called, UNUSED int64_t compression) { return true; }
bool php_Phar__canWrite(UNUSED Class *called) { return !ini_bool(INI_PHAR_READONLY); }

Array *php_Phar__getSupportedCompression(UNUSED Class *called) {
    Array *names = array_new(2);
    array_append(names, value_from_c("GZ"));
    array_append(names, value_from_c("BZIP2"));
    return names;
}

Array *php_Phar__getSupportedSignatures(UNUSED Class *called) {
    Array *names = array_new(0);
    for (const SignatureKind *kind = phar_signature_kinds; kind->name; kind++)
        array_append(names, value_from_c(kind->name));
    return names;
}

bool php_Phar__isValidPharFilename(UNUSED Class *called, String *path, bool is_executable) {
    return phar_path_length(path->bytes, is_executable ? NAME_OF_EXECUTABLE : NAME_OF_DATA, MAY_EXIST) > 0;
}

bool php_Phar__loadPhar(UNUSED Class *called, String *path, String *alias) {
    return phar_check(phar_open(path, alias), CLASS(PharException));
}

Archive *phar_map(String *alias) {
    String *file = current_location().file;
    Archive *archive = NULL;
    if (!file)
        phar_fail("cannot initialize a phar outside of PHP execution");
    else if (phar_is_url(file->bytes) && phar_running())
        archive = phar_open(phar_running()->path, alias);
    else if (!phar_find(file) && !unit_halt_offset(file))
        phar_fail("__HALT_COMPILER(); must be declared in a phar");
    else
        archive = phar_open(file, alias);
    return phar_check(archive, CLASS(PharException)) ? archive : NULL;
}

bool php_Phar__mapPhar(UNUSED Class *called, String *alias, UNUSED int64_t offset) { return phar_map(alias); }

void php_Phar__mount(UNUSED Class *called, String *inside, String *outside) {
    Archive *archive = phar_running();
    if (archive && phar_is_url(inside->bytes)) {
        throw_error(CLASS(PharException),
                    "Can only mount internal paths within a phar archive, use a relative path instead of \"%s\"",
                    inside->bytes);
        return;
    }
    if (!archive && current_location().file) archive = phar_find(current_location().file);
    SCOPED_URL url = archive ? (PharUrl){0} : phar_url_split(inside->bytes, NAME_OF_EITHER, MUST_EXIST);
    SCOPED String *name = url.name ? string_concat(LITERAL("/"), url.name) : string_retain(inside);
    if (url.archive && !(archive = phar_find(url.archive)))
        throw_error(CLASS(PharException), "%s is not a phar archive, cannot mount", url.archive->bytes);
    else if (!archive)
        throw_error(CLASS(PharException), "Mounting of %s to %s failed", inside->bytes, outside->bytes);
    else if (!archive_mount(archive, name, outside))
        throw_error(CLASS(PharException), "Mounting of %s to %s within phar %s failed", name->bytes, outside->bytes,
                    archive->path->bytes);
}

void php_Phar__unlinkArchive(UNUSED Class *called, String *path) {
    Archive *archive = path->length ? phar_open(path, NULL) : NULL;
    Class *class = CLASS(PharException);
    if (!path->length) {
        throw_error(class, "Unknown phar archive \"\"");
    } else if (!archive) {
        bool exists = disk_access(path->bytes, MAY_READ) == 0;
        throw_error(class, "Unknown phar archive \"%s\"%s%s", path->bytes, exists ? ": " : "",
                    exists ? phar_problem() : "");
    } else if (archive == phar_running()) {
        throw_error(class, "phar archive \"%s\" cannot be unlinked from within itself", path->bytes);
    } else if (archive_is_in_use(archive)) {
        throw_error(class,
                    "phar archive \"%s\" has open file handles or objects.  fclose() all file handles, and unset() "
                    "all objects prior to calling unlinkArchive()",
                    path->bytes);
    } else {
        disk_unlink(archive->path->bytes);
        stat_cache_clear();
        phar_unregister(archive);
    }
}
