// Which parts of a split run a testbed has, and which it lacks.
#include "reports/analysis/gate.h"
#include "reports/model/text.h"

enum { MAX_NAMED = 8 };

// The position of the first that is part `index` of the same split as `like`; past the end if none.
static unsigned find(const GPtrArray *shards, Shard like, unsigned index)
{
    unsigned at = 0;
    for (; at < shards->len; at++) {
        Shard shard = *(const Shard *)shards->pdata[at];
        if ((!index || shard.index == index) && shard.count == like.count &&
            g_str_equal(shard.selection, like.selection))
            break;
    }
    return at;
}

static char *name_shards(const GPtrArray *shards, bool present)
{
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count = 0;
    unsigned splits = 0;
    for (unsigned i = 0; i < shards->len; i++) {
        Shard split = *(const Shard *)shards->pdata[i];
        if (find(shards, split, 0) < i)
            continue;
        splits++;
        for (unsigned index = 1; index <= split.count; index++)
            if ((find(shards, split, index) < shards->len) == present && count++ < MAX_NAMED)
                text_list_add(names, ", ", "%u/%u", index, (unsigned)split.count);
    }
    if (count > MAX_NAMED)
        g_string_append_printf(names, " and %u more", count - MAX_NAMED);
    if (splits > 1)
        g_string_append_printf(names, ", of %u different selections", splits);
    return count ? g_strdup_printf("shard%s %s", text_plural(count), names->str) : NULL;
}

char *missing_shards(const Testbed *testbed)
{
    return name_shards(testbed->shards, false);
}

bool testbed_lacks_shards(const Testbed *testbed)
{
    g_autofree char *missing = missing_shards(testbed);
    return missing != NULL;
}

char *present_shards(const Testbed *testbed)
{
    return name_shards(testbed->shards, true);
}
