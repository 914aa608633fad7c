// C twin of matmul.php: textbook multiplication of square matrices.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double *random_matrix(int n, long seed) {
    double *matrix = malloc(sizeof(double) * n * n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            seed = seed * 48271 % 2147483647;
            matrix[i * n + j] = seed / 2147483647.0 - 0.5;
        }
    }
    return matrix;
}

static double *matrix_multiply(const double *a, const double *b, int n) {
    double *product = malloc(sizeof(double) * n * n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
            product[i * n + j] = sum;
        }
    }
    return product;
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 250;

    double *result = random_matrix(n, 20011);
    for (int round = 1; round <= 8; round++) {
        double *factor = random_matrix(n, 7919 * round);
        double *product = matrix_multiply(result, factor, n);
        free(factor);
        free(result);
        result = product;
    }

    double trace = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        trace += result[i * n + i];
        for (int j = 0; j < n; j++) squares += result[i * n + j] * result[i * n + j];
    }
    printf("trace %.4f\n", trace);
    printf("frobenius norm %.4f\n", sqrt(squares));
    free(result);
    return 0;
}
