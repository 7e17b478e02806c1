// Prints what each pair of workers said of each dispatch, for the replay tests.
//
//   extract-noise AB_FOLDER... > tests/reports/regression/noise-NAME.txt
//
// Each run has a line with its seconds, then one for each case: a log ratio and its error for each
// pair, in parts per 10,000. A planted case has its slowdown taken out.
#include "reports/load/results_reader.h"
#include "reports/regression/phases.h"

#include <math.h>
#include <stdio.h>

static void print_run(const Testbed *base, const Testbed *new)
{
    printf("run %.0f\n", ceil(base->seconds));
    for (unsigned i = 0; i < base->cases->len; i++) {
        const Result *result = base->cases->pdata[i];
        const Result *other = g_hash_table_lookup(new->by_id, result->key.id);
        g_autoptr(GArray) pairs = timing_pairs(&result->timing, &other->timing, PHASE_DISPATCH);
        bool planted = !g_str_equal(result->outcome.plan_hash, other->outcome.plan_hash);
        double shift = planted ? pairs_summary((Pair *)pairs->data, pairs->len).centre : 0;
        printf("%s/%s", result->key.workload, backend_names[result->key.backend]);
        for (unsigned j = 0; j < pairs->len; j++) {
            Pair pair = g_array_index(pairs, Pair, j);
            printf(" %ld %ld", lround(1e4 * (pair.log_ratio - shift)), lround(1e4 * pair.error));
        }
        puts("");
    }
}

static Results *load_side(const char *folder, const char *side, GError **error)
{
    g_autofree char *path = g_build_filename(folder, side, NULL);
    return results_load((const char *[]){path, NULL}, error);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Results) base = load_side(argv[i], "base", &error);
        g_autoptr(Results) new = base ? load_side(argv[i], "new", &error) : NULL;
        if (!new) {
            fprintf(stderr, "%s\n", error->message);
            return 2;
        }
        print_run(base->testbeds->pdata[0], new->testbeds->pdata[0]);
    }
    return 0;
}
