// results.json as it grows. Each entry also goes to a journal at once, so that nothing finished is
// lost however the program ends.
#pragma once

#include "bench/record/journal.h"
#include "bench/system/output_folder.h"
#include "reports/model/results.h"

typedef struct {
    Record record; // its entries grow through the functions below; the rest may be set
    Arena *arena;
    const char *folder;
    bool is_foreign; // of another build's work, so it holds no shader sources, which would be ours

    GHashTable *cases; // CaseRecord by id
    GHashTable *keys;  // of the variants, shaders and previews
    FolderClaim *claim;
    bool made_folder;
    Journal *journal;
    double start_ms;
} ResultsWriter;

// Makes `folder` if need be, or with NULL a new one under results/, and claims it. No file in it is
// touched yet.
ResultsWriter *writer_new(Command command, GStrv arguments, const char *folder, GError **error);
void writer_free(ResultsWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultsWriter, writer_free)

// Takes over entries that live in the writer's arena, and journals nothing. A case that is there
// already gains the new rounds; if it has stopped passing, that is what stands.
void writer_merge(ResultsWriter *writer, const Entries *entries);

// Moves the folder's earlier results aside, and opens the journal.
bool writer_begin(ResultsWriter *writer, bool is_resumed, GError **error);
// Journals a copy of the entries, and merges it. Lists may be NULL.
bool writer_add(ResultsWriter *writer, Entries entries, GError **error);
// The same for one case, with the previews, description and shaders that it refers to.
bool writer_add_case(ResultsWriter *writer, CaseRecord entry, GError **error);
// NULL unless that case has finished.
const CaseRecord *writer_find(const ResultsWriter *writer, const char *id);

// Writes results.json and the reports, and returns the results. The journal stays only if the
// run is `partial`.
Results *writer_finish(ResultsWriter *writer, bool partial, GError **error);
