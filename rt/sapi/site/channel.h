// rt/sapi/site/channel.h: what the front and a worker say to each other, over a pipe each way.
//
// Each message is a ChannelFrame and then `length` bytes. The front sends a request only to a worker that has said it
// is ready.
#pragma once

#include "rt/core/values/array.h"
#include "rt/sapi/site/bytes.h"

typedef enum FrameKind {
    // From the front.
    FRAME_REQUEST,  // the variables; a body of `number` bytes follows them
    FRAME_ABORT,    // the client has gone. It may come too late, after the response
    // From the worker.
    FRAME_READY,     // for a request; `number` is its WorkerKind
    FRAME_HEAD,      // of the status `number`: the reason, a NUL, and the headers as names and values
    FRAME_BODY,      // a piece of it
    FRAME_END,       // of the response
    FRAME_DECLINED,  // in place of a response: the router leaves the request to the server
} FrameKind;

typedef enum WorkerKind { WORKER_PLAIN, WORKER_IN_LOOP, WORKER_KIND_COUNT } WorkerKind;

typedef struct ChannelFrame {
    uint32_t kind, length;
    uint64_t number;
} ChannelFrame;

INLINE void channel_add(Bytes *output, FrameKind kind, uint64_t number, const char *bytes, size_t length) {
    bytes_add(output, &(ChannelFrame){kind, (uint32_t)length, number}, sizeof(ChannelFrame));
    bytes_add(output, bytes, length);
}

// False unless the input starts with a whole one.
INLINE bool channel_peek(const Bytes *input, ChannelFrame *frame) {
    if (bytes_size(input) < sizeof *frame) return false;
    memcpy(frame, bytes_text(input), sizeof *frame);
    return bytes_size(input) - sizeof *frame >= frame->length;
}

// worker.c

// It serves until the front closes the channel.
_Noreturn void worker_run(WorkerKind kind, int requests, int responses);
// Adds those of a script's header lines that are well formed.
void fields_add_header_lines(Bytes *fields, const Array *lines);
