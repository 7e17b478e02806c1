// Lays a Document out as HTML.
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"

const char *const TONE_CLASSES[] = {"plain", "best", "good", "muted", "bad"};

void html_backend(GString *html, BackendId backend)
{
    const char *name = backend_names[backend];
    markup_add(html, "<span class='backend %s'><svg viewBox='-6 -6 12 12' aria-hidden='true'>",
               name);
    plot_marker(html, backend, 0, 0);
    markup_add(html, "</svg>%s</span>", name);
}

static void append_text(GString *html, const Cell *cell)
{
    if (cell->backend.is_set)
        html_backend(html, cell->backend.value);
    else if (cell->anchor)
        markup_add(html, "<a href='#%s'>%s</a>", cell->anchor, cell->text);
    else
        markup_add(html, "%s", cell->text);
}

static void append_table(GString *html, const Block *table)
{
    g_string_append(html, "<div class='scroll' tabindex='0'><table><thead><tr>");
    for (unsigned i = 0; i < table->columns; i++) {
        g_string_append(html, "<th scope='col'>");
        append_text(html, &g_array_index(table->cells, Cell, i));
    }
    g_string_append(html, "<tbody>");
    unsigned column = 0;
    for (unsigned i = table->columns; i < table->cells->len; i++) {
        const Cell *cell = &g_array_index(table->cells, Cell, i);
        if (column == 0)
            g_string_append(html, *cell->text ? "\n<tr>" : "\n<tr class='continued'>");
        markup_add(html, "<td class='%s' colspan='%u'>", TONE_CLASSES[cell->tone], cell->span);
        append_text(html, cell);
        column = column + cell->span < table->columns ? column + cell->span : 0;
    }
    g_string_append(html, "</table></div>\n");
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
