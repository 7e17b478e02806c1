// Vector add.
//   gpgpu-bench run --kernel add.glsl --input a=a.npy --input b=b.npy --output sum:f32
void thread(ivec3 p) { sum = a(p) + b(p); }
