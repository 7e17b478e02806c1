// Paragraphs and tables of plain text, with no markup. Verdicts are worded once, into a Document,
// and the terminal, Markdown and HTML each lay it out and escape it in their own way.
#pragma once

#include "reports/model/results.h"

typedef enum {
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_CAPTION,
    BLOCK_WARNING,
    BLOCK_COMMAND,
    BLOCK_TABLE,
} BlockKind;

typedef enum { TONE_PLAIN, TONE_BEST, TONE_GOOD, TONE_MUTED, TONE_BAD } Tone;

typedef struct {
    char *text;
    Tone tone;
    unsigned span;    // the columns that it covers
    char *anchor;     // where in the page it leads, or NULL
    bool is_target;   // for the first of a row: the anchor is the row's own
    Optional backend; // set if the text is a backend's name
    GPtrArray *cases; // of Result, or NULL: those that the text names by their backends, in order
} Cell;

typedef struct {
    BlockKind kind;
    char *text;
    // A table's cells, row by row; the first row holds the headings.
    GArray *cells;
    unsigned columns;
    bool keeps_columns; // on a phone too
} Block;

typedef GPtrArray Document; // of Block
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, g_ptr_array_unref)

Document *document_new(void);
void document_add(Document *document, BlockKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Both lists end with NULL, and `more_headings` may be NULL itself.
Block *document_add_table(Document *document, const char *const *headings,
                          const char *const *more_headings);
// The same, with a column for each of `backends` at the end.
Block *document_add_backend_table(Document *document, const char *const *headings,
                                  BackendList backends);
// The cell stays valid until the next is added.
Cell *table_add(Block *table, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
Cell *table_take(Block *table, Tone tone, char *text); // frees the text with the table
Cell *table_add_backend(Block *table, BackendId backend);

// A name for a place in a page, which can stand in an address as it is. The caller frees it.
char *anchor_name(const char *format, ...) G_GNUC_PRINTF(1, 2);
