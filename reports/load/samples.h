// Samples are most of a large record, and Jansson reads numbers several times slower than this.
#pragma once

#include "reports/load/outline.h"

#include <jansson.h>

// Parses an object whose members are all short, unsigned decimals or lists of them. Gives NULL for
// anything else, valid or not, which is then Jansson's to judge.
json_t *samples_parse(Span text);
