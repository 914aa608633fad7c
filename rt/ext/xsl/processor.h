// rt/ext/xsl/processor.h: XSLTProcessor, on libxslt. What a stylesheet opens goes through libxml2, and so through
// streams.
#pragma once

#include <libxslt/xsltInternals.h>

#include "rt/ext/dom/callbacks.h"
#include "xsl_stubs.h"

#define PHP_XSL_NAMESPACE "http://php.net/xsl"

// All is owned.
typedef struct XsltProcessor {
    xmlDoc *home;  // borrowed, during a transformation: the source, as the program has it
    xsltStylesheet *stylesheet;
    Array *parameters;     // strings, by name or by "{namespace}name"
    String *profile_path;  // may be NULL
    XPathCallbacks callbacks;
    int64_t forbidden;  // the XSL_SECPREF_ flags
    bool copies_source;
} XsltProcessor;

INLINE XsltProcessor *xslt_processor_of(Object *self) { return NATIVE(XsltProcessor, self); }

// Call it before libxslt.
void xslt_prepare(void);
// The document that a DOM or SimpleXML node is in. NULL after throwing.
xmlDoc *xslt_document_argument(Object *object);
// One of the processor's two flags, which a program may have unset.
INLINE bool xslt_flag(Object *self, uint32_t slot) { return value_deref(self->slots[slot]).tag == TAG_TRUE; }
