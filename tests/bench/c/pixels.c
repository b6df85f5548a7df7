// Port of pixels.ts. The rounded quotients are whole-number divisions, as anyone would write them in C.
#include <stdlib.h>

#include "support.h"

static int32_t width, height, seed = 1;
static uint8_t picture[32 * 24], blurred[32 * 24];

static int32_t next_random(int32_t limit) {
    seed = (seed * 75 + 74) % 65537;
    return seed % limit;
}

static int32_t get_pixel(int32_t x, int32_t y) {
    return x < 0 || y < 0 || x >= width || y >= height ? 0 : picture[y * width + x];
}

static void set_pixel(int32_t x, int32_t y, int32_t colour) {
    if (x >= 0 && y >= 0 && x < width && y < height) picture[y * width + x] = colour;
}

static void draw_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, int32_t colour) {
    int32_t dx = abs(x1 - x0), dy = -abs(y1 - y0), sx = x0 < x1 ? 1 : -1, sy = y0 < y1 ? 1 : -1, error = dx + dy;
    for (;;) {
        set_pixel(x0, y0, colour);
        if (x0 == x1 && y0 == y1) break;
        int32_t twice = 2 * error;
        if (twice >= dy) error += dy, x0 += sx;
        if (twice <= dx) error += dx, y0 += sy;
    }
}

static void burn(void) {
    for (int32_t x = 0; x < width; x++) set_pixel(x, height - 1, 128 + next_random(128));
    for (int32_t y = 0; y < height - 1; y++) {
        for (int32_t x = 0; x < width; x++) {
            int32_t heat =
                get_pixel(x - 1, y + 1) + get_pixel(x, y + 1) + get_pixel(x + 1, y + 1) + get_pixel(x, y + 2);
            set_pixel(x, y, heat / 4 > 2 ? heat / 4 - 2 : 0);
        }
    }
}

static void blur(void) {
    for (int32_t i = 1; i < width * height - 1; i++)
        blurred[i] = (picture[i - 1] + picture[i] + picture[i + 1] + 1) / 3;
}

int main(void) {
    width = input(32), height = input(24);
    int32_t checksum = 0;
    for (int32_t frames = input(10); frames > 0; frames--) {
        burn();
        for (int32_t n = 0; n < 6; n++) {
            int32_t x0 = next_random(width), y0 = next_random(height), x1 = next_random(width);
            draw_line(x0, y0, x1, next_random(height), 255);
        }
        blur();
        for (int32_t i = 0; i < width * height; i++) checksum = (checksum * 31 + blurred[i]) & 0xfffff;
    }
    print_labelled("checksum ", checksum);
    print_text("\n");
}
