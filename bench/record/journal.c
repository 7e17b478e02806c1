#include "bench/record/journal.h"

#include "bench/errors.h"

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

Journal *journal_open(const char *folder, const char *line, GError **error)
{
    g_autofree char *path = journal_path(folder);
    if (!g_file_set_contents(path, line, -1, error))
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

bool journal_append(Journal *journal, const char *line, GError **error)
{
    return (fprintf(journal->file, "\n%s", line) >= 0 && fflush(journal->file) == 0) ||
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
