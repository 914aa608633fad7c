// rt/ext/zip/entries.c: the facts of one entry, which most methods find either by index or by name.
#include "rt/ext/zip/archive.h"

// For a name that is argument 1. It is negative if there is none, which as an index libzip would call another error.
static int64_t index_named(Object *self, const String *name, int64_t flags) {
    return zip_of(self) && zip_argument_is_filled(name, 1) ? zip_index_of(self, name, flags) : -1;
}

// NULL if there is no such entry, or after throwing.
static zip_t *zip_with(Object *self, int64_t index) {
    zip_stat_t facts;
    return zip_of(self) && zip_stat_index(zip_of(self), (uint64_t)index, 0, &facts) == 0 ? zip_of(self) : NULL;
}

Value php_ZipArchive__locateName(Object *self, String *name, int64_t flags) {
    int64_t index = zip_of(self) && name->length ? zip_index_of(self, name, flags) : -1;
    return index < 0 ? VALUE_FALSE : value_int(index);
}

Value php_ZipArchive__getNameIndex(Object *self, int64_t index, int64_t flags) {
    const char *name =
        zip_to_look_at(self) ? zip_get_name(zip_to_look_at(self), (uint64_t)index, (zip_flags_t)flags) : NULL;
    return name ? value_from_c(name) : VALUE_FALSE;
}

Value php_ZipArchive__statIndex(Object *self, int64_t index, int64_t flags) {
    zip_stat_t facts;
    if (!zip_to_look_at(self) || zip_stat_index(zip_to_look_at(self), (uint64_t)index, (zip_flags_t)flags, &facts) != 0)
        return VALUE_FALSE;
    Array *fields = array_new_hashed(8);
    array_set_c(fields, "name", value_from_c(facts.name));
    array_set_c(fields, "index", value_int((int64_t)facts.index));
    array_set_c(fields, "crc", value_int(facts.crc));
    array_set_c(fields, "size", value_int((int64_t)facts.size));
    array_set_c(fields, "mtime", value_int(facts.mtime));
    array_set_c(fields, "comp_size", value_int((int64_t)facts.comp_size));
    array_set_c(fields, "comp_method", value_int(facts.comp_method));
    array_set_c(fields, "encryption_method", value_int(facts.encryption_method));
    return value_array(fields);
}

Value php_ZipArchive__statName(Object *self, String *name, int64_t flags) {
    int64_t index = index_named(self, name, flags);
    return index < 0 ? VALUE_FALSE : php_ZipArchive__statIndex(self, index, flags);
}

bool php_ZipArchive__renameIndex(Object *self, int64_t index, String *name) {
    return index >= 0 && zip_of(self) && zip_argument_is_filled(name, 2) &&
           zip_file_rename(zip_of(self), (uint64_t)index, name->bytes, 0) == 0;
}

bool php_ZipArchive__renameName(Object *self, String *name, String *new_name) {
    return zip_of(self) && zip_argument_is_filled(new_name, 2) &&
           php_ZipArchive__renameIndex(self, index_named(self, name, 0), new_name);
}

bool php_ZipArchive__deleteIndex(Object *self, int64_t index) {
    return zip_of(self) && index >= 0 && zip_delete(zip_of(self), (uint64_t)index) == 0;
}

bool php_ZipArchive__deleteName(Object *self, String *name) {
    return zip_of(self) && name->length && php_ZipArchive__deleteIndex(self, zip_index_of(self, name, 0));
}

bool php_ZipArchive__unchangeIndex(Object *self, int64_t index) {
    return zip_of(self) && index >= 0 && zip_unchange(zip_of(self), (uint64_t)index) == 0;
}

bool php_ZipArchive__unchangeName(Object *self, String *name) {
    return zip_of(self) && name->length && php_ZipArchive__unchangeIndex(self, zip_index_of(self, name, 0));
}

bool php_ZipArchive__setCommentIndex(Object *self, int64_t index, String *comment) {
    return zip_of(self) && zip_comment_fits(comment, 2) && zip_with(self, index) &&
           zip_file_set_comment(zip_of(self), (uint64_t)index, comment->bytes, (zip_uint16_t)comment->length, 0) == 0;
}

bool php_ZipArchive__setCommentName(Object *self, String *name, String *comment) {
    int64_t index = index_named(self, name, 0);
    return !has_thrown() && zip_comment_fits(comment, 2) && index >= 0 &&
           php_ZipArchive__setCommentIndex(self, index, comment);
}

Value php_ZipArchive__getCommentIndex(Object *self, int64_t index, int64_t flags) {
    zip_uint32_t length = 0;
    if (!zip_with(self, index)) return VALUE_FALSE;
    const char *comment = zip_file_get_comment(zip_of(self), (uint64_t)index, &length, (zip_flags_t)flags);
    return value_from_bytes(comment ? comment : "", length);
}

Value php_ZipArchive__getCommentName(Object *self, String *name, int64_t flags) {
    int64_t index = index_named(self, name, 0);
    return index < 0 ? VALUE_FALSE : php_ZipArchive__getCommentIndex(self, index, flags);
}

bool php_ZipArchive__setMtimeIndex(Object *self, int64_t index, int64_t time, int64_t flags) {
    return zip_with(self, index) && zip_file_set_mtime(zip_of(self), (uint64_t)index, time, (zip_flags_t)flags) == 0;
}

bool php_ZipArchive__setMtimeName(Object *self, String *name, int64_t time, int64_t flags) {
    int64_t index = index_named(self, name, 0);
    return index >= 0 && php_ZipArchive__setMtimeIndex(self, index, time, flags);
}

bool php_ZipArchive__setExternalAttributesIndex(Object *self, int64_t index, int64_t system, int64_t attributes,
                                                int64_t flags) {
    return zip_with(self, index) &&
           zip_file_set_external_attributes(zip_of(self), (uint64_t)index, (zip_flags_t)flags, (zip_uint8_t)system,
                                            (zip_uint32_t)attributes) == 0;
}

bool php_ZipArchive__setExternalAttributesName(Object *self, String *name, int64_t system, int64_t attributes,
                                               int64_t flags) {
    int64_t index = index_named(self, name, 0);
    return index >= 0 && php_ZipArchive__setExternalAttributesIndex(self, index, system, attributes, flags);
}

bool php_ZipArchive__getExternalAttributesIndex(Object *self, int64_t index, Reference *system, Reference *attributes,
                                                int64_t flags) {
    zip_uint8_t maker;
    zip_uint32_t bits;
    return zip_with(self, index) &&
           zip_file_get_external_attributes(zip_of(self), (uint64_t)index, (zip_flags_t)flags, &maker, &bits) == 0 &&
           reference_assign(system, value_int(maker)) && reference_assign(attributes, value_int(bits));
}

bool php_ZipArchive__getExternalAttributesName(Object *self, String *name, Reference *system, Reference *attributes,
                                               int64_t flags) {
    int64_t index = index_named(self, name, 0);
    return index >= 0 && php_ZipArchive__getExternalAttributesIndex(self, index, system, attributes, flags);
}

bool php_ZipArchive__setCompressionIndex(Object *self, int64_t index, int64_t method, int64_t level) {
    return zip_of(self) &&
           zip_set_file_compression(zip_of(self), (uint64_t)index, (zip_int32_t)method, (zip_uint32_t)level) == 0;
}

bool php_ZipArchive__setCompressionName(Object *self, String *name, int64_t method, int64_t level) {
    int64_t index = index_named(self, name, 0);
    return index >= 0 && php_ZipArchive__setCompressionIndex(self, index, method, level);
}

// libzip loses the earlier password unless the encryption is first taken off.
bool php_ZipArchive__setEncryptionIndex(Object *self, int64_t index, int64_t method, String *password) {
    if (!zip_of(self)) return false;
    if (zip_file_set_encryption(zip_of(self), (uint64_t)index, ZIP_EM_NONE, NULL) != 0) {
        builtin_warning("password reset failed");
        return false;
    }
    return zip_file_set_encryption(zip_of(self), (uint64_t)index, (zip_uint16_t)method,
                                   password ? password->bytes : NULL) == 0;
}

bool php_ZipArchive__setEncryptionName(Object *self, String *name, int64_t method, String *password) {
    int64_t index = index_named(self, name, 0);
    return index >= 0 && php_ZipArchive__setEncryptionIndex(self, index, method, password);
}

Value php_ZipArchive__getFromIndex(Object *self, int64_t index, int64_t length, int64_t flags) {
    zip_stat_t facts;
    if (!zip_of(self) || zip_stat_index(zip_of(self), (uint64_t)index, (zip_flags_t)flags, &facts) != 0)
        return VALUE_FALSE;
    if (!facts.size) return value_string(string_empty());
    zip_file_t *file = zip_fopen_index(zip_of(self), (uint64_t)index, (zip_flags_t)flags);
    if (!file) return VALUE_FALSE;
    String *text = zip_read_text(file, length > 0 ? (uint64_t)length : facts.size);
    zip_fclose(file);
    return value_string(text);
}

Value php_ZipArchive__getFromName(Object *self, String *name, int64_t length, int64_t flags) {
    int64_t index = index_named(self, name, flags);
    return index < 0 ? VALUE_FALSE : php_ZipArchive__getFromIndex(self, index, length, flags);
}

// The size that an archive claims is not believed, so the text grows as it comes.
String *zip_read_text(zip_file_t *file, uint64_t limit) {
    enum { STEP = 64 << 10 };
    Buffer text = {0};
    zip_int64_t count = 1;
    while (count > 0 && text.length < limit) {
        size_t size = limit - text.length < STEP ? limit - text.length : STEP;
        count = zip_fread(file, buffer_reserve(&text, size), size);
        text.length = count < 0 ? 0 : text.length + (size_t)count;
    }
    return buffer_finish(&text);
}
