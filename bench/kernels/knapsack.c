// C twin of knapsack.php: the 0/1 knapsack with two rolling rows.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int weight;
    long value;
} Item;

static long max(long a, long b) { return a > b ? a : b; }

static long best_value(const Item *items, int count, int capacity) {
    long *previous = calloc(capacity + 1, sizeof(long)), *current = calloc(capacity + 1, sizeof(long));
    for (int i = 0; i < count; i++) {
        Item item = items[i];
        for (int room = 0; room <= capacity; room++) {
            if (item.weight > room)
                current[room] = previous[room];
            else
                current[room] = max(previous[room], previous[room - item.weight] + item.value);
        }
        long *held = previous;
        previous = current;
        current = held;
    }
    long best = previous[capacity];
    free(previous);
    free(current);
    return best;
}

int main(int argc, char **argv) {
    int rounds = argc > 1 ? atoi(argv[1]) : 160;
    long seed = 7, total = 0, best = 0;
    for (int round = 0; round < rounds; round++) {
        Item items[100];
        for (int i = 0; i < 100; i++) {
            seed = seed * 48271 % 2147483647;
            items[i] = (Item){1 + seed % 400, 1 + (seed >> 10) % 1000};
        }
        long value = best_value(items, 100, 5000 + round % 100);
        total += value;
        best = max(best, value);
    }
    printf("total %ld, best %ld\n", total, best);
    return 0;
}
