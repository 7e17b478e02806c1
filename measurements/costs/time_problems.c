// Times every algorithm of random problems in turns, for timer.py. It reads lines of
// `SEED INDEX MAX_SIZE TURNS`, and answers each with a line of JSON. A wrong result ends it.
#include "bench/cases/case_id.h"
#include "bench/execute/case_run.h"
#include "bench/system/pinning.h"
#include "kernels/costs.h"
#include "kernels/histogram/histogram.h"
#include "measurements/costs/random_problem.h"
#include "reports/stats/median.h"

#include <math.h>
#include <stdio.h>

enum { MAX_RIVALS = 8, MAX_TURNS = 64, MAX_SAMPLES = 9, QUICK_WORDS = 1 << 20, SHORTENING = 4 };

#define TURN_MS 0.5
#define MAX_ONE_CORE_MS 3.0 // as `run` has it
#define LONG_MS 10.0        // a dispatch that needs no warm-up, and that no hiccup doubles
#define HOPELESS 2.0        // times `tuned`

typedef struct {
    CaseRun *run;
    double at_least_ms; // if not 0, it took this long on a shorter input, and is left out
    double all_cores[MAX_TURNS], one_core[MAX_TURNS];
    size_t turns;
} Rival;

static G_NORETURN void fail(const Case *c, const char *reason)
{
    fprintf(stderr, "%s: %s\n", case_id(c), reason);
    exit(1);
}

static double dispatch_ms(const CaseRun *run)
{
    GError *error = NULL;
    Dispatch dispatch = {0};
    if (!run->device->api->dispatch(run->job, &dispatch, &error))
        fail(&run->c, error->message);
    return dispatch.wall_ms;
}

// A rival has had the caches, so the first run counts only if it is long.
static double turn_ms(const CaseRun *run)
{
    double ms[MAX_SAMPLES] = {dispatch_ms(run)};
    if (ms[0] > LONG_MS)
        return ms[0];
    size_t count = 0;
    for (double end = clock_ms() + TURN_MS;
         count == 0 || (count < MAX_SAMPLES && clock_ms() < end);)
        ms[count++] = dispatch_ms(run);
    return median_of(ms, count);
}

static void take_turn(Rival *rival)
{
    double ms = rival->all_cores[rival->turns] = turn_ms(rival->run);
    if (ms < MAX_ONE_CORE_MS && rival->run->caps.threads > 1) {
        pin_to_core((int)current_core());
        ms = turn_ms(rival->run);
        pin_to_core(-1);
    }
    rival->one_core[rival->turns++] = ms;
}

static double rival_ms(const Rival *rival)
{
    return fmin(median_of(rival->all_cores, rival->turns),
                median_of(rival->one_core, rival->turns));
}

// The best of three runs on the start of the input, if even that is over the limit; or else 0.
static double shortened_ms(const CaseRun *whole, size_t n, const Inputs *inputs, double limit_ms)
{
    Case c = whole->c;
    c.problem.n = n;
    g_autoptr(CaseRun) run = case_run_new(whole->device, &c, NULL);
    const Api *api = run->device->api;
    // Whatever goes wrong, the whole case will report.
    run->job = run->plan->lacks ? NULL : api->prepare(run->device, &run->caps, run->plan, NULL);
    if (!run->job || !api->upload(run->job, inputs_words(inputs), NULL))
        return 0;
    double ms = INFINITY;
    for (int i = 0; i < 3 && ms > limit_ms; i++)
        ms = fmin(ms, dispatch_ms(run));
    return ms > limit_ms ? ms : 0;
}

// Tries longer and longer parts of the input, so that an algorithm that would take hours is left
// out by a measurement.
static double lower_bound_ms(const CaseRun *run, const Inputs *inputs, double limit_ms)
{
    size_t divisor = 1;
    while (plan_work(run->plan) / divisor > QUICK_WORDS && run->c.problem.n / divisor >= SHORTENING)
        divisor *= SHORTENING;
    double ms = 0;
    for (; divisor > 1 && ms == 0; divisor /= SHORTENING)
        ms = shortened_ms(run, run->c.problem.n / divisor, inputs, limit_ms);
    return ms;
}

// Checks the first run, and takes a first turn. False if the device cannot run it.
static bool begin(Rival *rival)
{
    CaseRun *run = rival->run;
    if (case_run_prepare(run) && case_run_check_first(run))
        take_turn(rival);
    else if (run->status != STATUS_UNSUPPORTED)
        fail(&run->c, run->reason);
    return run->status == STATUS_PASS;
}

// `tuned` comes first, in place of the algorithm that it stands for. Returns how many there are.
static size_t begin_rivals(Device *device, Case c, Rival *rivals)
{
    const CaseRun *tuned = rivals[0].run = case_run_new(device, &c, NULL);
    if (!begin(&rivals[0]))
        fail(&c, tuned->reason);
    size_t count = 1;
    for (const Variant *variant = c.op->variants; variant->name; variant++) {
        if (!variant_competes(variant, c.backend) || variant == tuned->choice.variant)
            continue;
        c.variant = variant->name;
        Rival *rival = &rivals[count++];
        rival->run = case_run_new(device, &c, NULL);
        if (rival->run->status == STATUS_PASS)
            rival->at_least_ms = lower_bound_ms(rival->run, &tuned->dataset->inputs,
                                                HOPELESS * rival_ms(&rivals[0]));
        if (rival->at_least_ms == 0)
            begin(rival);
    }
    return count;
}

// The first turn came straight after compiling, and counts only for a rival that was both long
// and hopeless then, and in its checked run.
static void take_turns(Rival *rivals, size_t count, size_t turns)
{
    double limit_ms = fmax(HOPELESS * rival_ms(&rivals[0]), LONG_MS);
    Rival *playing[MAX_RIVALS];
    size_t players = 0;
    for (Rival *rival = rivals; rival < rivals + count; rival++) {
        if (rival->turns > 0 && fmin(rival_ms(rival), rival->run->first_ms) <= limit_ms) {
            rival->turns = 0;
            playing[players++] = rival;
        }
    }
    for (size_t turn = 0; turn < (players > 1 ? turns : 1); turn++)
        for (size_t k = 0; k < players; k++)
            take_turn(playing[(k + turn) % players]);
}

static void print_steps(const CaseRun *run)
{
    for (size_t i = 0; i < run->plan->steps->len; i++) {
        const Step *step = plan_step_at(run->plan, i);
        g_autofree char *name = step_cost_name(step);
        double counts[TERM_COUNT];
        step_terms(run->plan, step, &run->caps, counts);
        printf("%s[\"%s\", [", i ? ", " : "", name);
        for (Term term = 0; term < TERM_COUNT; term++)
            printf("%s%g", term ? ", " : "", counts[term]);
        printf("]]");
    }
}

static void print_rival(const Rival *rival)
{
    printf("{\"name\": \"%s\"", rival->run->choice.variant->name);
    if (rival->at_least_ms > 0)
        printf(", \"at_least_ms\": %g", rival->at_least_ms);
    if (rival->turns > 0) {
        printf(", \"ms\": %g, \"steps\": [", rival_ms(rival));
        print_steps(rival->run);
        printf("]");
    }
    printf("}");
}

static void time_problem(Device *device, Case c, size_t turns)
{
    Rival rivals[MAX_RIVALS] = {0};
    size_t count = begin_rivals(device, c, rivals);
    take_turns(rivals, count, MIN(turns, MAX_TURNS));

    g_autofree char *id = case_id(&c);
    printf("{\"id\": \"%s\", \"backend\": \"%s\", \"driver\": \"%s\", ", id,
           backend_names[c.backend], device->info.name);
    size_t values = c.problem.n * (c.op->takes_bins ? histogram_rows(&c.problem) : 1);
    printf("\"dropped\": %g, \"algorithms\": [",
           (double)rivals->run->input.dropped / (double)values);
    for (size_t k = 0; k < count; k++) {
        printf("%s", k ? ", " : "");
        print_rival(&rivals[k]);
        case_run_free(rivals[k].run);
    }
    printf("]}\n");
    fflush(stdout);
}

// The model is of software drivers, so a GPU beside one is passed over.
static Device *open_software_device(const Case *c)
{
    const Api *api = api_get(backend_api(c->backend));
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(DeviceInfo));
    if (!api)
        fail(c, "this build leaves the backend out");
    api->enumerate(found);
    for (unsigned i = 0; i < found->len; i++) {
        const DeviceInfo *info = &g_array_index(found, DeviceInfo, i);
        if (info->kind != DEVICE_SOFTWARE)
            continue;
        GError *error = NULL;
        Device *device = api->open(&(DeviceOptions){.index = info->index}, &error);
        if (!device)
            fail(c, error->message);
        return device;
    }
    fail(c, "there is no software driver for this backend");
}

int main(void)
{
    Device *devices[API_COUNT] = {0};
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        uint32_t numbers[4];
        char *rest = line;
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            numbers[i] = (uint32_t)g_ascii_strtoull(rest, &rest, 10);
        Case c = random_problem(numbers[0], numbers[1], numbers[2]);
        Device **device = &devices[backend_api(c.backend)];
        *device = *device ? *device : open_software_device(&c);
        time_problem(*device, c, numbers[3]);
    }
    dataset_forget();
    for (ApiId api = 0; api < API_COUNT; api++)
        device_close(devices[api]);
}
