#include "reports/model/results.h"

#include <math.h>
#include <string.h>

enum { ID_FIXED_PARTS = 6 };
#define LAUNCH_BOUND_RATIO 2

const char *const STATUS_NAMES[] = {"pass",  "fail",        "error",   "crash",     "timeout",
                                    "flake", "unsupported", "skipped", "unchecked", NULL};
const char *const GATE_NAMES[] = {
    "", "expected-failure", "known-flake", "unexpected-pass", "required", NULL};
const char *const SUBMISSION_NAMES[] = {"", "once", "each", "readback", NULL};
const char *const METRIC_NAMES[] = {"context",  "compile", "alloc",  "upload",  "dispatch",
                                    "readback", "device",  "submit", "batched", NULL};

const char *status_name(Status status)
{
    return STATUS_NAMES[status];
}

bool status_from_name(const char *name, Status *status)
{
    for (Status candidate = 0; candidate < STATUS_COUNT; candidate++) {
        if (g_strcmp0(name, STATUS_NAMES[candidate]) == 0) {
            *status = candidate;
            return true;
        }
    }
    return false;
}

bool status_is_failure(Status status)
{
    return status >= STATUS_FAIL && status <= STATUS_FLAKE;
}

bool status_is_accepted(Status status)
{
    return status == STATUS_PASS || status == STATUS_UNCHECKED;
}

bool result_ran(const Result *result)
{
    return result->status != STATUS_SKIPPED && result->status != STATUS_UNSUPPORTED;
}

bool device_is_software(const DeviceRecord *device)
{
    return device && g_str_equal(device->kind, "software");
}

bool testbed_is_software(const Testbed *testbed)
{
    return device_is_software(testbed->devices[API_GLES]) ||
           device_is_software(testbed->devices[API_VULKAN]);
}

bool testbed_is_unpaired(const Testbed *testbed)
{
    return testbed->devices[API_GLES] && testbed->devices[API_VULKAN] && !testbed->paired;
}

bool testbed_shows(const Testbed *testbed, BackendId backend)
{
    return backend != BACKEND_GLES_COMPUTE || testbed->has_gles_compute;
}

unsigned testbed_contenders(const Testbed *testbed)
{
    return BACKEND_GLES_COMPUTE + testbed->has_gles_compute;
}

BackendNames testbed_shown_names(const Testbed *testbed)
{
    BackendNames shown = {0};
    size_t count = 0;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        if (testbed_shows(testbed, backend))
            shown.names[count++] = backend_names[backend];
    }
    return shown;
}

bool result_fails(const Result *result)
{
    if (result->gate == GATE_BY_STATUS)
        return status_is_failure(result->status);
    return result->gate == GATE_UNEXPECTED_PASS || result->gate == GATE_REQUIRED;
}

bool result_is_launch_bound(const Result *result)
{
    return result->timing.ms[METRIC_DISPATCH].median <= LAUNCH_BOUND_RATIO * result->launch_ms;
}

double result_copy_share(const Result *result)
{
    return result_is_timed(result) ? result->copy_ms / result->timing.ms[METRIC_DISPATCH].median
                                   : NAN;
}

const char *result_outcome(const Result *result)
{
    return result->gate == GATE_BY_STATUS ? status_name(result->status) : GATE_NAMES[result->gate];
}

const char *result_absence(const Result *result)
{
    if (!result)
        return "not run";
    return result->status == STATUS_PASS ? "not timed" : status_name(result->status);
}

// The id goes on after the size with every parameter that is not the default.
static const char *id_parameters(const char *id)
{
    for (int part = 0; part < ID_FIXED_PARTS; part++) {
        id = strchr(id, '/');
        if (!id)
            return "";
        id++;
    }
    return id;
}

char *result_label(const Result *result, const char *left_out)
{
    GString *label = g_string_new(NULL);
    g_string_printf(label, "%s %s %s", result->workload, result->op, result->type);
    if (*result->kernel) {
        g_autofree char *name = g_path_get_basename(result->kernel);
        g_string_append_printf(label, " %s", name);
    }
    g_auto(GStrv) parameters = g_strsplit(id_parameters(result->id), "/", -1);
    char separator = ' ';
    for (char **parameter = parameters; *parameter; parameter++) {
        if (left_out && g_str_has_prefix(*parameter, left_out) &&
            (*parameter)[strlen(left_out)] == '=')
            continue;
        g_string_append(g_string_append_c(label, separator), *parameter);
        separator = '/';
    }
    return g_string_free(label, false);
}

// Processes differ more than samples do, so each round has one vote, and the interval covers both
// the spread between rounds and the typical spread within one.
static Estimate estimate_over_rounds(const Timing *timing, Metric metric)
{
    size_t most = timing->round_count;
    g_autofree double *medians = g_new(double, 3 * most);
    double *los = medians + most;
    double *his = los + most;
    size_t count = 0;
    for (size_t i = 0; i < most; i++) {
        Numbers samples = timing->rounds[i].samples[metric];
        Estimate round = estimate_median(samples.values, samples.count);
        medians[count] = round.median;
        los[count] = round.lo;
        his[count] = round.hi;
        count += samples.count > 0;
    }
    Estimate between = estimate_median(medians, count);
    return (Estimate){
        .median = between.median,
        .lo = fmin(between.lo, estimate_median(los, count).median),
        .hi = fmax(between.hi, estimate_median(his, count).median),
    };
}

void timing_summarise(Timing *timing)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        timing->ms[metric] =
            timing->round_count ? estimate_over_rounds(timing, metric) : estimate_median(NULL, 0);
    }
    timing->samples = 0;
    for (size_t i = 0; i < timing->round_count; i++)
        timing->samples += timing->rounds[i].samples[METRIC_DISPATCH].count;
}

void tally_add(Tally *tally, const Result *result)
{
    tally->cases++;
    tally->failures += result_fails(result);
    tally->by_status[result->status]++;
    tally->by_gate[result->gate]++;
}
