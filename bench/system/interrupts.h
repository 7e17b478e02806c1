// Ctrl-C and its kin, which end a command in good order.
#pragma once

// From now on SIGINT, SIGTERM and SIGHUP are only noted, and end children_wait.
void catch_interrupts(void);
// The signal that came, or 0.
int interrupted(void);
