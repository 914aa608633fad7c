// C twin of union_find.php: union-find over random edges.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int components, *parent, *size;
} Sets;

static Sets create(int count) {
    Sets sets = {count, malloc(count * sizeof(int)), malloc(count * sizeof(int))};
    for (int i = 0; i < count; i++) {
        sets.parent[i] = i;
        sets.size[i] = 1;
    }
    return sets;
}

static int find(Sets *sets, int node) {
    if (sets->parent[node] != node) sets->parent[node] = find(sets, sets->parent[node]);
    return sets->parent[node];
}

static bool unite(Sets *sets, int a, int b) {
    a = find(sets, a);
    b = find(sets, b);
    if (a == b) return false;
    if (sets->size[a] < sets->size[b]) {
        int held = a;
        a = b;
        b = held;
    }
    sets->parent[b] = a;
    sets->size[a] += sets->size[b];
    sets->components--;
    return true;
}

int main(int argc, char **argv) {
    int rounds = argc > 1 ? atoi(argv[1]) : 120;
    int nodes = 20000, largest = 0;
    long seed = 3, cycles = 0, components = 0;
    for (int round = 0; round < rounds; round++) {
        Sets sets = create(nodes);
        for (int edge = 0; edge < 2 * nodes; edge++) {
            seed = seed * 48271 % 2147483647;
            if (!unite(&sets, seed % nodes, seed / nodes % nodes)) cycles++;
        }
        components += sets.components;
        for (int i = 0; i < nodes; i++)
            if (sets.size[i] > largest) largest = sets.size[i];
        free(sets.parent);
        free(sets.size);
    }
    printf("cycles %ld, components %ld, largest %d\n", cycles, components, largest);
    return 0;
}
