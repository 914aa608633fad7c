// rt/ext/exif/directory.c: walks directories of tags.
//
// A directory is a count, that many entries, and the offset of the next directory, which describes the thumbnail.
// PHP is stricter with those in a JPEG file than with those of a TIFF file, and words its warnings differently.
#include <inttypes.h>

#include "rt/ext/exif/reader.h"

enum { MOST_STEPS = 1000, DEEPEST = 10, COUNT_SIZE = 2, LINK_SIZE = 4 };

typedef struct Directory {
    Section section;
    const TagTable *names;
    uint64_t base;  // what the offsets of its values count from
} Directory;

static bool read_embedded_directory(Exif *exif, uint64_t offset, Section section);

// -1 if it lies outside.
static int64_t number_at(Exif *exif, uint64_t offset, size_t size) {
    String *bytes = exif_fetch(exif, offset, size);
    int64_t number = bytes ? (int64_t)exif_unsigned(exif->order, bytes->bytes, size) : -1;
    string_release(bytes);
    return number;
}

static uint64_t entry_offset(uint64_t directory, int64_t index) {
    return directory + COUNT_SIZE + (uint64_t)index * ENTRY_SIZE;
}

static Directory directory_for(Section section) {
    const TagTable *names = section == SECTION_GPS       ? &exif_gps_tags
                            : section == SECTION_INTEROP ? &exif_interop_tags
                                                         : &exif_main_tags;
    return (Directory){.section = section, .names = names};
}

// SECTION_FILE if the tag points to none.
static Section section_behind(int64_t tag) {
    switch (tag) {
    case EXIF_POINTER: return SECTION_EXIF;
    case EXIF_GPS_POINTER: return SECTION_GPS;
    case EXIF_INTEROP_POINTER: return SECTION_INTEROP;
    default: return SECTION_FILE;
    }
}

// Bounds the work on a file whose directories point to each other. After true, lower `depth` again.
static bool descend(Exif *exif) {
    if (exif->steps++ > MOST_STEPS) {
        exif_warn(exif, "corrupt EXIF header: maximum IFD tag count reached");
        return false;
    }
    if (exif->depth > DEEPEST) {
        exif_warn(exif, "corrupt EXIF header: maximum directory nesting level reached");
        return false;
    }
    exif->depth++;
    return true;
}

static bool read_entry(Exif *exif, uint64_t offset, Directory directory);

static bool read_maker_entries(Exif *exif, const Maker *maker, const TiffTag *note) {
    uint64_t start = note->offset + maker->header_size, room = note->bytes->length - maker->header_size;
    int64_t count = number_at(exif, start, COUNT_SIZE);
    if (entry_offset(0, count) > note->bytes->length) {
        exif_warn(exif,
                  "Potentially invalid endianness, trying again with different endianness before imminent failure.");
        exif->order = exif->order == ORDER_INTEL ? ORDER_MOTOROLA : ORDER_INTEL;
        count = number_at(exif, start, COUNT_SIZE);
    }
    uint64_t size = entry_offset(0, count);
    if (size > note->bytes->length) {
        exif_warn(exif, "Illegal IFD size: 2 + 0x%04" PRIX64 "*12 = 0x%04" PRIX64 " > 0x%04zX", count, size,
                  (size_t)note->bytes->length);
        return false;
    }
    if (size > room) {
        exif_warn(exif, "Illegal IFD size: 0x%04" PRIX64 " > 0x%04" PRIX64, size, room);
        return false;
    }
    Directory directory = {SECTION_MAKERNOTE, &maker->tags, maker->has_own_offsets ? note->offset : 0};
    for (int64_t i = 0; i < count; i++)
        if (!read_entry(exif, entry_offset(start, i), directory)) return false;
    return true;
}

static bool read_maker_note(Exif *exif, const TiffTag *note) {
    const Maker *maker = exif_maker(exif->make, note->bytes);
    if (!maker) return true;
    if (note->bytes->length <= maker->header_size + 1) {
        exif_warn(exif, "IFD data too short: 0x%04zX offset 0x%04zX", (size_t)note->bytes->length, maker->header_size);
        return true;
    }
    ByteOrder order = exif->order;
    exif->found |= 1U << SECTION_MAKERNOTE;
    if (maker->order) exif->order = maker->order;
    bool is_read = read_maker_entries(exif, maker, note);
    exif->order = order;
    return is_read;
}

// Reads what the tag leads to, if anything.
static bool follow(Exif *exif, const TiffTag *tag, Section section) {
    if (section == SECTION_THUMBNAIL) return true;
    if (tag->number == EXIF_MAKER_NOTE) return read_maker_note(exif, tag);
    Section behind = section_behind(tag->number);
    if (!behind || !exif->segment || section == SECTION_MAKERNOTE) return true;
    exif->found |= 1U << behind;
    uint64_t offset = (uint64_t)number_at(exif, tag->offset, LINK_SIZE);
    if (offset < exif_extent(exif)) return read_embedded_directory(exif, offset, behind);
    exif_warn(exif, "Illegal IFD Pointer");
    return false;
}

// Completes a tag from its entry at `offset`. False after a warning.
static bool load_tag(Exif *exif, TiffTag *tag, uint64_t offset, Directory directory, const char *name) {
    int64_t format = number_at(exif, offset + 2, 2);
    if (format < FORMAT_BYTE || format > FORMAT_DIRECTORY) {
        exif_warn(exif, "Process tag(x%04X=%s): Illegal format code 0x%04X, suppose BYTE", tag->number, name,
                  (int)format);
        format = FORMAT_BYTE;
    }
    tag->format = (TagFormat)format;
    tag->count = (uint32_t)number_at(exif, offset + 4, 4);
    uint64_t size = tag->count * exif_format_size(tag->format), field = offset + ENTRY_SIZE - INLINE_SIZE;
    if (size > INT32_MAX) {
        exif_warn(exif, "Process tag(x%04X=%s): Illegal byte_count", tag->number, name);
        return false;
    }
    uint64_t given = (uint32_t)number_at(exif, field, INLINE_SIZE);
    tag->offset = size > INLINE_SIZE ? directory.base + given : field;
    tag->bytes = exif_fetch(exif, tag->offset, size);
    if (tag->bytes) return true;
    if (size <= exif->file_size && given <= exif->file_size) {
        tag->bytes = exif_fetch_from_file(exif, exif->segment_start + tag->offset, size);
        if (!tag->bytes) exif_warn(exif, "Unexpected end of file reached");
    } else {
        exif_warn(exif,
                  "Process tag(x%04X=%s): Illegal pointer offset(x%04" PRIX64 " + x%04" PRIX64 " = x%04" PRIX64
                  " > x%04" PRIX64 ")",
                  tag->number, name, given, size, (given + size) & UINT32_MAX, exif->file_size);
    }
    return tag->bytes;
}

static bool read_entry(Exif *exif, uint64_t offset, Directory directory) {
    if (!descend(exif)) return false;
    TiffTag tag = {.number = (uint16_t)number_at(exif, offset, 2)};
    char made_name[sizeof "UndefinedTag:0x0000"];
    snprintf(made_name, sizeof made_name, "UndefinedTag:0x%04X", tag.number);
    const char *name = exif_tag_name(directory.names, tag.number), *short_name = name ? name : "UndefinedTag";

    bool is_read = load_tag(exif, &tag, offset, directory, short_name);
    if (is_read) exif->found |= 1U << SECTION_ANY_TAG;
    is_read =
        is_read && exif_interpret(exif, &tag, directory.section, short_name) && follow(exif, &tag, directory.section);
    if (is_read) exif_add(exif, directory.section, name ? name : made_name, exif_tag_value(exif, &tag));
    if (is_read && directory.section == SECTION_THUMBNAIL) thumbnail_note_tag(exif, &tag);
    string_release(tag.bytes);
    exif->depth--;
    return is_read;
}

static bool read_embedded_thumbnail(Exif *exif, uint64_t offset) {
    if (offset >= exif_extent(exif)) {
        exif_warn(exif, "Illegal IFD offset");
        return false;
    }
    if (!read_embedded_directory(exif, offset, SECTION_THUMBNAIL)) return false;
    thumbnail_extract(exif);
    return true;
}

static bool read_embedded_directory(Exif *exif, uint64_t offset, Section section) {
    exif->found |= 1U << SECTION_IFD0;
    int64_t count = number_at(exif, offset, COUNT_SIZE);
    if (count < 0) {
        exif_warn(exif, "Illegal IFD size");
        return false;
    }
    uint64_t end = entry_offset(offset, count);
    if (end > exif_extent(exif)) {
        exif_warn(exif, "Illegal IFD size: x%04" PRIX64 " + 2 + x%04" PRIX64 "*12 = x%04" PRIX64 " > x%04" PRIX64,
                  offset + COUNT_SIZE, count, end, exif_extent(exif));
        return false;
    }
    for (int64_t i = 0; i < count; i++)
        if (!read_entry(exif, entry_offset(offset, i), directory_for(section))) return false;
    if (section == SECTION_THUMBNAIL) return true;

    int64_t next = number_at(exif, end, LINK_SIZE);
    if (next < 0) exif_warn(exif, "Illegal IFD size");
    if (next <= 0 || section == SECTION_EXIF || section == SECTION_GPS) return next >= 0;
    return read_embedded_thumbnail(exif, (uint64_t)next);
}

bool exif_read_embedded(Exif *exif, uint64_t offset) { return read_embedded_directory(exif, offset, SECTION_IFD0); }

// A TIFF file tells the size and the kind of its picture in tags.
// As in PHP, a tag that holds no integer stands for the `*latest` that did.
static void note_picture(Exif *exif, uint64_t entry, Section section, int64_t *latest) {
    enum { COLOR_SPACES = 1 << 2 | 1 << 3 | 1 << 5 | 1 << 6 | 1 << 8, GRAY_SPACES = 1 << 0 | 1 << 1 | 1 << 4 };
    int64_t tag = number_at(exif, entry, 2), format = number_at(exif, entry + 2, 2);
    if (format < FORMAT_BYTE || format > FORMAT_DIRECTORY) {
        const char *name = exif_tag_name(directory_for(section).names, tag);
        exif_notice(exif, "Read from TIFF: tag(0x%04X,%12s): Illegal format code 0x%04X, switching to BYTE", (int)tag,
                    name ? name : "UndefinedTag", (int)format);
        format = FORMAT_BYTE;
    }
    size_t size = exif_format_size((TagFormat)format);
    if (size > INLINE_SIZE || (uint64_t)number_at(exif, entry + 4, 4) * size > INLINE_SIZE) return;
    if (format != FORMAT_FLOAT && format != FORMAT_STRING && format != FORMAT_UNDEFINED && format != FORMAT_DIRECTORY)
        *latest = number_at(exif, entry + ENTRY_SIZE - INLINE_SIZE, size);
    int64_t value = *latest;
    if (tag == TIFF_WIDTH || tag == EXIF_WIDTH) exif->width = value;
    if (tag == TIFF_HEIGHT || tag == EXIF_HEIGHT) exif->height = value;
    if (tag == TIFF_PHOTOMETRIC && value >= 0 && value <= 8 && (COLOR_SPACES | GRAY_SPACES) >> value & 1)
        exif->is_color = COLOR_SPACES >> value & 1;
}

static bool read_tiff_directory(Exif *exif, uint64_t offset, Section section);

static bool read_tiff_entry(Exif *exif, uint64_t entry, Section section) {
    int64_t tag = number_at(exif, entry, 2);
    Section behind = tag == TIFF_SUBDIRECTORY ? SECTION_THUMBNAIL : section_behind(tag);
    if (!behind) return read_entry(exif, entry, directory_for(section));
    if (behind != SECTION_THUMBNAIL) exif->found |= 1U << behind;
    read_tiff_directory(exif, (uint32_t)number_at(exif, entry + ENTRY_SIZE - INLINE_SIZE, LINK_SIZE), behind);
    if (behind == SECTION_THUMBNAIL && section != SECTION_THUMBNAIL) thumbnail_extract(exif);
    return true;
}

static bool read_tiff_entries(Exif *exif, uint64_t offset, Section section) {
    int64_t count = number_at(exif, offset, COUNT_SIZE);
    uint64_t end = count < 0 ? offset + COUNT_SIZE : entry_offset(offset, count) + LINK_SIZE;
    if (count < 0 || end > exif->file_size) {
        exif_warn(exif, "Error in TIFF: filesize(x%04" PRIX64 ") less than %s of IFD dir(x%04" PRIX64 ")",
                  exif->file_size, count < 0 ? "start" : "size", end);
        return false;
    }
    for (int64_t i = 0, latest = 0; i < count; i++) note_picture(exif, entry_offset(offset, i), section, &latest);
    for (int64_t i = 0; i < count; i++)
        if (!read_tiff_entry(exif, entry_offset(offset, i), section)) return false;

    int64_t next = number_at(exif, end - LINK_SIZE, LINK_SIZE);
    if (next > 0 && section != SECTION_THUMBNAIL) {
        read_tiff_directory(exif, (uint64_t)next, SECTION_THUMBNAIL);
        thumbnail_extract(exif);
    }
    return true;
}

static bool read_tiff_directory(Exif *exif, uint64_t offset, Section section) {
    if (!descend(exif)) return false;
    bool is_read = read_tiff_entries(exif, offset, section);
    exif->depth--;
    return is_read;
}

bool exif_read_tiff(Exif *exif, uint64_t offset) {
    exif->found |= 1U << SECTION_IFD0;
    return read_tiff_directory(exif, offset, SECTION_IFD0);
}
