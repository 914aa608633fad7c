#include "rt/ext/hash/passage.h"

void passage_refuse(Passage *passage, int error) {
    if (!passage->error) passage->error = error;
}

// NULL, after noting the error, unless it has this tag and, if it is a string, this size.
static const Value *take_field(Passage *passage, Tag tag, size_t size) {
    const Value *field = array_find_int(passage->fields, passage->index++);
    if (field && (field->tag != tag || (tag == TAG_STRING && field->string->length != size))) field = NULL;
    if (!field) passage_refuse(passage, BAD_FIELD - (int)passage->offset);
    passage->offset += size;
    return field;
}

static uint32_t pass_number(Passage *passage, uint32_t number, size_t size) {
    if (!passage->is_reading) array_append(passage->fields, value_int((int32_t)number));
    const Value *field = take_field(passage, TAG_INT, size);
    return field ? (uint32_t)field->integer : 0;
}

uint32_t pass_word(Passage *passage, uint32_t word) { return pass_number(passage, word, sizeof word); }

uint64_t pass_long(Passage *passage, uint64_t word) {
    uint64_t low = pass_word(passage, (uint32_t)word);
    return (uint64_t)pass_word(passage, (uint32_t)(word >> 32)) << 32 | low;
}

void pass_words(Passage *passage, uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) words[i] = pass_word(passage, words[i]);
}

void pass_longs(Passage *passage, void *words, size_t count) {
    for (uint64_t *word = words; count--; word++) *word = pass_long(passage, *word);
}

void pass_bytes(Passage *passage, uint8_t *bytes, size_t size, size_t used) {
    memset(bytes + used, 0, size - used);
    if (!passage->is_reading) array_append(passage->fields, value_from_bytes((const char *)bytes, size));
    const Value *field = take_field(passage, TAG_STRING, size);
    if (field) memcpy(bytes, field->string->bytes, size);
}

uint32_t pass_fill(Passage *passage, uint32_t fill, size_t field_size, size_t block_size) {
    fill = pass_number(passage, fill, field_size);
    if (fill >= block_size) passage_refuse(passage, BAD_STATE);
    return fill % block_size;
}

uint64_t pass_ending(Passage *passage, uint64_t length, uint8_t *block, size_t block_size) {
    length = pass_long(passage, length * 8) / 8;
    pass_bytes(passage, block, block_size, length % block_size);
    return length;
}
