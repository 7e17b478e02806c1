// Facts about the machine, for the record and for refusing what will not fit.
#pragma once

#include <jansson.h>

json_t *host_describe(void);
// The variables that are set and affect drivers or the CPU baseline.
json_t *host_environment(void);
// The memory that this process can still get, within its limits.
size_t host_available_bytes(void);
