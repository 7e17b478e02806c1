// How far clock_ms can be trusted. A browser rounds it, and slows a tab that is out of view.
#pragma once

#include <stdbool.h>

// All zero outside a browser.
typedef struct {
    double step_ms;           // by which the clock moves
    bool (*was_hidden)(void); // see clock_was_hidden
} ClockLimits;

static inline bool clock_is_coarse(ClockLimits clock)
{
    return clock.step_ms > 0;
}

// Whether the tab has been hidden since the last call. Waits until it is in view.
static inline bool clock_was_hidden(ClockLimits clock)
{
    return clock.was_hidden && clock.was_hidden();
}
