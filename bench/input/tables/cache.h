// The tables that a command has parsed, in a nameless temporary file that its workers inherit.
// Whatever fails here only means that a table is parsed again.
#pragma once

#include "bench/input/tables/table.h"

// Tells a child process which of its descriptors is that file, which it then only reads.
#define TABLE_CACHE_VARIABLE "GPGPU_BENCH_TABLES"
// -1 if nothing is cached.
int table_cache_descriptor(void);

bool table_cache_find(const char *key, Table *table);
void table_cache_add(const char *key, const Table *table);
