// A box blur of an image. Reads past an edge give the nearest pixel.
//   gpgpu-bench run --kernel blur.glsl --input image=photo.png --set radius=2
//       --output blurred:rgba8
void thread(ivec3 p)
{
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            blurred += image(p.x + x, p.y + y);
    blurred /= float((2 * radius + 1) * (2 * radius + 1));
}
