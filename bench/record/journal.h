// results.journal: the record so far on its first line, and new Entries on each further line.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define JOURNAL_FILE "results.journal"

typedef struct Journal Journal;

// Replaces the folder's journal by one of this line alone.
Journal *journal_open(const char *folder, const char *line, GError **error);
bool journal_append(Journal *journal, const char *line, GError **error);
void journal_close(Journal *journal);
void journal_remove(const char *folder);
