// rt/ext/xml/parser.h: XMLParser, which gives libxml2's push parser the interface of expat.
//
// libxml2 is told from the start that the document is not well formed. It then still reports what it reads, but never
// follows a reference to an entity, so no document can make it open a file. events.c stands in for those references.
#pragma once

#include "rt/ext/libxml/libxml.h"
#include "xml_stubs.h"

typedef enum XmlEvent {
    EVENT_START,
    EVENT_END,
    EVENT_TEXT,
    EVENT_INSTRUCTION,
    EVENT_DEFAULT,  // takes the source of whatever has no other handler
    EVENT_UNPARSED_ENTITY,
    EVENT_NOTATION,
    EVENT_EXTERNAL_ENTITY,
    EVENT_NAMESPACE_START,
    EVENT_NAMESPACE_END,  // libxml2 never reports it
    EVENT_COUNT,
} XmlEvent;

typedef struct XmlHandler {
    Callable callable;
    bool is_claimed;  // the program has set it, if only to null, so the default handler does not get the event
    bool is_method;   // of the object given to xml_set_object()
} XmlHandler;

typedef struct TargetEncoding {
    const char *name;
    uint32_t last_character;  // zero for UTF-8
} TargetEncoding;

// What xml_parse_into_struct() makes. All is owned, and NULL outside that function.
typedef struct Outline {
    Array *entries, *index;
    Array *open_tags;
    bool has_just_opened;  // the last entry is the start of the current element
} Outline;

typedef struct XmlParser {
    xmlParserCtxt *context;
    XmlHandler handlers[EVENT_COUNT];
    Object *object;  // owned; may be NULL
    const TargetEncoding *target;
    Outline outline;
    int64_t depth, skipped_bytes;
    char separator[2];
    bool folds_case, skips_white_space, allows_huge, is_parsing;
} XmlParser;

// A context that reports to `parser`.
xmlParserCtxt *xml_events_connect(XmlParser *parser, bool knows_namespaces);

// These borrow their arguments. `depth` counts the element itself.
void xml_outline_open(XmlParser *parser, String *tag, Array *attributes);
void xml_outline_close(XmlParser *parser, String *tag);
void xml_outline_add_text(XmlParser *parser, String *text);
