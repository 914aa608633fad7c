// rt/ext/gmp/integer.h: GMP objects, and the other values that stand for big integers.
#pragma once

#include <gmp.h>
#include <limits.h>

#include "gmp_stubs.h"
#include "rt/ext/api.h"

// Makes a lack of memory in GMP a fatal error. Call it before any other use of the library.
void integers_prepare(void);
// Ends the program as an allocation would, where GMP would abort.
void integer_check_size(double bits);
// GMP's own functions for these take a `long`, which on Windows has 32 bits.
void integer_set_int(mpz_ptr number, int64_t value);
// Its sign, and as many of its lowest bits as fit.
int64_t integer_to_int(mpz_srcptr number);
INLINE unsigned long count_for_gmp(int64_t count) {
    return (uint64_t)count < ULONG_MAX ? (unsigned long)count : ULONG_MAX;
}

void integer_power(mpz_ptr result, mpz_srcptr base, unsigned long exponent);

typedef struct Integer {
    mpz_t number;
} Integer;

INLINE mpz_ptr integer_of(Object *object) { return NATIVE(Integer, object)->number; }
INLINE Object *integer_new(void) { return object_new(CLASS(GMP)); }

// A view of an argument. It allocates only for a string.
typedef struct Operand {
    mpz_srcptr number;
    mpz_t own;
    mp_limb_t limb;
} Operand;

INLINE void operand_release(Operand *operand) {
    if (operand->number == operand->own && operand->own->_mp_d != &operand->limb) mpz_clear(operand->own);
}

// Argument `position` (from 1), or for zero an operator's operand. Does nothing after a throw, and is zero then.
mpz_srcptr gmp_read_operand(Operand *operand, Value value, uint32_t position);
// Declares `name`, which lasts until the end of the block.
#define OPERAND(name, value, position)                                \
    __attribute__((cleanup(operand_release))) Operand name##_operand; \
    mpz_srcptr name = gmp_read_operand(&name##_operand, value, position)

String *integer_to_string(mpz_srcptr number, int base);
