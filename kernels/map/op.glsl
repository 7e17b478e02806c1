// axpy on one word or four. Integers wrap, so signed and unsigned are the same code.
// defines:  REAL AXPY
#if REAL
#define axpy(x, y) floatBitsToUint(3.0 * uintBitsToFloat(x) + uintBitsToFloat(y))
#else
#define axpy(x, y) (3u * (x) + (y))
#endif

// A copy never treats its words as floats, so it keeps every bit, and it has no y to read.
#if AXPY
#define apply(x, y) axpy(x, y)
#else
#define apply(x, y) (x)
#endif
