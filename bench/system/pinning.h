// Confines the whole process, drivers' threads included, to one core for a while.
#pragma once

// A negative `core` frees it again. Does nothing if the process may not use that core.
void pin_to_core(int core);
// The one that this thread is on.
unsigned current_core(void);
