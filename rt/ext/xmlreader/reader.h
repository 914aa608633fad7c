// rt/ext/xmlreader/reader.h: XMLReader, a cursor that moves forward through a document.
#pragma once

#include <libxml/xmlreader.h>

#include "rt/ext/libxml/libxml.h"
#include "xmlreader_stubs.h"

// All is owned, and NULL until a document is opened.
typedef struct XmlReader {
    xmlTextReader *cursor;
    xmlRelaxNG *grammar;
    String *source;  // what the cursor reads, if that is a string
    bool is_busy;    // libxml2 is at work, so that a stream or an error handler may not use or close the cursor
} XmlReader;

INLINE xmlTextReader *xml_reader_cursor(Object *self) { return NATIVE(XmlReader, self)->cursor; }

// False after throwing. Otherwise call xml_reader_leave() when libxml2 has returned.
bool xml_reader_enter(Object *self);
INLINE void xml_reader_leave(Object *self) { NATIVE(XmlReader, self)->is_busy = false; }

void xml_reader_close(Object *self);
// open() and XML() are static, yet act on the object when they are called on one.
Function *xml_reader_instance_method(Object **self, String *name);
