// The process in which drivers run, so that a crash or a hang costs one case.
#pragma once

// Answers the requests of protocol.h until standard input ends. Returns the exit status.
int worker_main(void);
