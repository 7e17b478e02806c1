// Every step of jacobi.glsl. An input that is fed may be written, so `u` and `next` take turns.
#include <string.h>

static void relax_row(const Arrays *k, size_t y, const float *restrict u, float *restrict next)
{
    size_t width = k->output_size.x, first = y * width, last = first + width - 1;
    if (y == 0 || y == k->output_size.y - 1u) {
        memcpy(next + first, u + first, width * sizeof *u);
        return;
    }
    next[first] = u[first];
    next[last] = u[last];
    for (size_t i = first + 1; i < last; i++)
        next[i] =
            0.25f * (u[i - 1] + u[i + 1] + u[i - width] + u[i + width] + k->h * k->h * k->f[i]);
}

void run(const Arrays *k)
{
    float *grids[] = {k->u, k->next};
#pragma omp parallel if (k->count > 16384)
    for (int step = 0; step < k->steps; step++) {
#pragma omp for
        for (int y = 0; y < k->output_size.y; y++)
            relax_row(k, y, grids[step % 2], grids[1 - step % 2]);
    }
    if (k->steps % 2 == 0)
        memcpy(k->next, k->u, k->count * sizeof *k->u);
}
