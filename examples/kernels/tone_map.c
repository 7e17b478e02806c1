// tone_map.glsl, a pixel at a time. _Float16 needs GCC 12 or Clang 15 on x86-64.
void run(const Arrays *k)
{
#pragma omp parallel for if (k->count > 16384)
    for (size_t i = 0; i < k->count; i += 4) {
        float r = (float)k->hdr[i], g = (float)k->hdr[i + 1], b = (float)k->hdr[i + 2];
        float scale = k->exposure / (1 + k->exposure * (0.2126f * r + 0.7152f * g + 0.0722f * b));
        k->mapped[i] = (_Float16)(r * scale);
        k->mapped[i + 1] = (_Float16)(g * scale);
        k->mapped[i + 2] = (_Float16)(b * scale);
        k->mapped[i + 3] = k->hdr[i + 3];
    }
}
