// Facts about the machine, for the record.
#pragma once

#include <jansson.h>

json_t *host_describe(void);
// The variables that are set and affect drivers or the CPU baseline.
json_t *host_environment(void);
