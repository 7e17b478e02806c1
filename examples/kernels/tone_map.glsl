// Reinhard's tone mapping of an RGBA image in half floats. Its shape is (height, width, 4), so p.x
// is the channel. For a picture of your own, give --input hdr:f16=picture.npy and no --shape.
//   gpgpu-bench run --kernel tone_map.glsl --output mapped:f16
//       --input hdr:f16 --shape -1,-1,4 --set exposure=4.0 --cpu tone_map.c
void thread(ivec3 p)
{
    vec3 colour = vec3(hdr(0, p.y, p.z), hdr(1, p.y, p.z), hdr(2, p.y, p.z));
    float luminance = exposure * dot(colour, vec3(0.2126, 0.7152, 0.0722));
    mapped = p.x == 3 ? hdr(p) : hdr(p) * exposure / (1.0 + luminance);
}
