// rt/ext/gd/avif.c: AVIF, on libavif. Debian's libgd is compiled for a version of that which has no static archive.
#include <avif/avif.h>

#include "rt/ext/gd/image.h"

enum { CHANNELS = 4, DEPTH = 8, FULL_CHROMA_QUALITY = 90 };

static uint8_t *pixel_at(const avifRGBImage *pixels, int x, int y) {
    return pixels->pixels + (size_t)y * pixels->rowBytes + (size_t)x * CHANNELS;
}

// From libgd's memory, which counts against the limit.
static bool make_pixels(avifRGBImage *pixels, const avifImage *image) {
    avifRGBImageSetDefaults(pixels, image);
    pixels->depth = DEPTH;
    pixels->rowBytes = image->width * CHANNELS;
    return (pixels->pixels = gdMalloc((size_t)pixels->rowBytes * image->height));
}

// libgd has seven bits of transparency, where AVIF has eight of opacity.
static int color_of(const uint8_t *pixel) {
    return gdTrueColorAlpha(pixel[0], pixel[1], pixel[2], gdAlphaMax - (pixel[3] >> 1));
}

static void set_pixel(uint8_t *pixel, int color) {
    int alpha = gdTrueColorGetAlpha(color);
    pixel[0] = gdTrueColorGetRed(color);
    pixel[1] = gdTrueColorGetGreen(color);
    pixel[2] = gdTrueColorGetBlue(color);
    pixel[3] = (uint8_t)(UINT8_MAX - (alpha << 1 | alpha >> 6));
}

static bool fill_canvas(gdImagePtr canvas, avifDecoder *decoder) {
    avifRGBImage pixels = {0};
    bool is_read = avifDecoderNextImage(decoder) == AVIF_RESULT_OK && decoder->image->width == (uint32_t)canvas->sx &&
                   decoder->image->height == (uint32_t)canvas->sy && make_pixels(&pixels, decoder->image) &&
                   avifImageYUVToRGB(decoder->image, &pixels) == AVIF_RESULT_OK;
    for (int y = 0; is_read && y < canvas->sy; y++)
        for (int x = 0; x < canvas->sx; x++) canvas->tpixels[y][x] = color_of(pixel_at(&pixels, x, y));
    gdFree(pixels.pixels);
    canvas->saveAlphaFlag = true;
    return is_read;
}

// The canvas is made from the header, so that an image past the limit is refused before it is decoded.
gdImagePtr avif_decode(int size, void *bytes) {
    avifDecoder *decoder = avifDecoderCreate();
    if (!decoder) return NULL;
    decoder->strictFlags &= ~(avifStrictFlags)AVIF_STRICT_PIXI_REQUIRED;  // which older writers leave out
    bool has_header = avifDecoderSetIOMemory(decoder, bytes, (size_t)size) == AVIF_RESULT_OK &&
                      avifDecoderParse(decoder) == AVIF_RESULT_OK;
    gdImagePtr canvas =
        has_header ? gdImageCreateTrueColor((int)decoder->image->width, (int)decoder->image->height) : NULL;
    if (canvas && !fill_canvas(canvas, decoder)) {
        gdImageDestroy(canvas);
        canvas = NULL;
    }
    avifDecoderDestroy(decoder);
    return canvas;
}

static bool fill_image(avifImage *image, gdImagePtr canvas) {
    avifRGBImage pixels;
    image->colorPrimaries = AVIF_COLOR_PRIMARIES_BT709;
    image->transferCharacteristics = AVIF_TRANSFER_CHARACTERISTICS_SRGB;
    image->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_BT709;
    if (!make_pixels(&pixels, image)) return false;
    for (int y = 0; y < canvas->sy; y++)
        for (int x = 0; x < canvas->sx; x++) set_pixel(pixel_at(&pixels, x, y), gdImageGetTrueColorPixel(canvas, x, y));
    bool is_converted = avifImageRGBToYUV(image, &pixels) == AVIF_RESULT_OK;
    gdFree(pixels.pixels);
    return is_converted;
}

void *avif_encode(gdImagePtr canvas, int *size, int quality, int speed) {
    avifImage *image =
        avifImageCreate((uint32_t)canvas->sx, (uint32_t)canvas->sy, DEPTH,
                        quality >= FULL_CHROMA_QUALITY ? AVIF_PIXEL_FORMAT_YUV444 : AVIF_PIXEL_FORMAT_YUV420);
    avifEncoder *encoder = image ? avifEncoderCreate() : NULL;
    avifRWData output = AVIF_DATA_EMPTY;
    if (encoder) {
        encoder->quality = encoder->qualityAlpha = quality;
        encoder->speed = speed;
        bool is_written = fill_image(image, canvas) && avifEncoderWrite(encoder, image, &output) == AVIF_RESULT_OK;
        *size = is_written && output.size <= INT_MAX ? (int)output.size : 0;
        avifEncoderDestroy(encoder);
    }
    void *bytes = encoder && *size ? gdMalloc(output.size) : NULL;
    if (bytes) memcpy(bytes, output.data, output.size);
    avifRWDataFree(&output);
    if (image) avifImageDestroy(image);
    return bytes;
}
