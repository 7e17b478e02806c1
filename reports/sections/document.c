#include "reports/sections/document.h"

static void cell_clear(void *data)
{
    Cell *cell = data;
    g_free(cell->text);
    g_free(cell->anchor);
    g_clear_pointer(&cell->cases, g_ptr_array_unref);
}

static void block_free(void *data)
{
    Block *block = data;
    g_free(block->text);
    if (block->cells)
        g_array_unref(block->cells);
    g_free(block);
}

Document *document_new(void)
{
    return g_ptr_array_new_with_free_func(block_free);
}

static Block *add_block(Document *document, BlockKind kind)
{
    Block *block = g_new0(Block, 1);
    block->kind = kind;
    g_ptr_array_add(document, block);
    return block;
}

void document_add(Document *document, BlockKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_block(document, kind)->text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

Block *document_add_table(Document *document, const char *const *headings,
                          const char *const *more_headings)
{
    Block *table = add_block(document, BLOCK_TABLE);
    table->cells = g_array_new(false, false, sizeof(Cell));
    g_array_set_clear_func(table->cells, cell_clear);
    for (; *headings; headings++)
        table_add(table, TONE_PLAIN, "%s", *headings);
    for (; more_headings && *more_headings; more_headings++)
        table_add(table, TONE_PLAIN, "%s", *more_headings);
    table->columns = table->cells->len;
    return table;
}

Cell *table_take(Block *table, Tone tone, char *text)
{
    Cell cell = {.tone = tone, .span = 1};
    cell.text = text;
    g_array_append_val(table->cells, cell);
    return &g_array_index(table->cells, Cell, table->cells->len - 1);
}

Cell *table_add(Block *table, Tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return table_take(table, tone, text);
}

Cell *table_add_backend(Block *table, BackendId backend)
{
    Cell *cell = table_add(table, TONE_PLAIN, "%s", backend_names[backend]);
    cell->backend = (Optional){.is_set = true, .value = backend};
    return cell;
}

Block *document_add_backend_table(Document *document, const char *const *headings,
                                  BackendList backends)
{
    Block *table = document_add_table(document, headings, NULL);
    for (unsigned i = 0; i < backends.count; i++)
        table_add_backend(table, backends.ids[i]);
    table->columns += backends.count;
    return table;
}

char *anchor_name(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_uri_escape_string(name, "/=:", false);
}
