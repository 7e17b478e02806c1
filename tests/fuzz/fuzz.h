// What libFuzzer calls with each input. It aborts if a promise is broken, and otherwise returns 0.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); // NOLINT: libFuzzer's name
