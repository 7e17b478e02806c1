// The conformance grid, whose cells open into the cases that did not simply pass.
#include "reports/formats/html/page.h"
#include "reports/sections/conformance.h"

enum { MAX_CASES_IN_CELL = 20, MAX_PICTURES_IN_CELL = 3 };

static void append_cell(GString *html, const GridCell *cell)
{
    g_autofree char *outcome = grid_cell_words(cell);
    markup_add(html, "<details class='fold' id='%s'><summary><b>%s</b> ", cell->anchor,
               cell->workload);
    html_backend(html, cell->backend);
    markup_add(html, " <span class='%s'>%s</span></summary>",
               cell->tally.failures ? "bad" : "muted", outcome);
    unsigned pictures = 0;
    for (unsigned i = 0; i < MIN(cell->notable->len, MAX_CASES_IN_CELL); i++) {
        const Result *result = cell->notable->pdata[i];
        g_autoptr(Document) words = document_new();
        conformance_case(words, result);
        html_document(html, words);
        if (status_is_failure(result->outcome.status))
            html_shader_links(html, result);
        if ((result->outcome.expected || result->outcome.difference) &&
            pictures++ < MAX_PICTURES_IN_CELL)
            html_mismatch(html, result);
    }
    if (cell->notable->len > MAX_CASES_IN_CELL)
        markup_add(html, "<p class='caption'>And %u more.</p>",
                   cell->notable->len - MAX_CASES_IN_CELL);
    markup_add(html,
               "<p><a href='#cases' data-workload='%s' data-backend='%s'>See these among all "
               "cases</a></p></details>\n",
               cell->workload, backend_names[cell->backend]);
}

static void append_cells(GString *html, const GPtrArray *cells, bool failing)
{
    for (EACH(const GridCell, cell, cells))
        if (cell->notable->len > 0 && (cell->tally.failures > 0) == failing)
            append_cell(html, cell);
}

void html_grid(GString *html, const Testbed *testbed)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *cells = conformance_cells(testbed, arena);
    g_autoptr(Document) grid = document_new();
    conformance_grid(grid, testbed, cells);
    g_string_append(html, "<div class='matrix'>");
    html_document(html, grid);
    g_string_append(html, "</div>");
    append_cells(html, cells, true);
    g_autoptr(GString) others = g_string_new(NULL);
    append_cells(others, cells, false);
    if (others->len > 0)
        g_string_append_printf(html,
                               "<details class='fold'><summary>Cells with skipped, unsupported, "
                               "unchecked or known-bad cases</summary>%s</details>",
                               others->str);

    html_blocks(html, conformance_probes, testbed);
}
