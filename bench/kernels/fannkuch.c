// C twin of fannkuch.php: pancake flips over all permutations.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void swap(int *a, int *b) {
    int held = *a;
    *a = *b;
    *b = held;
}

static int count_flips(const int *items, int size) {
    int stack[size];
    memcpy(stack, items, sizeof stack);
    int flips = 0, top;
    while ((top = stack[0]) != 0) {
        for (int low = 0, high = top; low < high; low++, high--) swap(&stack[low], &stack[high]);
        flips++;
    }
    return flips;
}

static bool next_permutation(int *items, int size) {
    int last = size - 1, pivot = last - 1;
    while (pivot >= 0 && items[pivot] > items[pivot + 1]) pivot--;
    if (pivot < 0) return false;

    int larger = last;
    while (items[larger] < items[pivot]) larger--;
    swap(&items[pivot], &items[larger]);

    for (int low = pivot + 1, high = last; low < high; low++, high--) swap(&items[low], &items[high]);
    return true;
}

static void fannkuch(int n, int rounds) {
    for (int size = n - rounds + 1; size <= n; size++) {
        int items[size];
        for (int i = 0; i < size; i++) items[i] = i;
        int most = 0;
        long checksum = 0, seen = 0;
        do {
            int flips = count_flips(items, size);
            if (flips > most) most = flips;
            checksum += seen % 2 == 0 ? flips : -flips;
            seen++;
        } while (next_permutation(items, size));
        printf("n=%d: permutations %ld, most flips %d, checksum %ld\n", size, seen, most, checksum);
    }
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 10;
    fannkuch(n, n < 3 ? n : 3);
    return 0;
}
