// A kernel as a user would write it, with an output of each type. It reads past both ends.
void thread(ivec3 p)
{
    sum = x(p.x - 1) + x(p) + x(p.x + 1);
    step_up = int(x(p.x + 1) - x(p));
    low_half = float(x(p) & 0xFFFFu) * scale;
    reversed = pixel(p).abgr;
}
