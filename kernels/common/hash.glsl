// MurmurHash3's finaliser, the same as random_mix in random.h.
uint mix_bits(uint word)
{
    word = (word ^ word >> 16) * 0x85EBCA6Bu;
    word = (word ^ word >> 13) * 0xC2B2AE35u;
    return word ^ word >> 16;
}
