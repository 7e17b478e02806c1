// Lays a Document out as HTML.
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"

#include <string.h>

enum { PHONE_CHARACTERS = 40, GUTTER_CHARACTERS = 2, LONG_CELL_CHARACTERS = 21 };

const char *const TONE_CLASSES[] = {"plain", "best", "good", "muted", "bad"};

void html_backend(GString *html, BackendId backend)
{
    const char *name = backend_names[backend];
    markup_add(html, "<span class='backend %s'><svg viewBox='-6 -6 12 12' aria-hidden='true'>",
               name);
    plot_marker(html, backend, 0, 0);
    markup_add(html, "</svg>%s</span>", name);
}

static void append_named_cases(GString *html, const Cell *cell)
{
    const char *rest = cell->text;
    for (EACH(const Result, result, cell->cases)) {
        const char *name = backend_names[result->key.backend];
        g_autofree char *before = g_strndup(rest, (size_t)(strstr(rest, name) - rest));
        g_autofree char *link = case_link(result);
        markup_add(html, "%s<a class='winner' href='#%s'>%s</a>", before, link, name);
        rest += strlen(before) + strlen(name);
    }
    markup_add(html, "%s", rest);
}

static void append_text(GString *html, const Cell *cell)
{
    if (cell->backend.is_set)
        html_backend(html, cell->backend.value);
    else if (cell->cases)
        append_named_cases(html, cell);
    else if (cell->anchor)
        markup_add(html, "<a href='#%s'>%s</a>", cell->anchor, cell->text);
    else
        markup_add(html, "%s", cell->text);
}

// Whether its rows have to be stacked on a phone, as a row of two columns never has.
static bool is_wide(const Block *table)
{
    size_t width = 0;
    unsigned column = 0;
    for (unsigned i = 0; i < table->cells->len && width <= PHONE_CHARACTERS; i++) {
        const Cell *cell = &g_array_index(table->cells, Cell, i);
        width = (column ? width : 0) + strlen(cell->text) + GUTTER_CHARACTERS;
        column = (column + cell->span) % table->columns;
    }
    return table->columns > 2 && width > PHONE_CHARACTERS;
}

static void open_row(GString *html, const Cell *first)
{
    if (first->is_target)
        markup_add(html, "<tr id='%s'>", first->anchor);
    else
        g_string_append(html, *first->text ? "<tr>" : "<tr class='continued'>");
}

// A stacked cell shows the headings of the columns that it covers.
static void append_label(GString *html, const Cell *headings, unsigned span)
{
    g_autoptr(GString) label = g_string_new(NULL);
    for (unsigned i = 0; i < span; i++)
        text_list_add(label, ", ", "%s", headings[i].text);
    markup_add(html, " data-label='%s'", label->str);
}

static void append_table(GString *html, const Block *table)
{
    const Cell *cells = &g_array_index(table->cells, Cell, 0);
    bool stacks = !table->keeps_columns && is_wide(table);
    markup_add(html, "<div class='scroll' tabindex='0'><table class='%s'><thead><tr>",
               stacks ? "stacks" : "");
    for (unsigned i = 0; i < table->columns; i++) {
        g_string_append(html, "<th scope='col'>");
        append_text(html, &cells[i]);
    }
    g_string_append(html, "<tbody>");
    unsigned column = 0;
    for (const Cell *cell = cells + table->columns; cell < cells + table->cells->len; cell++) {
        if (column == 0)
            open_row(html, cell);
        bool is_long = MAX(strlen(cell->text), strlen(cells[column].text)) > LONG_CELL_CHARACTERS;
        markup_add(html, "<td class='%s%s'", TONE_CLASSES[cell->tone], is_long ? " long" : "");
        if (cell->span > 1)
            markup_add(html, " colspan='%u'", cell->span);
        if (stacks && column > 0)
            append_label(html, cells + column, cell->span);
        g_string_append_c(html, '>');
        append_text(html, cell);
        column = (column + cell->span) % table->columns;
    }
    g_string_append(html, "</table></div>");
}

void html_document(GString *html, const Document *document)
{
    static const struct {
        const char *element, *class;
    } tags[BLOCK_TABLE] = {
        [BLOCK_TITLE] = {"h3", "title"},    [BLOCK_HEADING] = {"h3", "heading"},
        [BLOCK_PARAGRAPH] = {"p", "text"},  [BLOCK_CAPTION] = {"p", "caption"},
        [BLOCK_WARNING] = {"p", "warning"}, [BLOCK_COMMAND] = {"pre", "command"},
    };
    for (EACH(const Block, block, document)) {
        if (block->kind == BLOCK_TABLE)
            append_table(html, block);
        else
            markup_add(html, "<%s class='%s'>%s</%s>\n", tags[block->kind].element,
                       tags[block->kind].class, block->text, tags[block->kind].element);
    }
}

void html_blocks(GString *html, void (*add)(Document *, const Testbed *), const Testbed *testbed)
{
    g_autoptr(Document) document = document_new();
    add(document, testbed);
    html_document(html, document);
}
