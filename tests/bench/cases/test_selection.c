#include "bench/worker/protocol.h"
#include "reports/json/json.h"
#include "tests/support/cases.h"

static void expect_ids(const char *options, const char *expected)
{
    g_autoptr(GArray) cases = run_cases(options);
    g_autofree char *ids = joined_ids(cases);
    cr_expect_str_eq(ids, expected);
}

Test(selection, ids_name_each_parameter_that_is_not_the_default)
{
    expect_ids("--backend cpu --size 1K", "map/axpy/cpu/tuned/f32/1024\n"
                                          "reduce/sum/cpu/tuned/f32/1024\n"
                                          "scan/inclusive/cpu/tuned/u32/1024\n"
                                          "histogram/count/cpu/tuned/u32/1024\n"
                                          "splat/bilinear/cpu/tuned/f32/1024\n");
    expect_ids("--workload histogram --backend cpu --size 5 --bins 256 --range 0:256 --seed 1",
               "histogram/count/cpu/tuned/u32/5\n");
    expect_ids("--workload histogram --backend scatter --variant textbook --type f32 --size 5 "
               "--bins 7 --range=-0.5:1e3 --dist edges --seed 9 --caps half --runs 3",
               "histogram/count/scatter/textbook/f32/5/dist=edges/seed=9/bins=7/range=-0.5:1000/"
               "caps=half/runs=3\n");
}

Test(selection, lists_multiply_and_repeats_are_dropped)
{
    expect_ids("--workload splat --op nearest --backend vulkan --size '3, 3' --grid 1x2 --grid 2x1",
               "splat/nearest/vulkan/textbook/f32/3/grid=1x2\n"
               "splat/nearest/vulkan/tuned/f32/3/grid=1x2\n"
               "splat/nearest/vulkan/textbook/f32/3/grid=2x1\n"
               "splat/nearest/vulkan/tuned/f32/3/grid=2x1\n");
    expect_ids("--op count,copy --backend cpu --size 2 --bins 3,4",
               "map/copy/cpu/tuned/f32/2\nhistogram/count/cpu/tuned/u32/2/bins=3\n"
               "histogram/count/cpu/tuned/u32/2/bins=4\n");
    expect_ids(EVERY_BACKEND " --filter 'scan/*/feedback/te*/4096'",
               "scan/inclusive/feedback/textbook/u32/4096\n");
}

Test(selection, mistakes_are_explained)
{
    static const char *const mistakes[][2] = {
        {"--workload sort", "choose from map, reduce, scan, histogram, splat"},
        {"--workload scan --op sum", "choose from inclusive, exclusive"},
        {"--workload splat --type u32", "choose from f32"},
        {"--backend metal", "choose from fragment, feedback, scatter, vulkan"},
        {"--backend=", "unknown backend ''"},
        {"--variant api", "choose from textbook, tuned, "},
        {"--dist normal", "choose from uniform, clustered"},
        {"--bins 65537", "from 1 to 65536"},
        {"--workload map --bins 0", "from 1 to 65536"},
        {"--range 1:1", "LO must be below HI"},
        {"--range 0:nan", "each end of --range"},
        {"--range 0-1", "LO:HI"},
        {"--grid 5", "WxH"},
        {"--grid 16384x16384", "cells"},
        {"--seed 2^32", "from 0 to 4294967295"},
        {"--shard 0/2", "from 1 to 2"},
        {"--shard 3/2", "from 1 to 2"},
        {"--size 5 --input x.npy", "does not go with --input"},
        {"--filter nothing", "no case matches"},
        {"--backend fragment --variant lookback", "no case matches"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        GError *error = NULL;
        cr_expect_null(try_run_cases(mistakes[i][0], &error), "%s", mistakes[i][0]);
        expect_error(&error, mistakes[i][1]);
    }
}

Test(selection, shards_split_the_suite_evenly_and_lose_nothing)
{
    g_autoptr(GArray) all = check_cases(EVERY_BACKEND, LEVEL_DEFAULT);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned shard = 1; shard <= 3; shard++) {
        g_autofree char *options = g_strdup_printf(EVERY_BACKEND " --shard %u/3", shard);
        g_autoptr(GArray) part = check_cases(options, LEVEL_DEFAULT);
        cr_expect_gt(part->len, all->len * 3 / 10);
        for (unsigned i = 0; i < part->len; i++)
            cr_assert(g_hash_table_add(seen, case_id(case_at(part, i))));
    }
    cr_expect_eq(g_hash_table_size(seen), all->len);
}

Test(selection, every_check_survives_the_trip_to_a_worker_and_to_a_command_line)
{
    g_autoptr(GArray) suite = check_cases("--backend scatter --variant tuned", LEVEL_FULL);
    for (unsigned i = 0; i < suite->len; i++) {
        const Case *c = case_at(suite, i);
        g_autofree char *id = case_id(c);
        cr_assert_null(strpbrk(id, ", #"), "%s", id);

        g_autoptr(Arena) arena = arena_new();
        Request request = begin_request(c, arena);
        g_autofree char *line = json_encode(&REQUEST_SCHEMA, &request);
        cr_assert(json_decode(&REQUEST_SCHEMA, line, strlen(line), arena, &request, NULL), "%s",
                  id);
        Case back;
        cr_assert(case_from_message(request.c, &back, NULL), "%s", id);
        g_autofree char *back_id = case_id(&back);
        cr_assert(case_same_problem(c, &back) && g_str_equal(id, back_id), "%s", id);

        g_autofree char *options = case_options(c);
        g_autoptr(GArray) again = check_cases(options, LEVEL_DEFAULT);
        g_autofree char *again_ids = joined_ids(again);
        cr_assert_str_eq(g_strchomp(again_ids), id);
        cr_assert(case_same_problem(c, case_at(again, 0)), "%s", id);
    }
}
