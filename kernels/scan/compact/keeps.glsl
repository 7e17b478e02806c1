// Which values a compaction keeps: odd integers, or floats above zero. Floats go by their bits, so
// that a subnormal is kept and NaN is not.
// defines:  FLOATS_KEPT
bool keeps(uint word) { return FLOATS_KEPT == 1 ? word - 1u < 0x7F800000u : (word & 1u) == 1u; }
