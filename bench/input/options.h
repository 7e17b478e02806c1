// Command-line options, as tables. Every option goes through here, so none can be lost by being
// given twice.
#pragma once

#include "reports/model/text.h"

typedef struct {
    const char *name;
    const char *hint; // stands for the value in the help
    const char *help;
    char letter;
    // Where it goes; exactly one is set. Values last as long as the program, as its arguments do.
    bool *flag;
    const char **value; // refuses a second value that differs
    GStrv *list;        // the comma-separated parts of every use
    GStrv *values;      // one for each use
    GStrv *in_order;    // the option and its value for each use, among others that share this
    bool once;          // `values` refuses a second that differs, as `value` does
} Option;

// `options` ends with one that has no name.
void options_add(GOptionContext *context, const char *title, const Option *options);
// Appends the words that would give the same values again.
void options_spell(const Option *options, GStrvBuilder *words);

GOptionContext *new_option_context(const char *parameters, const char *summary,
                                   const char *examples);
// With --help, prints that and exits. What is not an option goes to `rest`, or is an error if
// `rest` is NULL.
bool parse_arguments(GOptionContext *context, GStrv arguments, GStrv *rest, GError **error);

// Refuses an option that would change nothing, and returns false.
bool refuse_unused(const char *name, const char *why, GError **error);
