// C twin of bignum.php: big-number factorials and squares.
#include <stdio.h>
#include <stdlib.h>

#define BASE 10000000

typedef struct {
    long *limbs;
    int count;
} Number;

static void scale(Number *number, long factor) {
    long carry = 0;
    for (int i = 0; i < number->count; i++) {
        carry += number->limbs[i] * factor;
        number->limbs[i] = carry % BASE;
        carry /= BASE;
    }
    if (carry > 0) number->limbs[number->count++] = carry;
}

static Number multiply(Number a, Number b) {
    Number product = {calloc(a.count + b.count, sizeof(long)), a.count + b.count};
    for (int i = 0; i < a.count; i++) {
        long carry = 0;
        for (int j = 0; j < b.count; j++) {
            long sum = product.limbs[i + j] + a.limbs[i] * b.limbs[j] + carry;
            product.limbs[i + j] = sum % BASE;
            carry = sum / BASE;
        }
        product.limbs[i + b.count] = carry;
    }
    while (product.count > 1 && product.limbs[product.count - 1] == 0) product.count--;
    return product;
}

int main(int argc, char **argv) {
    int rounds = argc > 1 ? atoi(argv[1]) : 94;
    long limbs = 0, checksum = 0;
    for (int round = 0; round < rounds; round++) {
        int last = 800 + round % 50;
        Number factorial = {malloc(last * sizeof(long)), 1};
        factorial.limbs[0] = 1;
        for (int factor = 2; factor <= last; factor++) scale(&factorial, factor);
        Number square = multiply(factorial, factorial), fourth = multiply(square, square);
        limbs += fourth.count;
        for (int i = 0; i < fourth.count; i++) checksum += fourth.limbs[i];
        free(factorial.limbs);
        free(square.limbs);
        free(fourth.limbs);
    }
    printf("limbs %ld, checksum %ld\n", limbs, checksum);
    return 0;
}
