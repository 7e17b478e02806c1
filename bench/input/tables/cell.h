// Numbers as tables spell them.
#pragma once

#include <stdbool.h>

// `mark` is the decimal mark, '.' or ','. The other one may group thousands, as may an apostrophe
// or a no-break space. NaN and infinity are numbers.
bool cell_number(const char *cell, char mark, double *value);

// The marks with which a cell is a number.
typedef enum {
    SPELT_AS_TEXT,
    SPELT_WITH_POINT,
    SPELT_WITH_COMMA,
    SPELT_WITHOUT_MARK,
    SPELT_AMBIGUOUSLY, // 1,234 or 1.234
} CellSpelling;

CellSpelling cell_spelling(const char *cell);

static inline bool cell_is_number(const char *cell)
{
    return cell_spelling(cell) != SPELT_AS_TEXT;
}

static inline bool cell_is_text(const char *cell)
{
    return *cell && !cell_is_number(cell);
}
