// What the tests of array files share.
#pragma once

#include "bench/input/arrays/array_file.h"
#include "tests/support/folder.h"

#include <criterion/criterion.h>

// Runs a Python that has NumPy and Pillow, and asserts that it succeeds.
void run_python(const char *first_argument, const char *second_argument);
GBytes *read_whole(const char *path);
// Asserts that `error` is one line with that code and phrase, and frees it.
void assert_refusal(GError *error, const char *phrase);
