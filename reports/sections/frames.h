// Whether each backend holds a frame rate.
#pragma once

#include "reports/sections/document.h"

extern const Section FRAMES_SECTION;
