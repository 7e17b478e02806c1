// Finds the coordinates and the weight of points by the names in a table's header.
#pragma once

#include "bench/input/tables/header.h"

// `columns`, of size_t, are those that hold numbers. If the header names both coordinates, they
// become x, y and, with `takes_weight`, any weight. Returns whether names settled them all.
bool point_columns_choose(const Header *header, bool takes_weight, GArray *columns);
