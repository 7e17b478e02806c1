// The process in which drivers run. It answers each line of JSON on standard input with one line
// on standard output; docs/architecture.md lists the requests.
#pragma once

enum { WORKER_PROTOCOL = 1 };

// Returns the exit status, once standard input ends.
int worker_main(void);
