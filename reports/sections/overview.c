#include "reports/sections/overview.h"
#include "reports/analysis/gate.h"

#include "reports/model/text.h"

const char *api_label(ApiId api, bool in_browser)
{
#define TITLE(id, name, title, ...) title,
    static const char *const titles[] = {API_TABLE(TITLE)};
    return api == API_GLES && in_browser ? "WebGL 2" : titles[api];
}

char *testbed_name(const Testbed *testbed)
{
    const DeviceRecord *gles = testbed->devices[API_GLES];
    const DeviceRecord *compute = testbed_compute_device(testbed);
    if (gles && compute && !testbed->paired)
        return g_strdup_printf("%s and %s", gles->name, compute->name);
    // WebGPU tells less of a device's name than WebGL does.
    const DeviceRecord *device = compute && !(gles && testbed->in_browser) ? compute : gles;
    device = device ? device : testbed->devices[API_CPU];
    return g_strdup(device ? device->name : "no device");
}

static char *tally_counts(const Tally *tally)
{
    GString *counts = g_string_new(NULL);
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (tally->by_status[status])
            text_list_add(counts, ", ", "%s %s", text_count((double)tally->by_status[status]).text,
                          STATUS_NAMES[status]);
    }
    static const char *const gate_words[GATE_COUNT] = {
        [GATE_EXPECTED_FAILURE] = "failed as the baseline expects",
        [GATE_KNOWN_FLAKE] = "known to flake",
        [GATE_UNEXPECTED_PASS] = "passed where the baseline expects a failure",
        [GATE_REQUIRED] = "listed and not run",
    };
    for (Gate gate = 0; gate < GATE_COUNT; gate++) {
        if (gate != GATE_BY_STATUS && tally->by_gate[gate])
            text_list_add(counts, "; ", "%s %s", text_count((double)tally->by_gate[gate]).text,
                          gate_words[gate]);
    }
    return g_string_free(counts, false);
}

static char *tally_sentence(const Tally *tally)
{
    if (tally->cases == 0)
        return g_strdup("No case ran.");
    g_autofree char *counts = tally_counts(tally);
    if (tally->failures)
        return g_strdup_printf("%s failure%s in %s case%s: %s.",
                               text_count((double)tally->failures).text,
                               text_plural(tally->failures), text_count((double)tally->cases).text,
                               text_plural(tally->cases), counts);
    const char *lead = "Every output was right";
    if (tally->by_gate[GATE_EXPECTED_FAILURE] + tally->by_gate[GATE_KNOWN_FLAKE] > 0)
        lead = "Only known failures";
    else if (tally->by_status[STATUS_PASS] == 0)
        lead = "No output was checked";
    else if (tally->by_status[STATUS_UNCHECKED] > 0)
        lead = "Every checked output was right";
    return g_strdup_printf("%s: %s.", lead, counts);
}

// Why cases that all passed do not make a pass; NULL if they do.
static char *caveat(const Testbed *testbed)
{
    g_autofree char *present = present_shards(testbed);
    if (testbed->unclean)
        return g_strdup("Failed, as a worker did not exit cleanly");
    if (testbed->partial)
        return g_strdup("Interrupted, with no new failure so far");
    if (testbed_lacks_shards(testbed))
        return g_strdup_printf("No new failure in %s alone", present);
    if (!testbed_is_judged(testbed) && testbed->tally.by_status[STATUS_PASS] > 0)
        return g_strdup("No output of a GPU backend was checked");
    return NULL;
}

char *outcome_sentence(const Testbed *testbed)
{
    const Tally *tally = &testbed->tally;
    g_autofree char *lead = tally->failures || !tally->cases ? NULL : caveat(testbed);
    g_autofree char *counts = tally_counts(tally);
    g_autofree char *sentence =
        lead ? g_strdup_printf("%s: %s.", lead, counts) : tally_sentence(tally);
    bool saved_time = !testbed->is_check && tally->by_status[STATUS_SKIPPED] > 0;
    return g_strconcat(sentence, saved_time ? " What was skipped would take too long." : "", NULL);
}

Tone outcome_tone(const Testbed *testbed)
{
    g_autofree char *caveat_text = caveat(testbed);
    if (testbed_fails(testbed))
        return TONE_BAD;
    return caveat_text || !testbed->tally.by_status[STATUS_PASS] ? TONE_MUTED : TONE_GOOD;
}

static void warn_of_software(Document *document, const Testbed *testbed)
{
    g_autoptr(GString) apis = g_string_new(NULL);
    for (unsigned api = 0; api < GPU_API_COUNT; api++)
        if (device_is_software(testbed->devices[api]))
            text_list_add(apis, " and ", "%s", api_label(api, testbed->in_browser));
    if (apis->len > 0)
        document_add(document, BLOCK_WARNING,
                     "Software driver: %s ran on the CPU. %s not carry over to GPUs.", apis->str,
                     testbed->is_check ? "These results do" : "This ranking does");
}

void overview_warnings(Document *document, const Testbed *testbed)
{
    if (testbed->partial)
        document_add(document, BLOCK_WARNING,
                     "Partial results: the run was interrupted, so cases are missing.");
    g_autofree char *missing = missing_shards(testbed);
    if (missing)
        document_add(document, BLOCK_WARNING,
                     "Missing: %s. `gpgpu-bench report --gate` judges all the "
                     "shards together.",
                     missing);
    warn_of_software(document, testbed);
    if (testbed_has_all_apis(testbed) && !testbed->paired)
        document_add(document, BLOCK_WARNING,
                     "Not paired: %s and %s are not known to have run on one "
                     "device, so a gap between them may be a gap between devices.",
                     api_label(API_GLES, testbed->in_browser),
                     api_label(platform_compute_api(testbed->in_browser), testbed->in_browser));
    if (testbed->drift > 1)
        document_add(document, BLOCK_WARNING,
                     "Drift: the time of one fixed kernel moved by %s during "
                     "the run, from throttling or other load. Distrust gaps "
                     "smaller than that.",
                     text_percent(testbed->drift - 1).text);
    size_t unchecked = testbed->tally.by_status[STATUS_UNCHECKED];
    if (unchecked > 0)
        document_add(document, BLOCK_WARNING,
                     "Unchecked: %s case%s had no reference, so a fast one may "
                     "be wrong. Give each output an --expect file, or give --cpu.",
                     text_count((double)unchecked).text, text_plural(unchecked));
    for (EACH(const char, note, testbed->notes))
        document_add(document, BLOCK_WARNING, "%s", note);
}

char *device_words(const DeviceRecord *device)
{
    if (!device)
        return g_strdup("none");
    GString *words = g_string_new(device->name);
    if (*device->driver)
        text_list_add(words, "; ", "%s", device->driver);
    if (*device->limits && !g_str_equal(device->limits, "native"))
        text_list_add(words, "; ", "limits %s", device->limits);
    return g_string_free(words, false);
}

void overview_devices(Document *document, const Testbed *testbed)
{
    for (ApiId api = 0; api < API_COUNT; api++) {
        g_autofree char *words = device_words(testbed->devices[api]);
        if (testbed->devices[api])
            document_add(document, BLOCK_PARAGRAPH, "%s: %s", api_label(api, testbed->in_browser),
                         words);
    }
}

static void add_fact(Block *table, const char *name, const char *value)
{
    if (!*value)
        return;
    table_add(table, TONE_PLAIN, "%s", name);
    table_add(table, TONE_PLAIN, "%s", value);
}

void overview_run_details(Document *document, const Testbed *testbed)
{
    Block *table = document_add_table(document, (const char *[]){"fact", "value", NULL}, NULL);
    g_autofree char *command = g_strdup_printf(
        "gpgpu-bench %s %s", testbed->is_check ? "check" : "run", testbed->arguments);
    add_fact(table, "command", command);
    add_fact(table, "version", testbed->tool);
    add_fact(table, "started", testbed->started);
    add_fact(table, "took", text_ms(testbed->seconds * 1000).text);
    add_fact(table, "host", testbed->host);
    add_fact(table, "environment", testbed->environment);
    for (ApiId api = 0; api < API_COUNT; api++) {
        if (!testbed->devices[api])
            continue;
        g_autofree char *capabilities = properties_words(testbed->devices[api]->capabilities, NULL);
        add_fact(table, api_label(api, testbed->in_browser), capabilities);
    }
}
