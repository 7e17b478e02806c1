// The functions of web/runtime/system_library.js. The caller frees any text.
#pragma once

#include <stdbool.h>

char *browser_name(void); // such as "Firefox 140 on Android"
char *browser_user_agent(void);
unsigned browser_cores(void);
double browser_memory_bytes(void); // of the device, roughly; NaN if the browser does not say
// Ends this Web Worker. Whoever started it is told the cause.
void browser_crash(const char *cause);

// It stands still while the work waits for a hidden tab.
double browser_clock_ms(void);
double browser_clock_step_ms(void);

// For a worker.
bool browser_was_hidden(void); // since the last call; waits until the tab is in view
// Sends the reply to the last request, unless it is NULL, and waits for the next request.
char *browser_exchange(const char *reply);

// For a command, whose children are numbered.
typedef enum { CHILD_IDLE, CHILD_AWAITED, CHILD_TIMED_OUT } ChildState;
unsigned browser_child_start(void);
void browser_child_kill(unsigned child);
void browser_child_send(unsigned child, const char *line, double timeout_s);
ChildState browser_child_state(unsigned child);
char *browser_child_take_reply(unsigned child); // NULL if there is none
char *browser_child_take_log(unsigned child);
char *browser_child_end(unsigned child); // why it died
void browser_await_children(void);
bool browser_is_stopped(void);
