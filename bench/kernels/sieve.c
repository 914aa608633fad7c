// C twin of sieve.php: the sieve of Eratosthenes.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int *primes_up_to(int limit, int *count) {
    bool *is_prime = malloc(limit + 1);
    memset(is_prime, true, limit + 1);
    for (int p = 2; p * p <= limit; p++) {
        if (is_prime[p]) {
            for (int multiple = p * p; multiple <= limit; multiple += p) is_prime[multiple] = false;
        }
    }

    int *primes = malloc((limit / 2 + 1) * sizeof(int));
    int found = 0;
    for (int n = 2; n <= limit; n++) {
        if (is_prime[n]) primes[found++] = n;
    }
    free(is_prime);
    *count = found;
    return primes;
}

static int count_twins(const int *primes, int count) {
    int twins = 0;
    for (int i = 1; i < count; i++) {
        if (primes[i] - primes[i - 1] == 2) twins++;
    }
    return twins;
}

int main(int argc, char **argv) {
    int size = argc > 1 ? atoi(argv[1]) : 600000;

    long found = 0, twins = 0, checksum = 0;
    for (int round = 0; round < 60; round++) {
        int count;
        int *primes = primes_up_to(size + round * 1000, &count);
        found += count;
        twins += count_twins(primes, count);
        long sum = 0;
        for (int i = 0; i < count; i++) sum += primes[i];
        checksum = (checksum * 31 + sum) % 1000000007;
        free(primes);
    }

    printf("primes %ld, twin pairs %ld\n", found, twins);
    printf("checksum %ld\n", checksum);
    return 0;
}
