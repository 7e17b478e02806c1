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
// `preview` is the output of `result`, or its difference from the reference.
void html_preview(GString *html, const Result *result, const Preview *preview);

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
