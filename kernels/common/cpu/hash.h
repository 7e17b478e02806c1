// common/hash.glsl for the cpu baselines. The references have their own.
#pragma once

#include "kernels/common/cpu/cpu.h"

SPECIALISED uint32_t mix_bits(uint32_t bits)
{
    bits ^= bits >> 16;
    bits *= 0x85EBCA6BU;
    bits ^= bits >> 13;
    bits *= 0xC2B2AE35U;
    return bits ^ bits >> 16;
}
