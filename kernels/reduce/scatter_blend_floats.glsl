// A float sum by blending: one point for each value, FAN_IN of them to a pixel, level by level.
// All in one pixel would be simpler, but its rounding error would grow with n.
// defines:  FAN_IN
// bindings: values (values_word)

void scatter(uint i)
{
    place(i / uint(FAN_IN));
    store_word(0u, values_word());
}
