// A pattern matches a whole text as a glob, or any part of it as a regular expression.
#pragma once

#include <glib.h>
#include <stdbool.h>

GPtrArray *patterns_new(void);
bool patterns_add(GPtrArray *patterns, const char *text, GError **error);
// One that matches this text alone, which has no wildcard.
void patterns_add_literal(GPtrArray *patterns, const char *text);
// Whether any of them does.
bool patterns_match(const GPtrArray *patterns, const char *text);
