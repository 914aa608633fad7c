// C twin of fib.php: doubly recursive Fibonacci.
#include <stdio.h>
#include <stdlib.h>

static long fib(int n) {
    if (n < 2) return n;
    return fib(n - 1) + fib(n - 2);
}

static long fib_by_loop(int n) {
    long current = 0, next = 1;
    for (int i = 0; i < n; i++) {
        long sum = current + next;
        current = next;
        next = sum;
    }
    return current;
}

int main(int argc, char **argv) {
    int limit = argc > 1 ? atoi(argv[1]) : 36;

    long total = 0;
    int mismatches = 0;
    for (int n = 0; n <= limit; n++) {
        long value = fib(n);
        if (value != fib_by_loop(n)) mismatches++;
        if (n > limit - 3) printf("fib(%d) = %ld\n", n, value);
        total += value;
    }
    printf("total %ld, mismatches %d\n", total, mismatches);
    return 0;
}
