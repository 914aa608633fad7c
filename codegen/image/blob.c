#include "codegen/image/blob.h"

void blob_finish(Blob *blob) {
    if (!blob->bytes.length) return;
    VECTOR_PUSH(&blob->pieces,
                LLVMConstStringInContext2(blob->module->context, blob->bytes.bytes, blob->bytes.length, true));
    blob->bytes.length = 0;
}

static void add_piece(Blob *blob, Ir piece, size_t size) {
    blob_finish(blob);
    VECTOR_PUSH(&blob->pieces, piece);
    blob->size += size;
}

static void add_bytes(Blob *blob, const char *bytes, size_t length) {
    text_append_bytes(&blob->bytes, bytes, length);
    blob->size += length;
}

void blob_pad_to(Blob *blob, size_t offset) {
    static const char zeros[64];
    assert(offset >= blob->size);
    size_t gap = offset - blob->size;
    if (gap > sizeof zeros)
        add_piece(blob, LLVMConstNull(LLVMArrayType2(blob->module->i8, gap)), gap);
    else if (gap)
        add_bytes(blob, zeros, gap);
}

void blob_skip_to(Blob *blob, const void *field) {
    blob_pad_to(blob, blob->start + (size_t)((const char *)field - blob->base));
}

void blob_put(Blob *blob, const void *field, size_t size, Ir piece) {
    if (LLVMIsNull(piece)) return;
    blob_skip_to(blob, field);
    add_piece(blob, piece, size);
}

void blob_put_number(Blob *blob, const void *field, size_t size, uint64_t value) {
    char bytes[sizeof value];
    if (!value) return;
    for (size_t i = 0; i < size; i++)
        bytes[blob->module->options->is_big_endian ? size - 1 - i : i] = (char)(value >> (8 * i));
    blob_skip_to(blob, field);
    add_bytes(blob, bytes, size);
}

void blob_put_bytes(Blob *blob, const char *bytes, size_t length) {
    if (!length) return;
    blob_skip_to(blob, bytes);
    add_bytes(blob, bytes, length);
}
