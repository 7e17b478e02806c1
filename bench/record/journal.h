// results.journal: a record so far on its first line, and a patch to it on each further line.
#pragma once

#include "bench/cases/case.h"

#define JOURNAL_FILE "results.journal"

typedef struct Journal Journal;

// Replaces the folder's journal by one that starts with `record`.
Journal *journal_open(const char *folder, const json_t *record, GError **error);
bool journal_append(Journal *journal, const json_t *patch, GError **error);
void journal_close(Journal *journal);
void journal_remove(const char *folder);

// The lines of the folder's journal as an array; or else its results.json, which reads as a
// journal of one line; or else an empty array.
json_t *journal_read(const char *folder, GError **error);
