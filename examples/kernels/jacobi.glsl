// Jacobi iteration for Poisson's equation on a grid of spacing h, with its edges held.
//   gpgpu-bench run --kernel jacobi.glsl --output next:f32 --feed u=next --steps 20
//       --input u:f32 --input f:f32 --shape -1,-1 --set h=0.125 --cpu jacobi.c
void thread(ivec3 p)
{
    bool edge = p.x == 0 || p.y == 0 || p.x == u_size.x - 1 || p.y == u_size.y - 1;
    float around = u(p.x - 1, p.y) + u(p.x + 1, p.y) + u(p.x, p.y - 1) + u(p.x, p.y + 1);
    next = edge ? u(p) : 0.25 * (around + h * h * f(p));
}
