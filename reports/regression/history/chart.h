// One trend as a chart: a dot a run, a line at each level, and a mark at each step.
#pragma once

#include "reports/regression/history/model.h"

// `events` are those of the trend.
void html_trend(GString *html, const Trend *trend, Phase phase, const Event *events,
                size_t event_count);
