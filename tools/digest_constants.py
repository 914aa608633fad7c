"""Computes the tables of rt/ext/hash/tiger.c and haval.c, in the ways that their designers published.

Usage: digest_constants.py OUTPUT
"""

import struct
import sys
from pathlib import Path

MASK = (1 << 64) - 1
TIGER_TITLE = b"Tiger - A Fast New Hash Function, by Ross Anderson and Eli Biham"
HAVAL_WORD_COUNT = 8 + 4 * 32


def tiger_schedule(x: list[int]) -> None:
    def add(target: int, amount: int) -> None:
        x[target] = (x[target] + amount) & MASK

    add(0, -(x[7] ^ 0xA5A5A5A5A5A5A5A5))
    x[1] ^= x[0]
    add(2, x[1])
    add(3, -(x[2] ^ ~x[1] << 19))
    x[4] ^= x[3]
    add(5, x[4])
    add(6, -(x[5] ^ (~x[4] & MASK) >> 23))
    x[7] ^= x[6]
    add(0, x[7])
    add(1, -(x[0] ^ ~x[7] << 19))
    x[2] ^= x[1]
    add(3, x[2])
    add(4, -(x[3] ^ (~x[2] & MASK) >> 23))
    x[5] ^= x[4]
    add(6, x[5])
    add(7, -(x[6] ^ 0x0123456789ABCDEF))


def tiger_compress(state: list[int], boxes: list[list[int]]) -> list[int]:
    words = list(struct.unpack("<8Q", TIGER_TITLE))
    a, b, c = state
    for factor in (5, 7, 9):
        for word in words:
            c ^= word
            part = c.to_bytes(8, "little")
            a = (a - (boxes[0][part[0]] ^ boxes[1][part[2]] ^ boxes[2][part[4]] ^ boxes[3][part[6]])) & MASK
            b = (b + (boxes[3][part[1]] ^ boxes[2][part[3]] ^ boxes[1][part[5]] ^ boxes[0][part[7]])) * factor & MASK
            a, b, c = b, c, a
        tiger_schedule(words)
    return [a ^ state[0], (b - state[1]) & MASK, (c + state[2]) & MASK]


def tiger_boxes() -> list[list[int]]:
    """Each column of bytes starts in order, and is shuffled by Tiger itself, which uses the boxes as they stand."""
    boxes = [[0x0101010101010101 * row for row in range(256)] for _ in range(4)]
    state = [0x0123456789ABCDEF, 0xFEDCBA9876543210, 0xF096A5B4C3B2E187]
    for turn in range(5 * 256 * 4):
        if turn % 3 == 0:
            state = tiger_compress(state, boxes)
        box, row = boxes[turn % 4], turn // 4 % 256
        for column, other in enumerate(state[turn % 3].to_bytes(8, "little")):
            difference = (box[row] ^ box[other]) & 0xFF << 8 * column
            box[row] ^= difference
            box[other] ^= difference
    return boxes


def arctangent_of_inverse(number: int, one: int) -> int:
    return sum((-1) ** (power // 2 % 2) * (one // (number**power * power)) for power in range(1, one.bit_length(), 2))


def words_of_pi(count: int) -> list[int]:
    """The fraction, by Machin's formula, with two more words to absorb the rounding."""
    one = 1 << 32 * (count + 2)
    pi = 16 * arctangent_of_inverse(5, one) - 4 * arctangent_of_inverse(239, one)
    return [pi >> 32 * (count + 1 - index) & 0xFFFFFFFF for index in range(count)]


def braces(numbers: list[int]) -> str:
    return "{" + ",".join(map(hex, numbers)) + "}"


def main(output: Path) -> None:
    output.write_text(
        '#include "rt/ext/hash/blocks.h"\n'
        f"const uint64_t tiger_boxes[][256] = {{{','.join(map(braces, tiger_boxes()))}}};\n"
        f"const uint32_t words_of_pi[] = {braces(words_of_pi(HAVAL_WORD_COUNT))};\n",
        encoding="ascii",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
