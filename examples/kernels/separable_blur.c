// Both passes of blur_rows.glsl and blur_columns.glsl. Each pixel is four numbers in a row.
#include <stdlib.h>
#include <string.h>

static int clamp(int value, int last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

static float weight(int offset, int radius)
{
    return (float)(radius + 1 - abs(offset)) / (float)((radius + 1) * (radius + 1));
}

// `padded` has room for the row with its edge pixels repeated, so the inner loop needs no clamp.
static void blur_row(const Arrays *k, size_t y, float *restrict padded)
{
    int width = k->output_size.x, radius = k->radius;
    const uint8_t *pixels = k->image + 4 * y * width;
    for (int x = -radius; x < width + radius; x++)
        for (int c = 0; c < 4; c++)
            padded[4 * (x + radius) + c] =
                (float)pixels[4 * clamp(x, width - 1) + c] * (1 / 255.0f);
    float *restrict row = memset(k->rows + 4 * y * width, 0, 4 * width * sizeof *row);
    for (int offset = -radius; offset <= radius; offset++)
        for (int i = 0; i < 4 * width; i++)
            row[i] += weight(offset, radius) * padded[4 * (offset + radius) + i];
}

static void blur_down(const Arrays *k, int y, float *restrict sums)
{
    size_t numbers = 4 * (size_t)k->output_size.x;
    int radius = k->radius;
    memset(sums, 0, numbers * sizeof *sums);
    for (int offset = -radius; offset <= radius; offset++) {
        const float *row = k->rows + numbers * clamp(y + offset, k->output_size.y - 1);
        for (size_t i = 0; i < numbers; i++)
            sums[i] += weight(offset, radius) * row[i];
    }
    uint8_t *restrict pixels = k->blurred + numbers * y;
    for (size_t i = 0; i < numbers; i++)
        pixels[i] = (uint8_t)(255 * sums[i] + 0.5f);
}

void run(const Arrays *k)
{
#pragma omp parallel if (k->count > 4096)
    {
        float *line = malloc(4 * (k->output_size.x + 2 * k->radius) * sizeof *line);
#pragma omp for
        for (int y = 0; y < k->output_size.y; y++)
            blur_row(k, y, line);
#pragma omp for
        for (int y = 0; y < k->output_size.y; y++)
            blur_down(k, y, line);
        free(line);
    }
}
