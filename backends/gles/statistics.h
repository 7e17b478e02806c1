// Reads what Mesa's compilers say of a shader in their debug messages. GL has no query for it.
#pragma once

#include "backends/api.h"

// Leaves the worse of each figure, its own or the message's. Other messages change nothing.
void gles_statistics_add(ShaderStatistics *statistics, const char *message);
