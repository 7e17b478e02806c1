// The parts of the page. Each appends what it has to show of one testbed, which may be nothing.
#pragma once

#include "reports/analysis/ranking.h"
#include "reports/formats/markup.h"
#include "reports/model/text.h"
#include "reports/sections/document.h"

// Keeps the page light however many problems ran.
enum { MAX_CHARTS = 30 };

typedef struct {
    const Testbed *testbed;
    GArray *verdicts; // of Verdict
} Subject;

void html_answer(GString *html, const Subject *subject);
void html_throughput(GString *html, const Subject *subject);
void html_phases(GString *html, const Subject *subject);
void html_tuning(GString *html, const Subject *subject);
void html_conformance(GString *html, const Subject *subject);
void html_outputs(GString *html, const Subject *subject);
void html_methods(GString *html, const Subject *subject);

// One table for all testbeds.
void html_cases(GString *html, const Results *results);

void html_document(GString *html, const Document *document);
// A backend's name, after its colour and shape.
void html_backend(GString *html, BackendId backend);
// `preview` of the output or the difference of `result`: bars for one row, else a picture.
void html_preview(GString *html, const Result *result, const Preview *preview);
