#include "reports/formats/formats.h"

#include <math.h>
#include <string.h>

enum { CSV_DIGITS = 6 };

// Each column is named where it is filled, so the heading cannot fall out of step with the rows.
typedef struct {
    GString *csv;
    bool is_heading;
} Line;

void csv_append_field(GString *csv, const char *text)
{
    char first = text[strspn(text, " ")];
    bool is_formula = first && strchr("=+-@", first);
    if (!is_formula && !strpbrk(text, "\",;")) {
        g_string_append(csv, text);
        return;
    }
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_printf(csv, "\"%s%s\"", is_formula ? "'" : "", quoted->str);
}

NumberText csv_number(double value)
{
    return text_number(value, CSV_DIGITS);
}

static void text(Line *line, const char *column, const char *value)
{
    csv_append_field(line->csv, line->is_heading ? column : value);
    g_string_append_c(line->csv, ',');
}

static void number(Line *line, const char *column, double value)
{
    text(line, column, csv_number(value).text);
}

static void flag(Line *line, const char *column, bool is_known, bool value)
{
    const char *word = value ? "true" : "false";
    text(line, column, is_known ? word : "");
}

static void append_outcome(Line *line, const Result *result)
{
    text(line, "id", result->key.id);
    text(line, "device", result->device ? result->device->name : "");
    text(line, "driver", result->device ? result->device->driver : "");
    text(line, "workload", result->key.workload);
    text(line, "op", result->key.op);
    text(line, "backend", backend_names[result->key.backend]);
    text(line, "variant", result->key.variant);
    text(line, "type", result->key.type);
    number(line, "n", (double)result->key.n);
    text(line, "status", STATUS_NAMES[result->outcome.status]);
    text(line, "reason", result->outcome.reason);
    number(line, "max_error", result->outcome.max_error);
    number(line, "passes", result->outcome.passes);
}

static void append_timing(Line *line, const Result *result)
{
    const Estimate *ms = result->timing.ms;
    number(line, "samples", result->timing.samples ? (double)result->timing.samples : NAN);
    number(line, "context_ms", ms[PHASE_CONTEXT].median);
    number(line, "compile_ms", ms[PHASE_COMPILE].median);
    number(line, "alloc_ms", ms[PHASE_ALLOC].median);
    number(line, "upload_ms", ms[PHASE_UPLOAD].median);
    number(line, "dispatch_ms", ms[PHASE_DISPATCH].median);
    number(line, "dispatch_lo_ms", ms[PHASE_DISPATCH].lo);
    number(line, "dispatch_hi_ms", ms[PHASE_DISPATCH].hi);
    number(line, "device_ms", ms[PHASE_DEVICE].median);
    number(line, "readback_ms", ms[PHASE_READBACK].median);
    number(line, "gelem_per_s", result->gelem_per_s);
    number(line, "gb_per_s", result->gb_per_s);
    number(line, "copy_share", result_copy_share(result));
    number(line, "submit_ms", ms[PHASE_SUBMIT].median);
    number(line, "batched_ms", ms[PHASE_BATCHED].median);
    flag(line, "launch_bound", result_is_timed(result) && result->launch_ms > 0,
         result_is_launch_bound(result));
    number(line, "rounds", result->timing.round_count ? (double)result->timing.round_count : NAN);
}

static void append_conditions(Line *line, const Result *result)
{
    const Testbed *testbed = result->testbed;
    text(line, "cache", result->outcome.cache);
    text(line, "algorithm", result->outcome.algorithm);
    text(line, "path", result->outcome.path);
    text(line, "tuning", result->tuning);
    number(line, "dropped", result->outcome.dropped);
    text(line, "dist", result->dist);
    text(line, "parameters", result->parameters);
    text(line, "gate", GATE_NAMES[result->gate]);
    number(line, "testbed", testbed->number);
    text(line, "limits", result->device ? result->device->limits : "");
    flag(line, "software", result->device, device_is_software(result->device));
    flag(line, "paired", testbed_has_all_apis(testbed), testbed->paired);
    flag(line, "partial", true, testbed->partial);
    number(line, "drift", testbed->drift > 1 ? testbed->drift : NAN);
}

static void append_frames(Line *line, const Result *result)
{
    static const Frames none = {
        .count = NAN, .missed = NAN, .median_ms = NAN, .p99_ms = NAN, .cpu_ms = NAN};
    const Frames *frames = result->outcome.frames ? result->outcome.frames : &none;
    number(line, "fps", result->fps);
    number(line, "frames", frames->count);
    number(line, "frames_missed", frames->missed);
    number(line, "frame_median_ms", frames->median_ms);
    number(line, "frame_p99_ms", frames->p99_ms);
    number(line, "frame_cpu_ms", frames->cpu_ms);
    flag(line, "holds_fps", result->outcome.frames, frames->holds);
}

static void append_line(Line *line, const Result *result, const char *notes)
{
    append_outcome(line, result);
    append_timing(line, result);
    append_conditions(line, result);
    text(line, "notes", notes);
    append_frames(line, result);
    StepSummary worst = outcome_worst_shader(&result->outcome);
    number(line, "registers", worst.registers);
    number(line, "spills", worst.spills);
    number(line, "waves", worst.waves);
    g_string_append(g_string_truncate(line->csv, line->csv->len - 1), "\r\n");
}

GString *csv_render(const Results *results)
{
    GString *csv = g_string_new(NULL);
    append_line(&(Line){.csv = csv, .is_heading = true}, &(Result){.testbed = &(Testbed){0}}, "");
    for (EACH(const Testbed, testbed, results->testbeds)) {
        g_autofree char *notes = texts_join(testbed->notes, " ");
        for (EACH(const Result, result, testbed->cases))
            append_line(&(Line){.csv = csv}, result, notes);
    }
    return csv;
}
