// C twin of floyd_warshall.php: all-pairs shortest paths.
#include <stdio.h>
#include <stdlib.h>

#define UNREACHABLE 1000000000
#define N 150

static int dist[N][N];

int main(int argc, char **argv) {
    int graphs = argc > 1 ? atoi(argv[1]) : 20;
    long seed = 11, sum = 0;
    int diameter = 0;

    for (int graph = 0; graph < graphs; graph++) {
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < N; j++) {
                seed = seed * 48271 % 2147483647;
                dist[i][j] = seed % 16 == 0 ? 1 + (seed >> 8) % 100 : UNREACHABLE;
            }
            dist[i][i] = 0;
        }

        for (int k = 0; k < N; k++)
            for (int i = 0; i < N; i++)
                for (int j = 0; j < N; j++)
                    if (dist[i][k] + dist[k][j] < dist[i][j]) dist[i][j] = dist[i][k] + dist[k][j];

        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
                if (dist[i][j] < UNREACHABLE) {
                    sum += dist[i][j];
                    if (dist[i][j] > diameter) diameter = dist[i][j];
                }
    }
    printf("sum of distances %ld, diameter %d\n", sum, diameter);
    return 0;
}
