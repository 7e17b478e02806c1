#pragma once

#include "reports/model/results.h"

// report.html: one file that needs neither a network nor scripts.
GString *page_render(const Results *results);

// A whole page in the same frame and style. `title` is text; `links` and `body` are markup.
GString *page_around(const char *title, const char *links, const GString *body);
