#include "bench/input/tables/cache.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

// Its values follow it, and then the next entry. `ab` shares the file between builds, so any change
// here needs another FORMAT.
#define FORMAT "1 "
typedef struct {
    char digest[64];
    uint64_t rows, columns, dropped_rows, total_line;
} Entry;

static int own = -1;
static off_t own_size;

int table_cache_descriptor(void)
{
    const char *inherited = g_getenv(TABLE_CACHE_VARIABLE);
    return inherited ? (int)g_ascii_strtoll(inherited, NULL, 10) : own;
}

static Entry entry_for(const char *key)
{
    g_autofree char *whole = g_strconcat(FORMAT, key, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    Entry entry = {0};
    memcpy(entry.digest, digest, sizeof entry.digest);
    return entry;
}

// One call moves at most 2 GiB. It leaves alone the file's position, which the workers share.
static bool transfer(int file, void *bytes, size_t size, off_t at, bool writes)
{
    for (size_t done = 0; done < size;) {
        ssize_t moved = writes ? pwrite(file, (char *)bytes + done, size - done, at + (off_t)done)
                               : pread(file, (char *)bytes + done, size - done, at + (off_t)done);
        if (moved <= 0)
            return false;
        done += (size_t)moved;
    }
    return true;
}

static size_t value_bytes(const Entry *entry)
{
    return (size_t)(entry->rows * entry->columns) * sizeof(double);
}

bool table_cache_find(const char *key, Table *table)
{
    int file = table_cache_descriptor();
    Entry wanted = entry_for(key), entry;
    off_t at = 0;
    for (;; at += (off_t)value_bytes(&entry)) {
        if (file < 0 || !transfer(file, &entry, sizeof entry, at, false) || entry.rows == 0)
            return false;
        at += (off_t)sizeof entry;
        if (memcmp(entry.digest, wanted.digest, sizeof entry.digest) == 0)
            break;
    }
    g_autofree double *values = g_try_malloc(value_bytes(&entry));
    if (!values || !transfer(file, values, value_bytes(&entry), at, false))
        return false;
    *table = (Table){.values = g_steal_pointer(&values),
                     .rows = (size_t)entry.rows,
                     .columns = (size_t)entry.columns,
                     .dropped_rows = (size_t)entry.dropped_rows,
                     .total_line = (size_t)entry.total_line};
    return true;
}

void table_cache_add(const char *key, const Table *table)
{
    g_autofree char *path = NULL;
    if (g_getenv(TABLE_CACHE_VARIABLE))
        return;
    if (own < 0)
        own = g_file_open_tmp("gpgpu-bench-tables-XXXXXX", &path, NULL);
    if (own < 0)
        return;
    if (path)
        g_unlink(path);
    Entry entry = entry_for(key);
    entry.rows = table->rows;
    entry.columns = table->columns;
    entry.dropped_rows = table->dropped_rows;
    entry.total_line = table->total_line;
    // The values go first, so that an entry is found only once it is whole.
    off_t values_at = own_size + (off_t)sizeof entry;
    if (transfer(own, table->values, value_bytes(&entry), values_at, true) &&
        transfer(own, &entry, sizeof entry, own_size, true)) {
        own_size = values_at + (off_t)value_bytes(&entry);
        return;
    }
    // The results may need the room.
    close(own);
    own = -1;
    own_size = 0;
}
