// Follows each host and device through the names that upgrades have given it.
#pragma once

#include "reports/regression/history/model.h"

// Fills each run's `first_host` and `first_devices`.
void history_follow_upgrades(History *history);
