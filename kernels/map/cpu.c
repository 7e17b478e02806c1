// Map on the CPU: one vector loop a thread. An output that outgrows the cache is streamed past it.
#include "kernels/common/cpu/cpu.h"
#include "kernels/map/map.h"

typedef struct {
    ElementType type;
    bool streams;
} Map;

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
    const Map *map = share->context;
    uint32_t *out = share->arrays[0];
    const uint32_t *x = share->arrays[1], *y = share->arrays[2];
    size_t i = share->begin;
    if (map->streams) {
        _Alignas(64) uint32_t block[CPU_BLOCK];
        for (; i + CPU_BLOCK <= share->end; i += CPU_BLOCK) {
            axpy(map->type, x + i, y + i, block, CPU_BLOCK);
            cpu_stream(out + i, block, CPU_BLOCK);
        }
        cpu_finish_streams();
    }
    axpy(map->type, x + i, y + i, out + i, share->end - i);
}

static void copy_share(const CpuShare *share)
{
    const Map *map = share->context;
    uint32_t *out = share->arrays[0] + share->begin;
    const uint32_t *x = share->arrays[1] + share->begin;
    size_t count = share->end - share->begin;
    if (map->streams) {
        cpu_stream(out, x, count);
        cpu_finish_streams();
    } else {
        memcpy(out, x, count * sizeof *out);
    }
}

void map_plan_cpu(const Build *build)
{
    const Problem *problem = build->problem;
    Plan *plan = build->plan;
    size_t n = problem->n;
    bool copies = problem->op == MAP_COPY;
    Map map = {.type = problem->type, .streams = cpu_outgrows_cache((copies ? 2 : 3) * n)};
    ArrayId x = cpu_input(plan, 0, n), y = copies ? 0 : cpu_input(plan, 1, n);
    CPU_ADD_PASS(plan, .function = copies ? copy_share : axpy_share,
                 .arrays = {cpu_output(plan, n), x, y}, .extent = n,
                 .shares = cpu_shares(build->caps, n),
                 .context = plan_keep(plan, &map, sizeof map));
}
