// Which way to the device and back is fastest.
#pragma once

#include "reports/sections/document.h"

extern const Section TRANSFERS_SECTION;
