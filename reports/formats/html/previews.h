// What the device wrote: a histogram as bars, and a grid as a picture.
#pragma once

#include "reports/model/results.h"

// `preview` is the output of `result`, or its difference from the reference.
void html_preview(GString *html, const Result *result, const Preview *preview);
