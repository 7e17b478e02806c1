#include "bench/record/resume.h"

#include "bench/cases/tuning.h"

enum { CONDITIONS_DIGITS = 16 };

static void add_references(GChecksum *sum, const Problem *problem)
{
    const UserKernel *kernel = problem->kernel;
    g_checksum_update(sum, (const void *)&kernel->tolerance, sizeof kernel->tolerance);
    for (const UserArray *output = kernel->outputs; output->name; output++) {
        g_checksum_update(sum, (const void *)output->name, -1);
        if (output->expected)
            g_checksum_update(sum, (const void *)output->expected,
                              (gssize)(problem->n * sizeof *output->expected));
    }
}

// Another library shows in the device's name or driver, which a resumed run must share anyway.
static json_t *driver_settings(const ResultsWriter *record)
{
    json_t *settings = json_copy(json_object_get(record_json(record), "environment"));
    json_object_del(settings, "LD_PRELOAD");
    json_object_del(settings, "LD_LIBRARY_PATH");
    return settings;
}

char *case_conditions(const Session *session, const Case *c, Status status)
{
    g_autofree char *id = case_id(c);
    bool was_short_of_time = status == STATUS_TIMEOUT || status == STATUS_SKIPPED;
    g_autoptr(json_t) conditions =
        json_pack("[b s? O? o? i f]", session->rig_options.validate, session->cache,
                  tuning_for(session->tuning, c), driver_settings(session->record),
                  session->gate ? expectations_rules(session->gate, id) : 0,
                  was_short_of_time ? session->rig.timeout_s : 0);
    g_autofree char *text = json_dumps(conditions, JSON_SORT_KEYS);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const void *)text, -1);
    if (c->problem.kernel)
        add_references(sum, &c->problem);
    return g_strndup(g_checksum_get_string(sum), CONDITIONS_DIGITS);
}

ResumedCases resumed_cases(const Session *session, const GArray *cases)
{
    ResumedCases resumed = {session, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (unsigned i = 0; i < cases->len; i++) {
        Case *c = &g_array_index(cases, Case, i);
        g_hash_table_insert(resumed.by_id, case_id(c), c);
    }
    return resumed;
}

void resumed_cases_clear(ResumedCases *resumed)
{
    g_hash_table_unref(resumed->by_id);
}

bool entry_still_holds(const json_t *entry, const void *resumed)
{
    const ResumedCases *cases = resumed;
    const char *recorded = json_text_at(entry, "conditions");
    const Case *c = g_hash_table_lookup(cases->by_id, json_text_at(entry, "id"));
    // An entry with no conditions stands for no case that ran, and is made afresh.
    if (!c)
        return *recorded != '\0';
    g_autofree char *now = case_conditions(cases->session, c, outcome_status(entry));
    return g_str_equal(recorded, now);
}
