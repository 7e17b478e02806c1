// All that the backends take from the operating system. platform.c is for Linux.
#pragma once

// Milliseconds on the monotonic clock, finer than g_get_monotonic_time.
double clock_ms(void);

// The processor's model, or NULL if the system does not say. The caller frees it.
char *platform_cpu_name(void);

// Starts OpenMP's threads, each on a core of its own, and leaves them free to move.
void platform_spread_threads(void);
