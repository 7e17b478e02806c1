// Follows each host and device through the names that upgrades have given it.
#include "reports/regression/device_identity.h"
#include "reports/regression/history/model.h"

// Running one commit again is how an upgrade is tried. Names that share more run side by side, as
// the jobs of a CI matrix do, and their times must not be mixed.
enum { MAX_SHARED_COMMITS = 1 };

// A host or device under one of its names.
typedef struct Alias {
    const char *name;
    char *identity;
    GHashTable *commits; // for a first name, those of its later names too
    struct Alias *first; // the one whose upgrade it is, or else itself
} Alias;

static void alias_free(void *data)
{
    Alias *alias = data;
    g_free(alias->identity);
    g_hash_table_unref(alias->commits);
    g_free(alias);
}

static bool may_follow(const Alias *earlier, const Alias *later)
{
    if (!g_str_equal(earlier->identity, later->identity))
        return false;
    g_autofree void **commits = g_hash_table_get_keys_as_array(later->commits, NULL);
    size_t shared = 0;
    for (void **commit = commits; *commit; commit++)
        shared += g_hash_table_contains(earlier->first->commits, *commit) ? 1 : 0;
    return shared <= MAX_SHARED_COMMITS;
}

static size_t common_prefix(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

// `names` are in order of first use. Of several that a name may follow, it takes the most alike.
static void link_names(GPtrArray *names)
{
    for (unsigned i = 0; i < names->len; i++) {
        Alias *later = names->pdata[i];
        const Alias *best = NULL;
        for (unsigned j = 0; j < i; j++) {
            const Alias *earlier = names->pdata[j];
            if (may_follow(earlier, later) && (!best || common_prefix(earlier->name, later->name) >=
                                                            common_prefix(best->name, later->name)))
                best = earlier;
        }
        later->first = best ? best->first : later;
        g_autofree void **commits = g_hash_table_get_keys_as_array(later->commits, NULL);
        for (void **commit = commits; *commit; commit++)
            g_hash_table_add(later->first->commits, *commit);
    }
}

// One run's use of a name.
typedef struct {
    const char *place; // only names in one place can be of one thing
    const char *name, *commit;
    const char **first_name; // to be filled
    Alias *alias;
} NameUse;

static void fill_first_names(GArray *uses, char *(*identity)(const char *))
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(alias_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < uses->len; i++) {
        NameUse *use = &g_array_index(uses, NameUse, i);
        g_autofree char *key = g_strjoin("\t", use->place, use->name, NULL);
        use->alias = g_hash_table_lookup(known, key);
        if (!use->alias) {
            g_autofree char *own = identity(use->name);
            use->alias = g_new(Alias, 1);
            *use->alias = (Alias){.name = use->name,
                                  .identity = g_strjoin("\t", use->place, own, NULL),
                                  .commits = g_hash_table_new(g_str_hash, g_str_equal)};
            g_ptr_array_add(names, use->alias);
            g_hash_table_insert(known, g_steal_pointer(&key), use->alias);
        }
        g_hash_table_add(use->alias->commits, (char *)use->commit);
    }
    link_names(names);
    for (unsigned i = 0; i < uses->len; i++) {
        const NameUse *use = &g_array_index(uses, NameUse, i);
        *use->first_name = use->alias->first->name;
    }
}

// A history stores a device as "NAME, LIMITS limits".
static char *stored_device_identity(const char *stored)
{
    const char *limits = g_strrstr(stored, ", ");
    g_autofree char *name = g_strndup(stored, limits ? (size_t)(limits - stored) : strlen(stored));
    g_autofree char *identity = device_identity(name);
    return g_strconcat(identity, limits, NULL);
}

void history_follow_upgrades(History *history)
{
    g_autoptr(GArray) uses = g_array_new(false, false, sizeof(NameUse));
    for (EACH(HistoryRun, run, history->runs)) {
        NameUse use = {
            .place = "", .name = run->host, .commit = run->commit, .first_name = &run->first_host};
        g_array_append_val(uses, use);
    }
    fill_first_names(uses, host_identity);

    for (ApiId api = 0; api < API_COUNT; api++) {
        g_array_set_size(uses, 0);
        for (EACH(HistoryRun, run, history->runs)) {
            NameUse use = {.place = run->first_host,
                           .name = run->devices[api],
                           .commit = run->commit,
                           .first_name = &run->first_devices[api]};
            if (use.name)
                g_array_append_val(uses, use);
        }
        fill_first_names(uses, stored_device_identity);
    }
}
