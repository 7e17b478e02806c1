// Gathers the readings into trends.
#pragma once

#include "reports/regression/history/model.h"

void history_find_trends(History *history);
