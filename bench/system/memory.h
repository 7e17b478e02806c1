// How much memory there is, so that what will not fit is refused before the kernel kills anything.
#pragma once

#include <stddef.h>

// The memory that this process can still get, within its limits.
size_t memory_available_bytes(void);
// Words to add to a complaint that a driver did not load, if `ulimit -v` may be why; or "".
const char *memory_limit_hint(void);
// Hands freed memory back to the system, for other processes to count on.
void memory_trim(void);

// From now on this process gets no more memory than is available, and on running out it says so
// and exits with EXIT_USAGE. This is not for workers, since drivers reserve more than they use.
void memory_guard(void);
// Gives a child the limit that there was before memory_guard. Safe between fork and exec.
void memory_unguard(void);
