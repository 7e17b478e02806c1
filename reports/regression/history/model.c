#include "reports/regression/history/model.h"

enum { SHORT_HASH = 10, WHOLE_HASH = 40 };

char *short_commit(const HistoryRun *run)
{
    size_t length = strlen(run->commit);
    bool is_hash = length >= WHOLE_HASH && strspn(run->commit, "0123456789abcdef") == length;
    return g_strndup(run->commit, is_hash ? SHORT_HASH : length);
}

char *event_range(const Event *event)
{
    if (!event->last_before)
        return short_commit(event->first_after);
    g_autofree char *before = short_commit(event->last_before);
    g_autofree char *after = short_commit(event->first_after);
    return g_strconcat(before, "..", after, NULL);
}

char *trend_name(const Trend *trend)
{
    return id_with_input(trend->id, last_reading(trend)->input_name);
}

char *trend_anchor(const Trend *trend, Phase phase)
{
    return anchor_name("%s-%u-%s", PHASE_NAMES[phase], trend->number, trend->id);
}
