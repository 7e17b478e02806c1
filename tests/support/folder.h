// Fixtures: each test works in an empty folder of its own.
#pragma once

void enter_empty_folder(void);
void remove_folder(void);
// Returns `name`.
char *write_text(char *name, const char *text);
