// C twin of convolution.php: blurring and sharpening a grey image.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int width = 200, height = 150;

static int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

static uint8_t *convolve(const uint8_t *image, const int weights[3][3], int divisor) {
    uint8_t *result = malloc(width * height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int dy = 0; dy < 3; dy++) {
                int offset = clamp(y + dy - 1, 0, height - 1) * width;
                for (int dx = 0; dx < 3; dx++) sum += weights[dy][dx] * image[offset + clamp(x + dx - 1, 0, width - 1)];
            }
            result[y * width + x] = clamp(sum / divisor, 0, 255);
        }
    return result;
}

static long difference(const uint8_t *a, const uint8_t *b, int length) {
    long total = 0;
    for (int i = length - 1; i >= 0; i--) total += abs(a[i] - b[i]);
    return total;
}

int main(int argc, char **argv) {
    static const int blur[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}},
                     sharpen[3][3] = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}};
    int frames = argc > 1 ? atoi(argv[1]) : 125;
    long change = 0;
    for (int frame = 0; frame < frames; frame++) {
        uint8_t *image = malloc(width * height);
        for (int i = 0; i < width * height; i++) image[i] = (i % width + frame) ^ i / width * 3;
        uint8_t *blurred = convolve(image, blur, 16), *sharpened = convolve(blurred, sharpen, 1);
        change += difference(image, sharpened, width * height);
        free(image);
        free(blurred);
        free(sharpened);
    }
    printf("total change %ld\n", change);
    return 0;
}
