// The second pass of the blur in blur_rows.glsl.
void thread(ivec3 p)
{
    for (int y = -radius; y <= radius; y++)
        blurred += float(radius + 1 - abs(y)) * rows(p.x, p.y + y);
    blurred /= float((radius + 1) * (radius + 1));
}
