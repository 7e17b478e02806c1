#include "reports/formats/export.h"

#include "reports/model/text.h"
#include "reports/regression/phases.h"

#include <jansson.h>
#include <math.h>

enum { EXPORTED_DIGITS = 6 };

const char *const EXPORT_NAMES[] = {"google-benchmark", "github-action-benchmark", NULL};

// Neither format has a place for the device, so merged testbeds are told apart by name.
static json_t *name_of(const Results *results, const Result *result)
{
    return results->testbeds->len == 1
               ? json_string(result->key.id)
               : json_sprintf("testbed%u/%s", result->testbed->number, result->key.id);
}

// Each process is one repetition, since compare.py's U test takes repetitions as independent.
// A case with no times is left out, since compare.py stops at an entry that has none.
static void add_repetitions(json_t *list, json_t *name, const Result *result)
{
    for (size_t i = 0; i < result->timing.round_count; i++) {
        const Round *round = result->timing.rounds[i];
        double ms = round_phase_ms(round, PHASE_DISPATCH);
        if (!(ms > 0))
            continue;
        json_t *entry = json_pack(
            "{sO sO ss sI sI si sI sf sf ss sf}", "name", name, "run_name", name, "run_type",
            "iteration", "repetitions", (json_int_t)result->timing.round_count, "repetition_index",
            (json_int_t)i, "threads", 1, "iterations",
            (json_int_t)round->samples[PHASE_DISPATCH].count, "real_time", ms, "cpu_time", ms,
            "time_unit", "ms", "items_per_second", 1e3 * (double)result->key.n / ms);
        // Jansson leaves out a number that is unknown.
        json_object_set_new(entry, "bytes_per_second", json_real(1e3 * result->outcome.bytes / ms));
        for (Phase phase = PHASE_UPLOAD; phase < MAIN_PHASE_COUNT; phase++) {
            g_autofree char *key = g_strconcat(PHASE_NAMES[phase], "_ms", NULL);
            json_object_set_new(entry, key, json_real(round_phase_ms(round, phase)));
        }
        json_array_append_new(list, entry);
    }
}

static void add_custom_entry(json_t *list, json_t *name, const Result *result)
{
    if (!result_is_timed(result))
        return;
    Estimate ms = result->timing.ms[PHASE_DISPATCH];
    json_array_append_new(
        list, json_pack("{sO ss sf so so}", "name", name, "unit", "ms", "value", ms.median, "range",
                        json_sprintf("± %s", text_number((ms.hi - ms.lo) / 2, 2).text), "extra",
                        json_sprintf("%s\n%s", result->device ? result->device->name : "",
                                     result->device ? result->device->driver : "")));
}

char *results_export(const Results *results, ExportFormat format)
{
    json_auto_t *list = json_array();
    for (unsigned i = 0; i < results->testbeds->len; i++) {
        const Testbed *testbed = results->testbeds->pdata[i];
        for (unsigned j = 0; j < testbed->cases->len; j++) {
            json_auto_t *name = name_of(results, testbed->cases->pdata[j]);
            (format == EXPORT_GOOGLE_BENCHMARK ? add_repetitions : add_custom_entry)(
                list, name, testbed->cases->pdata[j]);
        }
    }
    const Testbed *first = results->testbeds->pdata[0];
    json_auto_t *whole = format == EXPORT_GOOGLE_BENCHMARK
                             ? json_pack("{s{ss ss ss ss} sO}", "context", "date", first->started,
                                         "executable", "gpgpu-bench", "version", first->tool,
                                         "host", first->host, "benchmarks", list)
                             : json_incref(list);
    return json_dumps(whole, JSON_INDENT(2) | JSON_REAL_PRECISION(EXPORTED_DIGITS));
}
