#pragma once

#include "reports/model.h"

// report.html: one file that needs neither a network nor scripts.
GString *page_render(const Results *results);
