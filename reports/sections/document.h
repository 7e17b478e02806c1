// Paragraphs and tables of plain text, with no markup. Verdicts are worded once, into a Document,
// and the terminal, Markdown and HTML each lay it out and escape it in their own way.
#pragma once

#include <glib.h>
#include <stdbool.h>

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
    unsigned span; // the columns that it covers
    char *anchor;  // where in the page it leads, or NULL
} Cell;

typedef struct {
    BlockKind kind;
    char *text;
    // A table's cells, row by row; the first row holds the headings.
    GArray *cells;
    unsigned columns;
} Block;

typedef GPtrArray Document; // of Block
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, g_ptr_array_unref)

Document *document_new(void);
void document_add(Document *document, BlockKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Both lists end with NULL, and `more_headings` may be NULL itself.
Block *document_add_table(Document *document, const char *const *headings,
                          const char *const *more_headings);
// The cell stays valid until the next is added.
Cell *table_add(Block *table, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Within 100 columns, as far as the words of a command allow.
GString *terminal_render(const Document *document);
GString *markdown_render(const Document *document);
