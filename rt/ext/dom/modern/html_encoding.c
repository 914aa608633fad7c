// rt/ext/dom/modern/html_encoding.c: the encodings of the web, on tusk's converters.
#include "rt/ext/dom/modern/html.h"
#include "rt/ext/iconv/converter.h"

// Each is known by any label that iconv has for it, and by those of the encodings that the web takes to mean it.
static const struct WebEncoding {
    const char *name, *converter, *also[2];
} encodings[] = {
    {"UTF-8", "UTF-8", {0}},
    {"windows-1252", "CP1252", {"ISO-8859-1", "ASCII"}},
    {"windows-1254", "CP1254", {"ISO-8859-9"}},
    {"windows-874", "CP874", {"TIS-620", "ISO-8859-11"}},
    {"UTF-16LE", "UTF-16LE", {"UTF-16", "UCS-2"}},
    {"Shift_JIS", "CP932", {"SHIFT_JIS"}},
    {"GBK", "GBK", {"GB2312"}},
    {"EUC-KR", "CP949", {"EUC-KR"}},
#define PLAIN(name) {name, name, {0}}
    PLAIN("UTF-16BE"),
    PLAIN("IBM866"),
    PLAIN("ISO-8859-2"),
    PLAIN("ISO-8859-3"),
    PLAIN("ISO-8859-4"),
    PLAIN("ISO-8859-5"),
    PLAIN("ISO-8859-6"),
    PLAIN("ISO-8859-7"),
    PLAIN("ISO-8859-8"),
    PLAIN("ISO-8859-10"),
    PLAIN("ISO-8859-13"),
    PLAIN("ISO-8859-14"),
    PLAIN("ISO-8859-15"),
    PLAIN("ISO-8859-16"),
    PLAIN("KOI8-R"),
    PLAIN("KOI8-U"),
    PLAIN("macintosh"),
    PLAIN("windows-1250"),
    PLAIN("windows-1251"),
    PLAIN("windows-1253"),
    PLAIN("windows-1255"),
    PLAIN("windows-1256"),
    PLAIN("windows-1257"),
    PLAIN("windows-1258"),
    PLAIN("gb18030"),
    PLAIN("Big5"),
    PLAIN("EUC-JP"),
    PLAIN("ISO-2022-JP"),
};

static const struct WebEncoding *find(const char *label) {
    const Encoding *meant = *label ? charset_named(label) : NULL;
    for (const struct WebEncoding *own = encodings; own < encodings + LENGTH_OF(encodings); own++) {
        const Encoding *converter = charset_named(own->converter);
        if (converter && (converter == meant || !xmlStrcasecmp((const xmlChar *)label, (const xmlChar *)own->name)))
            return own;
        for (size_t i = 0; converter && meant && i < LENGTH_OF(own->also) && own->also[i]; i++)
            if (charset_named(own->also[i]) == meant) return own;
    }
    return NULL;
}

const char *html_encoding_named(const char *label) { return find(label) ? find(label)->name : NULL; }

static const struct Mark {
    const char *bytes, *encoding;
} marks[] = {{"\xEF\xBB\xBF", "UTF-8"}, {"\xFE\xFF", "UTF-16BE"}, {"\xFF\xFE", "UTF-16LE"}};

static const struct Mark *mark_of(const String *source) {
    for (size_t i = 0; i < LENGTH_OF(marks); i++)
        if (!strncmp(source->bytes, marks[i].bytes, strlen(marks[i].bytes))) return &marks[i];
    return NULL;
}

// NULL if the element names none.
static const char *declared_by(const xmlNode *meta) {
    const xmlAttr *charset = attribute_find(meta, NULL, "charset"), *content = attribute_find(meta, NULL, "content");
    if (!charset && !(content && attribute_find(meta, NULL, "http-equiv"))) return NULL;
    String *text = attribute_value(charset ? charset : content);
    const char *start = charset ? text->bytes : (const char *)xmlStrcasestr(xml_of(text), (const xmlChar *)"charset");
    start = !start ? "" : charset ? start : start + strlen("charset");
    start += strspn(start, HTML_SPACES "=\"'");
    String *label = string_new(start, strcspn(start, HTML_SPACES ";\"'"));
    const char *name = html_encoding_named(label->bytes);
    string_release(label);
    string_release(text);
    return name && !strncmp(name, "UTF-16", strlen("UTF-16")) ? "UTF-8" : name;  // or it could not have been read
}

const char *html_encoding_of(const String *source) {
    enum { SCANNED_LENGTH = 1024 };
    if (mark_of(source)) return mark_of(source)->encoding;
    String *start = string_new(source->bytes, source->length < SCANNED_LENGTH ? source->length : SCANNED_LENGTH);
    Anchor *document = dom_document_new(true, "UTF-8");
    if (xmlStrcasestr(xml_of(start), (const xmlChar *)"charset")) html_parse_document(document->node->doc, start, 0);
    const char *name = NULL;
    for (const xmlNode *node = document->node; node && !name; node = xml_node_after(node, document->node))
        if (element_is(node, "meta")) name = declared_by(node);
    anchor_release(document);
    string_release(start);
    return name ? name : "UTF-8";
}

static void write_replacement(Writer *writer, UNUSED uint32_t point) {
    enum { REPLACEMENT = 0xFFFD };
    writer_put(writer, writer->encoding->codec->is_unicode ? REPLACEMENT : '?');
}

static String *convert(const char *bytes, size_t length, const Encoding *from, const Encoding *to) {
    Reader reader = reader_of(from, bytes, length);
    Writer writer = {to, .reject = write_replacement};
    writer_copy(&writer, &reader);
    return writer_finish(&writer);
}

static const Encoding *converter_for(const char *name) {
    return charset_named(find(name) ? find(name)->converter : "UTF-8");
}

String *html_decode(String *source, const char *encoding) {
    const struct Mark *mark = mark_of(source);
    size_t skipped = mark && !strcmp(mark->encoding, encoding) ? strlen(mark->bytes) : 0;
    if (!strcmp(encoding, "UTF-8")) return string_slice(source, skipped, source->length - skipped);  // Gumbo repairs it
    return convert(source->bytes + skipped, source->length - skipped, converter_for(encoding), converter_for("UTF-8"));
}

String *html_encode(String *text, const char *encoding) {
    if (!strcmp(encoding, "UTF-8") && string_is_utf8(text)) return text;
    String *result = convert(text->bytes, text->length, converter_for("UTF-8"), converter_for(encoding));
    string_release(text);
    return result;
}
