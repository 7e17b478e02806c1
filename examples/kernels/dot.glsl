// A dot product: this makes the terms, and the backend's own reduction adds them.
//   gpgpu-bench run --kernel dot.glsl --output total:f32 --reduce total:sum
//       --input a:f32 --input b:f32 --cpu dot.c
void thread(ivec3 p) { total = a(p) * b(p); }
