// C twin of mandelbrot.php: Mandelbrot escape times.
#include <stdio.h>
#include <stdlib.h>

#define MAX_ITERATIONS 200

int main(int argc, char **argv) {
    int width = argc > 1 ? atoi(argv[1]) : 800;
    int height = width * 4 / 5;

    double left = -2.2, top = -1.2, pixel = 3.0 / width;
    long inside = 0, iterations = 0, checksum = 0;

    for (int row = 0; row < height; row++) {
        double cy = top + row * pixel;
        for (int col = 0; col < width; col++) {
            double cx = left + col * pixel;
            double x = 0, y = 0;
            int n = 0;
            while (n < MAX_ITERATIONS && x * x + y * y <= 4) {
                double next_x = x * x - y * y + cx;
                y = 2 * x * y + cy;
                x = next_x;
                n++;
            }
            if (n == MAX_ITERATIONS) inside++;
            iterations += n;
            checksum = (checksum * 31 + n) % 1000000007;
        }
    }

    printf("%dx%d, inside %ld\n", width, height, inside);
    printf("iterations %ld, checksum %ld\n", iterations, checksum);
    printf("area %.6f\n", inside * pixel * pixel);
    return 0;
}
