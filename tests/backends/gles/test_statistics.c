#include "backends/gles/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

static const ShaderStatistics unknown = {NAN, NAN, NAN, NAN, NAN};

// What Mesa 25.0 said of the tuned sum.
static const struct {
    const char *message;
    ShaderStatistics expected;
} samples[] = {
    // radeonsi
    {"Shader Stats: SGPRS: 32 VGPRS: 20 Code Size: 1756 LDS: 2 Scratch: 0 Max Waves: 10 "
     "Spilled SGPRs: 0 Spilled VGPRs: 0 PrivMem VGPRs: 0 LSOutputs: 0 HSOutputs: 0 "
     "HSPatchOuts: 0 ESOutputs: 0 GSOutputs: 0 VSOutputs: 0 PSOutputs: 0 InlineUniforms: 0"
     " DivergentLoop: 0 (CS, W64)",
     {20, 0, 1024, NAN, 10}},
    // nouveau
    {"type: 5, local: 0, shared: 1024, gpr: 21, inst: 391, bytes: 4176, cached: 9836",
     {21, 0, 1024, 391, NAN}},
    // freedreno
    {"CL shader: 708 inst, 211 nops, 497 non-nops, 74 mov, 0 cov, 1160 dwords, 0 last-"
     "baryf, 0 last-helper, 0 half, 6 full, 20 constlen, 254 cat0, 74 cat1, 274 cat2, 0 "
     "cat3, 0 cat4, 32 cat5, 19 cat6, 55 cat7, 0 stp, 0 ldp, 89 sstall, 75 (ss), 166 "
     "systall, 63 (sy), 16 waves, 0 loops, 18 preamble inst, 0 early-preamble",
     {6, 0, NAN, 708, 16}},
    // Bifrost
    {"MESA_SHADER_COMPUTE shader: 402 inst, 372 tuples, 102 clauses, 27.000000 cycles, "
     "13.625000 arith, 0.000000 texture, 0.000000 vary, 27.000000 ldst, 367 quadwords, 2 "
     "threads, 0 preloads, 0 loops, 0:0 spills:fills",
     {NAN, 0, NAN, 402, 2}},
    // Valhall
    {"MESA_SHADER_COMPUTE shader: 427 inst, 28.000000 cycles, 0.000000 fma, 4.250000 cvt, "
     "6.750000 sfu, 0.000000 v, 0.000000 t, 28.000000 ls, 216 quadwords, 2 threads, 0 "
     "loops, 0:0 spills:fills",
     {NAN, 0, NAN, 427, 2}},
    // Midgard
    {"MESA_SHADER_COMPUTE shader: 199 inst, 122 bundles, 179 quadwords, 7 registers, 2 "
     "threads, 0 loops, 0:0 spills:fills",
     {7, 0, NAN, 199, 2}},
    // v3d
    {"MESA_SHADER_COMPUTE shader: 566 inst, 4 threads, 0 loops, 100 uniforms, 19 max-"
     "temps, 0:0 spills:fills, 0 sfu-stalls, 566 inst-and-stalls, 119 nops",
     {19, 0, NAN, 566, 4}},
};

static char *describe(ShaderStatistics figures)
{
    return g_strdup_printf("%g %g %g %g %g", figures.registers, figures.spills,
                           figures.shared_bytes, figures.instructions, figures.waves);
}

static void expect_after(ShaderStatistics found, const char *message, ShaderStatistics expected)
{
    gles_statistics_add(&found, message);
    g_autofree char *found_text = describe(found);
    g_autofree char *expected_text = describe(expected);
    cr_expect_str_eq(found_text, expected_text, "%s from %s", found_text, message);
}

Test(gles_statistics, each_driver_is_read)
{
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        expect_after(unknown, samples[i].message, samples[i].expected);
}

// These are the drivers' formats, with other numbers.
Test(gles_statistics, spills_are_read)
{
    expect_after(
        unknown,
        "Shader Stats: SGPRS: 96 VGPRS: 256 Code Size: 900 LDS: 0 Scratch: 512 Max Waves: 1 "
        "Spilled SGPRs: 2 Spilled VGPRs: 5 PrivMem VGPRs: 0",
        (ShaderStatistics){256, 7, 0, NAN, 1});
    expect_after(unknown,
                 "type: 5, local: 32, shared: 0, gpr: 255, inst: 900, bytes: 9600, cached: 0",
                 (ShaderStatistics){255, 8, 0, 900, NAN});
    expect_after(
        unknown,
        "CS SIMD16 shader: 310 inst, 1 loops, 5120 cycles, 12:30 spills:fills, 9 sends, "
        "scheduled with mode top-down, Promoted 0 constants, compacted 4960 to 3800 bytes.\n",
        (ShaderStatistics){NAN, 12, NAN, 310, NAN});
}

Test(gles_statistics, the_worst_of_two_stages_is_kept)
{
    expect_after((ShaderStatistics){30, 0, 0, 100, 12}, samples[1].message,
                 (ShaderStatistics){30, 0, 1024, 391, 12});
    expect_after((ShaderStatistics){8, 3, 0, 100, 12}, samples[0].message,
                 (ShaderStatistics){20, 3, 1024, 100, 10});
}

Test(gles_statistics, other_messages_say_nothing)
{
    expect_after(unknown, "FRAG shader: recompiling at draw time: global 0x00000004", unknown);
    expect_after(unknown, "Buffer object 3 will use VIDEO memory, with 4 threads, ", unknown);
}
