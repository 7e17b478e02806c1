// A separable blur with tent weights: along rows here, and then down columns in blur_columns.glsl.
// For a picture of your own, give --input image=photo.png and no --shape.
//   gpgpu-bench run --kernel blur_rows.glsl --output rows:f32x4
//       --kernel blur_columns.glsl --output blurred:rgba8
//       --input image:rgba8 --shape -1,-1 --set radius=4 --cpu separable_blur.c
void thread(ivec3 p)
{
    for (int x = -radius; x <= radius; x++)
        rows += float(radius + 1 - abs(x)) * image(p.x + x, p.y);
    rows /= float((radius + 1) * (radius + 1));
}
