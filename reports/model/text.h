// Numbers as text, the same in every locale. An unknown number gives empty text.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Returned by value, so that `text_ms(x).text` can stand in an argument list.
typedef struct {
    char text[48];
} NumberText;

// Rounded to `digits` significant digits, but whole numbers keep all of theirs.
NumberText text_number(double value, int digits);
NumberText text_exact(double value);
NumberText text_count(double count);  // 12,345
NumberText text_size(uint64_t n);     // 2^20, or 1,000
NumberText text_ms(double ms);        // 12.3 µs, 4.56 ms or 1.2 s
NumberText text_ratio(double ratio);  // 2.5×
NumberText text_percent(double part); // 45%

// The bytes of the byte-order mark that some editors start a file with: 3 or 0.
size_t text_mark_length(const char *text);
// Finds `name`, which may be NULL, among `names`, which end with NULL.
bool name_find(const char *const *names, const char *name, unsigned *index);
// For sorting an array of strings.
int text_order(const void *a, const void *b);
const char *text_plural(size_t count);
// Appends `separator` unless `list` is empty, and then the item.
void text_list_add(GString *list, const char *separator, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// For commands that are printed: appends a space and the word, quoted if a shell needs that.
void append_word(GString *command, const char *word);
// The same for an option with its value; nothing if `value` is NULL.
void append_option(GString *command, const char *option, const char *value);
