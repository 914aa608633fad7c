// rt/ext/mysqlnd/packet.h: the numbers and strings that MySQL's packets are made of.
//
// A Packet borrows its bytes. Reading past its end gives zeros and sets `is_short`, so one check after the last field
// is enough.
#pragma once

#include "base/byte_order.h"
#include "rt/core/values/buffer.h"

typedef struct Packet {
    const uint8_t *at, *end;
    bool is_short;
} Packet;

typedef struct PacketText {
    const char *bytes;
    size_t length;
} PacketText;

// First bytes, of a packet or of a counted number.
enum {
    MARK_OK = 0,
    MARK_NULL = 251,
    MARK_LOCAL_FILE = 251,
    MARK_TWO_BYTES = 252,
    MARK_THREE_BYTES = 253,
    MARK_EIGHT_BYTES = 254,
    MARK_END = 254,
};

INLINE size_t packet_left(const Packet *packet) { return (size_t)(packet->end - packet->at); }
// Whether it ends a run of columns or rows.
INLINE bool packet_is_end(const Packet *packet) { return *packet->at == MARK_END && packet_left(packet) < 9; }

INLINE PacketText packet_take(Packet *packet, uint64_t length) {
    if (UNLIKELY(length > packet_left(packet))) {
        packet->is_short = true;
        return (PacketText){"", 0};
    }
    packet->at += length;
    return (PacketText){(const char *)packet->at - length, length};
}

// Least significant byte first.
INLINE uint64_t packet_fixed(Packet *packet, size_t size) {
    PacketText text = packet_take(packet, size);
    return load_little(text.bytes, text.length);
}

INLINE uint64_t packet_counted(Packet *packet) {
    uint64_t first = packet_fixed(packet, 1);
    if (LIKELY(first < MARK_TWO_BYTES)) return first;
    return packet_fixed(packet, first == MARK_TWO_BYTES ? 2 : first == MARK_THREE_BYTES ? 3 : 8);
}

INLINE PacketText packet_text(Packet *packet) { return packet_take(packet, packet_counted(packet)); }

INLINE void packet_add_fixed(Buffer *buffer, uint64_t number, size_t size) {
    store_little(buffer_reserve(buffer, size), number, size);
    buffer->length += size;
}

INLINE void packet_add_text(Buffer *buffer, const String *text) {
    bool is_brief = text->length < MARK_NULL;
    if (!is_brief) packet_add_fixed(buffer, MARK_EIGHT_BYTES, 1);
    packet_add_fixed(buffer, text->length, is_brief ? 1 : 8);
    buffer_add_string(buffer, text);
}
