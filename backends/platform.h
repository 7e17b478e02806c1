// All that the backends take from the system. platform.c is for Linux, and has a twin in browser/.
#pragma once

// Milliseconds on the monotonic clock, finer than g_get_monotonic_time.
double clock_ms(void);
// The processor time of every thread of this process; NaN if the system does not say.
double cpu_clock_ms(void);

// The processor's model, or NULL if the system does not say. The caller frees it.
char *platform_cpu_name(void);
// How C code uses the processor, such as "C with OpenMP".
const char *platform_cpu_method(void);
// Those that a software driver may use.
unsigned platform_cores(void);

// Those that an OpenMP pragma may use.
unsigned platform_threads(void);
// Starts them, each on a core of its own, and leaves them free to move.
void platform_spread_threads(void);
// Ends them, since idle ones spin for a while before they sleep.
void platform_rest_threads(void);
