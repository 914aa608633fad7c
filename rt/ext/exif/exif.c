// rt/ext/exif/exif.c: the functions, and the shape of their results.
#include <inttypes.h>

#include "exif_stubs.h"
#include "rt/ext/exif/reader.h"
#include "rt/ext/standard/image_formats.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "standard_stubs.h"

static const char *const section_names[SECTION_COUNT] = {"FILE",      "COMPUTED", "ANY_TAG", "IFD0",
                                                         "THUMBNAIL", "COMMENT",  "EXIF",    "GPS",
                                                         "INTEROP",   "APP12",    "WINXP",   "MAKERNOTE"};

Value php_exif_tagname(int64_t index) {
    const char *name = exif_tag_name(&exif_main_tags, index);
    return name ? value_from_c(name) : VALUE_FALSE;
}

Value php_exif_imagetype(String *filename) {
    Stream *stream = stream_open(filename, "rb", OPEN_REPORTING_ERRORS, NULL);
    if (!stream) return VALUE_FALSE;
    Picture picture = {.segments = array_new(0), .wants_only_type = true};
    bool is_known = picture_read(stream, &picture);
    if (picture.type == CONSTANT_IMAGETYPE_UNKNOWN) builtin_notice("Error reading from %s!", filename->bytes);
    stream_close(stream);
    array_release(picture.segments);
    string_release(picture.width_unit);
    string_release(picture.height_unit);
    return is_known ? value_int(picture.type) : VALUE_FALSE;
}

// It leaves the stream where it was.
static bool read_stream(Exif *exif, Stream *stream) {
    int64_t position = stream->position;
    FileStatus status;
    exif->stream = stream;
    if (stream->wrapper == &plain_wrapper && stream->uri && stream_stat(stream, &status)) {
        if (!mode_is_regular(status.mode)) {
            exif_warn(exif, "Not a file");
            return false;
        }
        const char *slash = strrchr(stream->uri->bytes, '/');
        exif->name = string_from_c(slash ? slash + 1 : stream->uri->bytes);
        exif->file_time = status.modified;
    }
    stream->protection++;
    if (stream_seek(stream, 0, SEEK_END)) exif->file_size = (uint64_t)stream->position;
    bool is_read = exif_read(exif);
    stream_seek(stream, position, SEEK_SET);
    stream->protection--;
    return is_read && !has_thrown();
}

static bool read_path(Exif *exif, String *path) {
    if (!path->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    if (has_thrown() || !argument_is_path(path, 1)) return false;
    Stream *stream = stream_open(path, "rb", OPEN_SEEKABLE, NULL);
    if (!stream) exif_warn(exif, "Unable to open file");
    bool is_read = stream && read_stream(exif, stream);
    stream_close(stream);
    return is_read;
}

static bool read_file(Exif *exif, Value file) {
    if (file.tag == TAG_RESOURCE) return stream_argument(file, 1) && read_stream(exif, stream_of(file));
    String *path = value_to_string(file);
    bool is_read = !has_thrown() && read_path(exif, path);
    string_release(path);
    return is_read;
}

static uint32_t sections_named(const String *list) {
    uint32_t sections = 0;
    for (const char *word = list->bytes; *word; word += strspn(word, ", ")) {
        size_t length = strcspn(word, ", ");
        for (int i = 0; i < SECTION_COUNT; i++)
            if (!bytes_compare_caseless(word, length, section_names[i], strlen(section_names[i]))) sections |= 1U << i;
        word += length;
    }
    return sections;
}

static void add_file_section(Exif *exif) {
    Buffer found = {0};
    for (int i = 0; i < SECTION_COUNT; i++)
        if (exif->found & 1U << i) buffer_add_format(&found, "%s%s", found.length ? ", " : "", section_names[i]);
    if (exif->name) exif_add(exif, SECTION_FILE, "FileName", value_string(string_retain(exif->name)));
    exif_add(exif, SECTION_FILE, "FileDateTime", value_int(exif->file_time));
    exif_add(exif, SECTION_FILE, "FileSize", value_int((int64_t)exif->file_size));
    exif_add(exif, SECTION_FILE, "FileType", value_int(exif->type));
    exif_add(exif, SECTION_FILE, "MimeType", value_string(php_image_type_to_mime_type(exif->type)));
    exif_add(exif, SECTION_FILE, "SectionsFound", value_string(buffer_finish(&found)));
}

static void add_int(Exif *exif, const char *name, int64_t number) {
    exif_add(exif, SECTION_COMPUTED, name, value_int(number));
}

// Nothing for NULL.
static void add_text(Exif *exif, const char *name, OWNED String *text) {
    if (text) exif_add(exif, SECTION_COMPUTED, name, value_string(text));
}

static String *shared(String *text) { return text ? string_retain(text) : NULL; }

static void add_camera(Exif *exif) {
    double sensor = exif->sensor_resolution != 0
                        ? (float)((double)exif->exif_width * exif->sensor_unit / exif->sensor_resolution)
                        : 0;
    if (sensor > 0 && exif->type == CONSTANT_IMAGETYPE_JPEG)
        add_text(exif, "CCDWidth", string_format("%dmm", (int)float_to_int(sensor)));
    if (exif->exposure > 0.5)
        add_text(exif, "ExposureTime", string_format("%0.3f s", exif->exposure));
    else if (exif->exposure > 0)
        add_text(exif, "ExposureTime",
                 string_format("%0.3f s (1/%d)", exif->exposure, (int)float_to_int(0.5 + 1 / exif->exposure)));
    if (exif->aperture != 0) add_text(exif, "ApertureFNumber", string_format("f/%0.1f", exif->aperture));
    if (exif->distance != 0)
        add_text(exif, "FocusDistance",
                 exif->distance < 0 ? string_from_c("Infinite") : string_format("%0.2fm", exif->distance));
}

static void add_thumbnail(Exif *exif) {
    const Thumbnail *thumbnail = &exif->thumbnail;
    if (thumbnail->size) {
        if (exif->wants_thumbnail)
            exif_add(exif, SECTION_THUMBNAIL, "THUMBNAIL", value_string_or_null(shared(thumbnail->data)));
        thumbnail_measure(exif);
        add_int(exif, "Thumbnail.FileType", thumbnail->type);
        add_text(exif, "Thumbnail.MimeType", php_image_type_to_mime_type(thumbnail->type));
    }
    if (thumbnail->width && thumbnail->height) {
        add_int(exif, "Thumbnail.Height", thumbnail->height);
        add_int(exif, "Thumbnail.Width", thumbnail->width);
    }
}

static void add_computed_section(Exif *exif) {
    if (exif->width > 0 && exif->height > 0) {
        add_text(exif, "html",
                 string_format("width=\"%" PRId64 "\" height=\"%" PRId64 "\"", exif->width, exif->height));
        add_int(exif, "Height", exif->height);
        add_int(exif, "Width", exif->width);
    }
    add_int(exif, "IsColor", exif->is_color);
    if (exif->order) add_int(exif, "ByteOrderMotorola", exif->order == ORDER_MOTOROLA);
    add_camera(exif);
    if (exif->comment)
        exif_add(exif, SECTION_COMPUTED, "UserComment",
                 value_string_or_null(exif->comment->length ? shared(exif->comment) : NULL));
    if (exif->comment_encoding) add_text(exif, "UserCommentEncoding", string_from_c(exif->comment_encoding));
    add_text(exif, "Copyright", shared(exif->copyright));
    add_text(exif, "Copyright.Photographer", shared(exif->photographer));
    add_text(exif, "Copyright.Editor", shared(exif->editor));
    add_thumbnail(exif);
}

static Array *gather(const Exif *exif, bool as_arrays) {
    Array *result = array_new_hashed(0);
    for (int i = 0; i < SECTION_COUNT; i++) {
        if (!exif->sections[i]) continue;
        if (as_arrays || i == SECTION_COMPUTED || i == SECTION_THUMBNAIL || i == SECTION_COMMENT) {
            array_set_c(result, section_names[i], value_array(array_retain(exif->sections[i])));
            continue;
        }
        ARRAY_FOR_EACH(entry, exif->sections[i]) array_set(result, entry.key, value_retain(entry.value));
    }
    return result;
}

Value php_exif_read_data(Value file, String *required_sections, bool as_arrays, bool read_thumbnail) {
    Exif exif = {.wants_thumbnail = read_thumbnail};
    uint32_t required = required_sections ? sections_named(required_sections) : 0;
    Array *result = NULL;
    if (read_file(&exif, file) &&
        (!required || required & (exif.found | 1U << SECTION_FILE | 1U << SECTION_COMPUTED))) {
        add_file_section(&exif);
        add_computed_section(&exif);
        result = gather(&exif, as_arrays);
    }
    exif_release(&exif);
    return value_array_or_false(result);
}

Value php_exif_thumbnail(Value file, Reference *width, Reference *height, Reference *image_type) {
    Exif exif = {.wants_thumbnail = true};
    String *data = read_file(&exif, file) ? shared(exif.thumbnail.data) : NULL;
    if (data && height) {
        thumbnail_measure(&exif);
        bool is_measured = exif.thumbnail.width && exif.thumbnail.height;
        reference_assign(width, value_int(is_measured ? exif.thumbnail.width : 0));
        reference_assign(height, value_int(is_measured ? exif.thumbnail.height : 0));
    }
    if (data) reference_assign(image_type, value_int(exif.thumbnail.type));
    exif_release(&exif);
    return value_string_or_false(data);
}
