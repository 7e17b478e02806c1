#include "bench/record/journal.h"

#include "bench/errors.h"
#include "bench/input/text_file.h"
#include "reports/load/results_reader.h"

#include <errno.h>
#include <glib/gstdio.h>

struct Journal {
    FILE *file;
    char *path;
};

static char *journal_path(const char *folder)
{
    return g_build_filename(folder, JOURNAL_FILE, NULL);
}

Journal *journal_open(const char *folder, const json_t *record, GError **error)
{
    g_autofree char *path = journal_path(folder);
    g_autofree char *text = json_dumps(record, JSON_COMPACT);
    if (!g_file_set_contents(path, text, -1, error))
        return NULL;
    FILE *file = fopen(path, "ae");
    if (!file) {
        usage_error(error, "cannot write %s: %s", path, g_strerror(errno));
        return NULL;
    }
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){file, g_steal_pointer(&path)};
    return journal;
}

bool journal_append(Journal *journal, const json_t *patch, GError **error)
{
    return (fputc('\n', journal->file) != EOF &&
            json_dumpf(patch, journal->file, JSON_COMPACT) == 0 && fflush(journal->file) == 0) ||
           usage_error(error, "cannot write %s: %s", journal->path, g_strerror(errno));
}

void journal_close(Journal *journal)
{
    if (!journal)
        return;
    (void)fclose(journal->file); // each line was flushed and checked
    g_free(journal->path);
    g_free(journal);
}

void journal_remove(const char *folder)
{
    g_autofree char *path = journal_path(folder);
    g_remove(path);
}

json_t *journal_read(const char *folder, GError **error)
{
    g_autofree char *path = journal_path(folder);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *results = g_build_filename(folder, RESULTS_FILE, NULL);
        if (!g_file_test(results, G_FILE_TEST_EXISTS))
            return json_array();
        json_t *record = read_json_file(results, error);
        return record ? json_pack("[o]", record) : NULL;
    }

    g_auto(GStrv) lines = read_lines(path, error);
    g_autoptr(json_t) patches = json_array();
    for (size_t i = 0; lines && lines[i]; i++) {
        json_t *patch = json_loads(lines[i], 0, NULL);
        // Only the last line can have been cut short by the end of the program.
        if (!patch && (lines[i + 1] || i == 0)) {
            usage_error(error, "%s: line %zu is damaged; remove the file to start again", path,
                        i + 1);
            return NULL;
        }
        json_array_append_new(patches, patch);
    }
    return lines ? g_steal_pointer(&patches) : NULL;
}
