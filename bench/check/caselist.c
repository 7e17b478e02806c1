#include "bench/check/caselist.h"

#include "bench/cases/case_filter.h"

void caselist_apply(const Expectations *expectations, const Selection *selection, GArray *cases,
                    GPtrArray *missing)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned kept = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        char *id = case_id(case_at(cases, i));
        if (g_hash_table_contains(expectations->required, id))
            *case_at(cases, kept++) = *case_at(cases, i);
        g_hash_table_add(found, id);
    }
    g_array_set_size(cases, kept);

    g_autoptr(GList) listed =
        g_list_sort(g_hash_table_get_keys(expectations->required), (GCompareFunc)strcmp);
    for (const GList *id = listed; id; id = id->next)
        if (!g_hash_table_contains(found, id->data) && selection_in_shard(selection, id->data))
            g_ptr_array_add(missing, id->data);
}

bool caselist_record_missing(const Expectations *expectations, const GPtrArray *missing,
                             Session *session, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const Outcome *outcome = outcome_new(
        STATUS_SKIPPED,
        "missing: it is in the case list, but this build and selection have no such case", arena);
    for (unsigned i = 0; i < missing->len; i++) {
        const char *id = missing->pdata[i];
        if (!writer_find(session->writer, id) &&
            !session_add_id(session, id, outcome,
                            expectations_judge(expectations, id, outcome->status), error))
            return false;
    }
    return true;
}
