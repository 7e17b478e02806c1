#include "tests/support/cases.h"

// Stored results name their input by these hashes, so no machine or version may change them.
Test(inputs, are_the_same_everywhere)
{
    static const char *const pinned[][2] = {
        {"--workload map --type u32,i32,f32", "c8ea46261bf281a5417993c42cd0fc82"},
        {"--workload reduce --op sum,min --type u32,i32,f32", "edaf0c77ce124a6433b7cbc77a9fc352"},
        {"--workload scan --type u32,i32,f32", "c0b2a767f1bc5e86388af1d7df4f71a1"},
        {"--workload histogram --type u32,i32,f32,rgba8", "b7d9f1a37a75aaa276338e50a65252bd"},
        {"--workload splat", "1676131a36f4a38b1d06c40eedc91a04"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pinned); i++) {
        g_autofree char *options =
            g_strconcat(pinned[i][0], " --backend cpu --size 1001 --seed 1,7 --dist ",
                        "uniform,clustered,constant,whole,ramp,edges,outside", NULL);
        g_autoptr(GArray) cases = run_cases(options);
        g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_MD5);
        for (unsigned k = 0; k < cases->len; k++) {
            g_auto(Inputs) inputs = {0};
            cr_assert(dataset_inputs(case_at(cases, k), &inputs, NULL));
            g_checksum_update(all, (const guchar *)inputs.hash.text, -1);
        }
        cr_expect_str_eq(g_checksum_get_string(all), pinned[i][1], "%s: %s", pinned[i][0],
                         g_checksum_get_string(all));
    }
}

Test(inputs, integers_use_all_32_bits_and_follow_the_seed)
{
    g_autoptr(GArray) cases = run_cases("--workload scan --backend cpu --size 100 --seed 1,2");
    g_auto(Inputs) first = {0};
    g_auto(Inputs) second = {0};
    dataset_inputs(case_at(cases, 0), &first, NULL);
    dataset_inputs(case_at(cases, 1), &second, NULL);
    uint32_t changing = 0;
    for (size_t i = 0; i < 100; i++)
        changing |= first.words[0][i] ^ first.words[0][0];
    cr_expect_eq(changing, UINT32_MAX);
    cr_expect_str_neq(first.hash.text, second.hash.text);
}

Test(inputs, hazards_have_their_known_answers, .fini = dataset_forget)
{
    static const struct {
        const char *options;
        size_t index;
        uint32_t value;
    } hazards[] = {
        {"--workload reduce --type u32 --dist ramp --size 10002", 0, 50015001},
        {"--workload splat --grid 5x4 --dist constant --size 75001", 3 * 5 + 3, 16875225},
        {"--workload histogram --bins 1 --dist constant --size 4097", 0, 4097},
        {"--workload histogram --bins 1 --type f32 --dist outside --size 4097", 0, 0},
        {"--workload splat --grid 1x1 --dist outside --size 4097", 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(hazards); i++) {
        g_autoptr(GArray) cases = run_cases(hazards[i].options);
        g_autoptr(Dataset) dataset = dataset_get(case_at(cases, 0), NULL);
        g_autofree uint32_t *words = reference_words(&dataset->reference);
        cr_expect_eq(words[hazards[i].index], hazards[i].value, "%s", hazards[i].options);
    }
}
