#pragma once

// One lasting copy of each text, so that equal texts have one address. NULL gives NULL.
const char *intern(const char *text);
