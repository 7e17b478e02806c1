// Calls every built-in function of GLSL ES 3.00 that a kernel may, on values that are not constant.
float total(vec4 v) { return dot(v, vec4(1.0, 2.0, 3.0, 4.0)); }
float total(vec3 v) { return total(vec4(v, 0.0)); }
float total(vec2 v) { return total(vec3(v, 0.0)); }

float angles(vec4 v)
{
    return total(radians(v) + degrees(v) / 50.0 + sin(v) + cos(v) + tan(v) + asin(v) + acos(v) +
                 atan(v) + atan(v, v.yzwx) + sinh(v) + cosh(v) + tanh(v) + asinh(v) +
                 acosh(v + 2.0) + atanh(v));
}

float common_ones(vec4 v)
{
    vec4 whole, w = 7.0 * v - 3.0;
    float whole_x;
    ivec4 i = ivec4(w);
    return total(pow(v, v) + exp(v) + log(v) + exp2(v) + log2(v) + sqrt(v) + inversesqrt(v)) +
           total(abs(w) + sign(w) + floor(w) + trunc(w) + round(w) + roundEven(w) + ceil(w)) +
           total(fract(w) + mod(w, 2.0) + mod(w, vec4(1.0, 2.0, 4.0, 8.0)) + modf(w, whole)) +
           modf(w.x, whole_x) + total(whole) + whole_x +
           total(min(w, 0.5) + max(w, v) + clamp(w, -1.0, 1.0) + mix(w, v, 0.25) + step(0.5, v)) +
           total(mix(w, v, lessThan(w, v)) + smoothstep(0.0, 1.0, v)) + mix(w.x, v.x, w.x < v.x) +
           total(vec4(abs(i) + sign(i) + min(i, 1) + max(i, -1) + clamp(i, -2, 2)));
}

float bits(vec4 v)
{
    vec4 odd = uintBitsToFloat(floatBitsToUint(v) >> 31 | uvec4(0x7FC00000u, 0xFF800000u, 0u, 1u));
    return total(vec4(isnan(odd)) + 5.0 * vec4(isinf(odd))) + float(isnan(odd.x)) +
           float(isinf(odd.y)) + total(intBitsToFloat(floatBitsToInt(v) & ~255)) +
           total(unpackSnorm2x16(packSnorm2x16(v.xy)) + unpackUnorm2x16(packUnorm2x16(v.zw)) +
                 unpackHalf2x16(packHalf2x16(v.xw)));
}

float geometry(vec3 a, vec3 b)
{
    bvec3 less = lessThan(a, b);
    return length(a) + distance(a, b) + length(a.x) + distance(a.x, b.x) + dot(a.x, b.x) +
           normalize(a.x) + faceforward(a.x, b.x, a.y) + reflect(a.x, b.x) + refract(a.x, 1.0, 0.5) +
           total(cross(a, b) + normalize(a) + faceforward(a, b, a) + reflect(a, b) +
                 refract(normalize(a), normalize(b), 0.5)) +
           total(vec3(lessThanEqual(a, b)) + vec3(greaterThan(a, b)) + vec3(greaterThanEqual(a, b)) +
                 vec3(equal(a, b)) + vec3(notEqual(a, b)) + vec3(not(less))) +
           float(any(less)) + float(all(less));
}

float matrices(vec4 v)
{
    mat4 m = outerProduct(v, v.wzxy) + mat4(2.0);
    mat3 n = transpose(mat3(m));
    mat2 o = matrixCompMult(mat2(m), mat2(n));
    mat2x3 p = outerProduct(v.xyz, v.zw);
    return total(inverse(m) * v) + total(inverse(n) * v.xyz) + total(inverse(o) * v.xy) +
           determinant(m) + determinant(n) + determinant(o) + total(p * v.xy) +
           total((-m / 2.0) * v) + float(m == transpose(m));
}

void thread(ivec3 p)
{
    vec4 v = (vec4(ivec4(p.x) * ivec4(3, 5, 7, 11) % 13) + 2.0) / 16.0;
    first = angles(v);
    second = common_ones(v);
    third = bits(v);
    fourth = geometry(v.xyz, v.wxy) + matrices(v);
}
