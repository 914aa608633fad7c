// sema/lower/format.c: sprintf() with a constant format of only %s, %d and %% is a join, as it is in PHP. That shows:
// variables are read as their turn comes, and traces have no call.
#include "base/memory.h"
#include "sema/lower/lower.h"

enum { LONGEST_FORMAT = 255 };

// The number of placeholders, or -1 if there is any other kind.
static int count_placeholders(const String *format) {
    int count = 0;
    for (size_t i = 0; i < format->length; i++) {
        if (format->bytes[i] != '%') continue;
        char letter = format->bytes[++i];
        if (letter != 's' && letter != 'd' && letter != '%') return -1;
        count += letter != '%';
    }
    return count;
}

// Splits the format into the texts around its placeholders, and the placeholders' letters.
static void split_format(const String *format, Text *texts, char *letters) {
    char *start = NEW_ARRAY(char, format->length + 1), *end = start;
    for (size_t i = 0; i < format->length; i++) {
        if (format->bytes[i] != '%' || format->bytes[++i] == '%') {
            *end++ = format->bytes[i];
            continue;
        }
        *texts++ = (Text){start, (size_t)(end - start)};
        *letters++ = format->bytes[i];
        start = ++end;
    }
    *texts = (Text){start, (size_t)(end - start)};
}

static Operand join_formatted(Lowering *lowering, const String *format, const Operand *values, uint32_t count) {
    Text *texts = NEW_ARRAY(Text, count + 1);
    char *letters = NEW_ARRAY(char, count + 1);
    split_format(format, texts, letters);
    if (count == 0) return text_constant(lowering, texts[0]);
    uint32_t size = count, filled = 0;
    for (uint32_t i = 0; i <= count; i++) size += texts[i].length > 0;
    Operand range = operand_reserve(lowering, size);
    for (uint32_t i = 0; i <= count; i++) {
        if (texts[i].length) move_into(lowering, part_of(range, filled++, 1), text_constant(lowering, texts[i]));
        if (letters[i] == 'd')
            EMIT(lowering, CAST, .result = part_of(range, filled++, 1), WITH(values[i]), .detail = TAG_INT);
        else if (letters[i])
            text_into(lowering, part_of(range, filled++, 1), values[i]);
    }
    return EMIT(lowering, JOIN, WITH(range));
}

Operand lower_simple_format(Lowering *lowering, const Node *arguments) {
    Value format = arguments->count ? fold_here(&lowering->around, arguments->items[0]) : VALUE_UNDEFINED;
    uint32_t count = arguments->count - 1;
    if (format.tag != TAG_STRING || format.string->length > LONGEST_FORMAT ||
        count_placeholders(format.string) != (int)count)
        return NO_OPERAND;
    Operand *values = NEW_ARRAY(Operand, count + 1);
    for (uint32_t i = 0; i < count; i++) values[i] = lower_expression(lowering, arguments->items[i + 1]);
    return join_formatted(lowering, format.string, values, count);
}
