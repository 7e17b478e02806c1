// Every step of nbody.glsl. Each body and each velocity is four floats in a row.
#include <math.h>
#include <string.h>

static void move(const Arrays *k, size_t i)
{
    const float *own = k->body + 4 * i;
    float x = 0, y = 0, z = 0;
#pragma omp simd reduction(+ : x, y, z)
    for (size_t j = 0; j < k->count; j++) {
        const float *other = k->body + 4 * j;
        float dx = other[0] - own[0], dy = other[1] - own[1], dz = other[2] - own[2];
        float nearness = 1 / sqrtf(dx * dx + dy * dy + dz * dz + k->softening);
        float strength = other[3] * nearness * nearness * nearness;
        x += strength * dx;
        y += strength * dy;
        z += strength * dz;
    }
    const float pull[] = {x, y, z, 0};
    for (size_t c = 0; c < 4; c++) {
        k->sped[4 * i + c] = k->velocity[4 * i + c] + k->dt * pull[c] / (float)k->count;
        k->moved[4 * i + c] = own[c] + (c < 3 ? k->dt * k->sped[4 * i + c] : 0);
    }
}

void run(const Arrays *k)
{
    for (int step = 0; step < k->steps; step++) {
        if (step > 0) {
            memcpy(k->body, k->moved, 4 * k->count * sizeof *k->body);
            memcpy(k->velocity, k->sped, 4 * k->count * sizeof *k->velocity);
        }
#pragma omp parallel for if (k->count > 128)
        for (size_t i = 0; i < k->count; i++)
            move(k, i);
    }
}
