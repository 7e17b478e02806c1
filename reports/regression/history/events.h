// Finds what happened in each trend.
#pragma once

#include "reports/regression/history/model.h"

// Takes no notice of acceptances.
void history_find_events(History *history);
