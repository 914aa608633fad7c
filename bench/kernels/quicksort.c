// C twin of quicksort.php: quicksort, then binary searches in the sorted keys.
#include <stdio.h>
#include <stdlib.h>

static void quicksort(int *keys, int low, int high) {
    if (low >= high) return;
    int pivot = keys[(low + high) / 2], i = low, j = high;
    while (i <= j) {
        while (keys[i] < pivot) i++;
        while (keys[j] > pivot) j--;
        if (i <= j) {
            int held = keys[i];
            keys[i++] = keys[j];
            keys[j--] = held;
        }
    }
    quicksort(keys, low, j);
    quicksort(keys, i, high);
}

static int lower_bound(const int *keys, int count, int wanted) {
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (keys[middle] < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int main(int argc, char **argv) {
    int rounds = argc > 1 ? atoi(argv[1]) : 61;
    int count = 30000, *keys = calloc(count, sizeof *keys);
    long seed = 19, ranks = 0;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < count; i++) {
            seed = seed * 48271 % 2147483647;
            keys[i] = seed % 1000000;
        }
        quicksort(keys, 0, count - 1);
        for (int i = 0; i < 10000; i++) ranks += lower_bound(keys, count, i * 7919 % 1000000);
    }
    printf("median %d, sum of ranks %ld\n", keys[15000], ranks);
    free(keys);
    return 0;
}
