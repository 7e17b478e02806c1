// Assertions that the tests of the reports share.
#pragma once

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define expect_contains(text, part) cr_expect(strstr(text, part), "no `%s` in:\n%s", part, text)
#define expect_lacks(text, part) cr_expect(!strstr(text, part), "`%s` in:\n%s", part, text)
#define expect_near(value, expected)                                                               \
    cr_expect_leq(fabs((value) / (expected)-1), 1e-7, "%.12g", value)
