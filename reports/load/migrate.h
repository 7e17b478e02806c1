// Brings records that earlier releases stored up to date.
#pragma once

#include <jansson.h>

void record_migrate(json_t *record);
