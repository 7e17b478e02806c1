// Map on the CPU: one vector loop a thread. An output that outgrows the cache is streamed past it.
#include "kernels/common/cpu/cpu.h"
#include "kernels/map/map.h"

VECTORISED static void axpy(ElementType type, const uint32_t *x, const uint32_t *y, uint32_t *out,
                            size_t count)
{
    if (type == TYPE_F32) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            out[i] = float_to_word(3 * word_to_float(x[i]) + word_to_float(y[i]));
        return;
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = 3 * x[i] + y[i];
}

static void axpy_share(const CpuShare *share)
{
    uint32_t *out = share->arrays[0];
    const uint32_t *x = share->arrays[1], *y = share->arrays[2];
    size_t i = share->begin;
    if (share->streams) {
        _Alignas(64) uint32_t block[CPU_BLOCK];
        for (; i + CPU_BLOCK <= share->end; i += CPU_BLOCK) {
            axpy(share->problem->type, x + i, y + i, block, CPU_BLOCK);
            cpu_stream(out + i, block, CPU_BLOCK);
        }
        cpu_finish_streams();
    }
    axpy(share->problem->type, x + i, y + i, out + i, share->end - i);
}

static void copy_share(const CpuShare *share)
{
    uint32_t *out = share->arrays[0] + share->begin;
    const uint32_t *x = share->arrays[1] + share->begin;
    size_t count = share->end - share->begin;
    if (share->streams) {
        cpu_stream(out, x, count);
        cpu_finish_streams();
    } else {
        memcpy(out, x, count * sizeof *out);
    }
}

void map_plan_cpu(const Build *build)
{
    size_t n = build->problem->n;
    bool copies = build->problem->op == MAP_COPY;
    ArrayId x = input_array(build, "x", 0, n, 0), y = copies ? 0 : input_array(build, "y", 1, n, 0);
    CPU_ADD_PASS(build, .function = copies ? copy_share : axpy_share,
                 .arrays = {cpu_output(build, n), x, y}, .extent = n,
                 .shares = cpu_shares(build->caps, n),
                 .streams = cpu_outgrows_cache((copies ? 2 : 3) * n));
}
