// dot.glsl with its reduction. It is also the reference, and a float would lose digits over a long
// sum.
void run(const Arrays *k)
{
    double total = 0;
#pragma omp parallel for simd reduction(+ : total) if (parallel : k->count > 32768)
    for (size_t i = 0; i < k->count; i++)
        total += k->a[i] * k->b[i];
    k->total[0] = (float)total;
}
