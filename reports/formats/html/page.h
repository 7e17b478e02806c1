// report.html and its parts.
#pragma once

#include "reports/formats/formats.h"

// One file that needs neither a network nor scripts.
GString *page_render(const Results *results);
// A whole page in the same frame and style. `title` is text; `links` and `body` are markup.
GString *page_around(const char *title, const char *links, const GString *body);

extern const char *const TONE_CLASSES[]; // by Tone

void html_document(GString *html, const Document *document);
// The blocks that `add` makes of the testbed.
void html_blocks(GString *html, void (*add)(Document *, const Testbed *), const Testbed *testbed);
// A backend's name, after its colour and shape.
void html_backend(GString *html, BackendId backend);
// The name of its row in the table of cases, to follow a "#". The caller frees it.
char *case_link(const Result *result);
// What the case wrote.
void html_preview(GString *html, const Result *result);
// For a wrong output: what it was, what was expected, and how they differ.
void html_mismatch(GString *html, const Result *result);

// The set of the cases that win in any card. The caller frees it.
GHashTable *shown_winners(const Results *results);
// The commands that export the case, for each target that its backend has.
void html_export_commands(GString *html, const Result *result);

// Where the script puts links to the case's whole shaders, if the record has them.
void html_shader_links(GString *html, const Result *result);
// What those links show; once in a page.
void html_shader_texts(GString *html, const Results *results);
// The source files, which are partial, and a link to one of them.
void html_shader_files(GString *html, const Testbed *testbed);
void html_shader_file_link(GString *html, const Testbed *testbed, const char *path);

// The parts that no other output has, each in the file of its name. Each appends what it has to
// show, which may be nothing.
void html_answer(GString *html, const Testbed *testbed);
void html_throughput(GString *html, const Testbed *testbed);
void html_phases(GString *html, const Testbed *testbed);
void html_tuning(GString *html, const Testbed *testbed);
void html_grid(GString *html, const Testbed *testbed);
void html_outputs(GString *html, const Testbed *testbed);
void html_methods(GString *html, const Testbed *testbed);
void html_cases(GString *html, const Results *results);
