// Gathers the readings into trends.
#include "reports/regression/history/model.h"

// A key has these parts, or only the first few of them.
enum { BY_ID, BY_HOST, BY_DEVICE, BY_CONDITIONS, KEY_PARTS };

// While the runs are read in order: for each key, the Trend that last had a reading with it.
typedef struct {
    GHashTable *trends;
    GString *key;
    size_t lengths[KEY_PARTS];
    Trend *found[KEY_PARTS];
} Index;

static void look_up(Index *index, const Reading *reading)
{
    const char *device = reading->run->first_devices[backend_api(reading->backend)];
    const char *parts[] = {reading->id, reading->run->first_host, device ? device : "",
                           reading->conditions};
    g_string_truncate(index->key, 0);
    for (size_t i = 0; i < KEY_PARTS; i++) {
        g_string_append(g_string_append_c(index->key, '\t'), parts[i]);
        index->lengths[i] = index->key->len;
        index->found[i] = g_hash_table_lookup(index->trends, index->key->str);
    }
}

static Trend *start_trend(History *history, const Index *index, const Reading *reading)
{
    Trend *trend = arena_alloc(history->arena, 1, sizeof *trend);
    *trend =
        (Trend){.id = reading->id,
                .number = 1,
                .device = "",
                .conditions = "",
                .readings = arena_list(history->arena),
                .events = arena_list(history->arena),
                .replaces = index->found[BY_HOST] ? index->found[BY_HOST] : index->found[BY_ID]};
    if (index->found[BY_ID])
        for (EACH(const Trend, earlier, history->trends))
            trend->number += g_str_equal(earlier->id, trend->id);
    g_ptr_array_add(history->trends, trend);
    return trend;
}

// A reading with no times does not tell its conditions, so it joins the last trend that fits. Only
// a failure is worth a trend of its own, which the first times then take over.
static Trend *trend_for(History *history, const Index *index, const Reading *reading,
                        bool has_device)
{
    Trend *last = index->found[has_device ? BY_DEVICE : BY_HOST];
    if (!*reading->conditions)
        return last || !status_is_failure(reading->status) ? last
                                                           : start_trend(history, index, reading);
    if (index->found[BY_CONDITIONS])
        return index->found[BY_CONDITIONS];
    // A device that failed to open has no name yet.
    if (!last && index->found[BY_HOST] && !*index->found[BY_HOST]->device)
        last = index->found[BY_HOST];
    return last && !*last->conditions ? last : start_trend(history, index, reading);
}

static void add_reading(History *history, Index *index, const Reading *reading)
{
    const char *device = reading->run->devices[backend_api(reading->backend)];
    look_up(index, reading);
    Trend *trend = trend_for(history, index, reading, device != NULL);
    if (!trend)
        return;
    g_ptr_array_add(trend->readings, (void *)reading);
    trend->host = reading->run->host;
    trend->device = device ? device : trend->device;
    trend->conditions = *reading->conditions ? reading->conditions : trend->conditions;
    if (index->found[BY_HOST])
        index->found[BY_HOST]->last_on_host = false;
    if (index->found[BY_DEVICE])
        index->found[BY_DEVICE]->last_on_device = false;
    trend->last_on_host = trend->last_on_device = true;
    for (size_t i = 0; i < KEY_PARTS; i++)
        if (index->found[i] != trend)
            g_hash_table_insert(index->trends, g_strndup(index->key->str, index->lengths[i]),
                                trend);
}

// Trends that begin at one commit are those of several machines.
static bool ended_before(const Trend *old, const Trend *new)
{
    const HistoryRun *first = trend_reading(new, 0)->run;
    return last_reading(old)->run->number < first->number &&
           (old->readings->len > 1 || !g_str_equal(last_reading(old)->run->commit, first->commit));
}

void history_find_trends(History *history)
{
    g_autoptr(GHashTable) trends = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    Index index = {.trends = trends, .key = key};
    for (unsigned i = 0; i < history->runs->len; i++) {
        HistoryRun *run = history->runs->pdata[i];
        run->number = i;
        for (EACH(const Reading, reading, run->readings))
            add_reading(history, &index, reading);
    }
    for (EACH(Trend, trend, history->trends)) {
        if (trend->replaces && ended_before(trend->replaces, trend))
            trend->replaces->replaced = true;
        else
            trend->replaces = NULL;
    }
}
