// C twin of life.php: the game of life on a torus.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int width, height;
    unsigned char *cells;
} World;

static World create(int width, int height, long seed) {
    World world = {width, height, malloc(width * height)};
    for (int i = 0; i < width * height; i++) {
        seed = seed * 48271 % 2147483647;
        world.cells[i] = seed % 3 == 0;
    }
    return world;
}

static int neighbours(const World *w, int x, int y) {
    int count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy)
                count += w->cells[(y + dy + w->height) % w->height * w->width + (x + dx + w->width) % w->width];
    return count;
}

static void step(World *w) {
    unsigned char *next = malloc(w->width * w->height);
    for (int y = 0; y < w->height; y++)
        for (int x = 0; x < w->width; x++) {
            int around = neighbours(w, x, y);
            next[y * w->width + x] = around == 3 || (w->cells[y * w->width + x] && around == 2);
        }
    free(w->cells);
    w->cells = next;
}

static long population(const World *w) {
    long count = 0;
    for (int i = 0; i < w->width * w->height; i++) count += w->cells[i];
    return count;
}

int main(int argc, char **argv) {
    int generations = argc > 1 ? atoi(argv[1]) : 780;
    World world = create(120, 90, 5);
    long lived = 0;
    for (int generation = 0; generation < generations; generation++) {
        step(&world);
        lived += population(&world);
    }
    printf("population %ld, cell-generations %ld\n", population(&world), lived);
    free(world.cells);
    return 0;
}
