// The product of an M x K and a K x N matrix. p.x is the column and p.y the row.
//   gpgpu-bench run --kernel matmul.glsl --input a=a.npy --input b=b.npy --shape M,N --output c:f32
void thread(ivec3 p)
{
    for (int k = 0; k < a_size.x; k++)
        c += a(k, p.y) * b(p.x, k);
}
