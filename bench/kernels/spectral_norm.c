// C twin of spectral_norm.php: spectral norm by power iteration.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double entry(int row, int col) {
    int diagonal = row + col;
    return 1.0 / (diagonal * (diagonal + 1) / 2 + row + 1);
}

static void multiply(const double *vector, double *result, int n) {
    for (int row = 0; row < n; row++) {
        double sum = 0.0;
        for (int col = 0; col < n; col++) sum += entry(row, col) * vector[col];
        result[row] = sum;
    }
}

static void multiply_transposed(const double *vector, double *result, int n) {
    for (int col = 0; col < n; col++) {
        double sum = 0.0;
        for (int row = 0; row < n; row++) sum += entry(row, col) * vector[row];
        result[col] = sum;
    }
}

static double dot(const double *a, const double *b, int n) {
    double sum = 0.0;
    for (int i = 0; i < n; i++) sum += a[i] * b[i];
    return sum;
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 1000;

    double *current = malloc(n * sizeof(double));
    double *previous = malloc(n * sizeof(double));
    double *scratch = malloc(n * sizeof(double));
    for (int i = 0; i < n; i++) current[i] = 1.0;
    for (int round = 0; round < 20; round++) {
        double *spare = previous;
        previous = current;
        current = spare;
        multiply(previous, scratch, n);
        multiply_transposed(scratch, current, n);
    }

    double sum = 0.0;
    for (int i = 0; i < n; i++) sum += current[i];
    printf("norm %.12f\n", sqrt(dot(current, previous, n) / dot(previous, previous, n)));
    printf("vector sum %.6f\n", sum);
    free(current);
    free(previous);
    free(scratch);
    return 0;
}
