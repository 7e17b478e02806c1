// Gravity between every pair of bodies. A body is its position and, in w, its mass.
//   gpgpu-bench run --kernel nbody.glsl --output moved:f32x4 --output sped:f32x4
//       --feed body=moved --feed velocity=sped --steps 4
//       --input body:f32x4 --input velocity:f32x4 --set dt=0.01 --set softening=0.01
//       --size 256..2048 --cpu nbody.c
void thread(ivec3 p)
{
    vec4 own = body(p);
    vec3 pull = vec3(0.0);
    for (int j = 0; j < body_size.x; j++) {
        vec4 other = body(j);
        vec3 d = other.xyz - own.xyz;
        float nearness = inversesqrt(dot(d, d) + softening);
        pull += other.w * nearness * nearness * nearness * d;
    }
    sped = velocity(p) + vec4(dt * pull / float(body_size.x), 0.0);
    moved = own + vec4(dt * sped.xyz, 0.0);
}
