// rt/ext/xmlwriter/xmlwriter.c: XMLWriter. Its functions are aliases of its methods.
#include <libxml/xmlwriter.h>
#include <limits.h>

#include "rt/core/files/disk.h"
#include "rt/ext/libxml/libxml.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "standard_stubs.h"
#include "xmlwriter_stubs.h"

typedef struct XmlWriter {
    xmlTextWriter *writer;
    Buffer memory;
    bool is_in_memory;
} XmlWriter;

static void close_writer(Object *self) {
    XmlWriter *own = NATIVE(XmlWriter, self);
    xmlTextWriter *writer = own->writer;
    own->writer = NULL;
    if (writer) xmlFreeTextWriter(writer);
    buffer_discard(&own->memory);
}

// Closing writes what is left, perhaps through a stream of the program's, so it must not wait for the object to go.
static void destruct(Object *self) {
    if (self->class->magic.destruct) value_release(function_call(self->class->magic.destruct, self, NO_ARGUMENTS));
    close_writer(self);
}

const ObjectHandlers handlers_XMLWriter = {
    .native_size = NATIVE_SIZE(XmlWriter), .destruct = destruct, .holds_outside_memory = true, .destroy = close_writer};

// Takes the output, which may be NULL.
static bool open_writer(Object *self, xmlOutputBuffer *output, bool is_in_memory) {
    if (!output) return false;
    close_writer(self);
    *NATIVE(XmlWriter, self) = (XmlWriter){xmlNewTextWriter(output), .is_in_memory = is_in_memory};
    return true;
}

bool php_XMLWriter__openMemory(Object *self) {
    libxml_prepare();
    return open_writer(self, xml_output_to_buffer(&NATIVE(XmlWriter, self)->memory, NULL), true);
}

static bool has_directory(String *uri) {
    const char *path = wrapper_local_path(uri->bytes);
    if (path == uri->bytes && wrapper_scheme_length(path)) return true;
    String *file = string_from_c(path), *directory = php_dirname(file, 1);
    bool exists =
        *path && file->length < PATH_MAX && strcmp(path, "/") != 0 && !disk_stat(directory->bytes, &(FileStatus){0});
    string_release(file);
    string_release(directory);
    return exists;
}

static bool open_uri(Object *self, String *uri, bool throws) {
    libxml_prepare();
    if (!uri->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (has_directory(uri))
        return open_writer(self, xml_output_to_file(uri->bytes, NULL), false);
    else if (throws)
        throw_argument_error(CLASS(ValueError), 1, "must resolve to a valid file path");
    else
        builtin_warning("Unable to resolve file path");
    return false;
}

bool php_XMLWriter__openUri(Object *self, String *uri) { return open_uri(self, uri, false); }

static Object *kept_if(OWNED Object *writer, bool is_open) {
    if (is_open) return writer;
    object_release(writer);
    return NULL;
}

Object *php_XMLWriter__toMemory(Class *called) {
    Object *self = object_construct(called, NO_ARGUMENTS);
    return kept_if(self, self && php_XMLWriter__openMemory(self));
}

Object *php_XMLWriter__toUri(Class *called, String *uri) {
    Object *self = object_construct(called, NO_ARGUMENTS);
    bool is_open = self && open_uri(self, uri, true);
    if (!is_open && !has_thrown()) throw_error(CLASS(Error), "Could not construct libxml writer");
    return kept_if(self, is_open);
}

Object *php_XMLWriter__toStream(Class *called, Value stream) {
    libxml_prepare();
    Object *self = stream_argument(stream, 1) ? object_construct(called, NO_ARGUMENTS) : NULL;
    return kept_if(self, self && open_writer(self, xml_output_to_stream(stream.resource), false));
}

Value php_xmlwriter_open_memory(void) { return value_object(php_XMLWriter__toMemory(CLASS(XMLWriter))); }

Value php_xmlwriter_open_uri(String *uri) {
    Object *self = object_new(CLASS(XMLWriter));
    return kept_if(self, open_uri(self, uri, false)) ? value_object(self) : VALUE_FALSE;
}

// NULL after throwing, which makes any call of libxml2's fail.
static xmlTextWriter *writer_of(Object *self) {
    xmlTextWriter *writer = NATIVE(XmlWriter, self)->writer;
    if (!writer) throw_error(CLASS(Error), "Invalid or uninitialized XMLWriter object");
    return writer;
}

// The same, if the name is one. It is argument `position` of the method, but PHP counts as for the function.
static xmlTextWriter *writer_for(Object *self, const String *name, uint32_t position, const char *subject) {
    xmlTextWriter *writer = writer_of(self);
    if (!writer || !xmlValidateName(xml_of(name), 0)) return writer;
    throw_argument_error(CLASS(ValueError), position + 1, "must be a valid %s, \"%s\" given", subject, name->bytes);
    return NULL;
}

#define SUCCEEDS(source, function, ...)                                  \
    __extension__({                                                      \
        xmlTextWriter *writer_ = source;                                 \
        writer_ &&xmlTextWriter##function(writer_, ##__VA_ARGS__) != -1; \
    })
#define PLAIN(method, function) \
    bool php_XMLWriter__##method(Object *self) { return SUCCEEDS(writer_of(self), function); }
#define WITH_TEXT(method, function)                               \
    bool php_XMLWriter__##method(Object *self, String *text) {    \
        return SUCCEEDS(writer_of(self), function, xml_of(text)); \
    }
#define WITH_NAME(method, function, subject)                                         \
    bool php_XMLWriter__##method(Object *self, String *name) {                       \
        return SUCCEEDS(writer_for(self, name, 1, subject), function, xml_of(name)); \
    }
#define WITH_NAME_AND_TEXT(method, function, subject)                                              \
    bool php_XMLWriter__##method(Object *self, String *name, String *text) {                       \
        return SUCCEEDS(writer_for(self, name, 1, subject), function, xml_of(name), xml_of(text)); \
    }
#define WITH_NAMESPACE(method, function, subject)                                                                 \
    bool php_XMLWriter__##method(Object *self, String *prefix, String *name, String *uri) {                       \
        return SUCCEEDS(writer_for(self, name, 2, subject), function, xml_of(prefix), xml_of(name), xml_of(uri)); \
    }

// clang-format off
PLAIN(startComment, StartComment)
PLAIN(endComment, EndComment)
PLAIN(endAttribute, EndAttribute)
PLAIN(endElement, EndElement)
PLAIN(fullEndElement, FullEndElement)
PLAIN(endPi, EndPI)
PLAIN(startCdata, StartCDATA)
PLAIN(endCdata, EndCDATA)
PLAIN(endDocument, EndDocument)
PLAIN(endDtd, EndDTD)
PLAIN(endDtdElement, EndDTDElement)
PLAIN(endDtdAttlist, EndDTDAttlist)
PLAIN(endDtdEntity, EndDTDEntity)
WITH_TEXT(setIndentString, SetIndentString)
WITH_TEXT(writeCdata, WriteCDATA)
WITH_TEXT(text, WriteString)
WITH_TEXT(writeRaw, WriteRaw)
WITH_TEXT(writeComment, WriteComment)
WITH_NAME(startAttribute, StartAttribute, "attribute name")
WITH_NAME(startElement, StartElement, "element name")
WITH_NAME(startPi, StartPI, "PI target")
WITH_NAME(startDtdElement, StartDTDElement, "element name")
WITH_NAME(startDtdAttlist, StartDTDAttlist, "element name")
WITH_NAME_AND_TEXT(writeAttribute, WriteAttribute, "attribute name")
WITH_NAME_AND_TEXT(writePi, WritePI, "PI target")
WITH_NAME_AND_TEXT(writeDtdElement, WriteDTDElement, "element name")
WITH_NAME_AND_TEXT(writeDtdAttlist, WriteDTDAttlist, "element name")
WITH_NAMESPACE(startAttributeNs, StartAttributeNS, "attribute name")
WITH_NAMESPACE(startElementNs, StartElementNS, "element name")
// clang-format on

bool php_XMLWriter__setIndent(Object *self, bool indents) { return SUCCEEDS(writer_of(self), SetIndent, indents); }

bool php_XMLWriter__writeAttributeNs(Object *self, String *prefix, String *name, String *uri, String *text) {
    return SUCCEEDS(writer_for(self, name, 2, "attribute name"), WriteAttributeNS, xml_of(prefix), xml_of(name),
                    xml_of(uri), xml_of(text));
}

static bool finish_element(Object *self, String *content) {
    return (!content || php_XMLWriter__text(self, content)) && php_XMLWriter__endElement(self);
}

bool php_XMLWriter__writeElement(Object *self, String *name, String *content) {
    return php_XMLWriter__startElement(self, name) && finish_element(self, content);
}

bool php_XMLWriter__writeElementNs(Object *self, String *prefix, String *name, String *uri, String *content) {
    return php_XMLWriter__startElementNs(self, prefix, name, uri) && finish_element(self, content);
}

bool php_XMLWriter__startDocument(Object *self, String *version, String *encoding, String *standalone) {
    return (!encoding || argument_is_path(encoding, 2 + !request.frame->function->scope)) &&
           SUCCEEDS(writer_of(self), StartDocument, (const char *)xml_of(version), (const char *)xml_of(encoding),
                    (const char *)xml_of(standalone));
}

bool php_XMLWriter__startDtd(Object *self, String *name, String *public_id, String *system_id) {
    return SUCCEEDS(writer_of(self), StartDTD, xml_of(name), xml_of(public_id), xml_of(system_id));
}

bool php_XMLWriter__writeDtd(Object *self, String *name, String *public_id, String *system_id, String *content) {
    return SUCCEEDS(writer_of(self), WriteDTD, xml_of(name), xml_of(public_id), xml_of(system_id), xml_of(content));
}

bool php_XMLWriter__startDtdEntity(Object *self, String *name, bool is_parameter) {
    return SUCCEEDS(writer_for(self, name, 1, "attribute name"), StartDTDEntity, is_parameter, xml_of(name));
}

bool php_XMLWriter__writeDtdEntity(Object *self, String *name, String *content, bool is_parameter, String *public_id,
                                   String *system_id, String *notation) {
    return SUCCEEDS(writer_for(self, name, 1, "element name"), WriteDTDEntity, is_parameter, xml_of(name),
                    xml_of(public_id), xml_of(system_id), xml_of(notation), xml_of(content));
}

String *php_XMLWriter__outputMemory(Object *self, bool empties) {
    XmlWriter *own = NATIVE(XmlWriter, self);
    if (!writer_of(self) || !own->is_in_memory) return string_empty();
    xmlTextWriterFlush(own->writer);
    return empties ? buffer_finish(&own->memory) : string_new(buffer_bytes(&own->memory), own->memory.length);
}

Value php_XMLWriter__flush(Object *self, bool empties) {
    if (NATIVE(XmlWriter, self)->is_in_memory) return value_string(php_XMLWriter__outputMemory(self, empties));
    return value_int(xmlTextWriterFlush(writer_of(self)));
}
