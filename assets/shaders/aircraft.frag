#include "atmosphere.glsl"
#include "shadow.glsl"
#include "materials.glsl"
uniform mat4 to_shadow;
uniform float shadow_texel_m;
uniform bool inside;
uniform float daylight; // 0 in the shadow of the land
in vec3 from_camera_m;
in vec3 normal;
in vec2 from_hub_m;
out vec4 pixel;

// A disc's look holds its radius and its number of blades.
vec4 propeller_disc() {
    float reach = length(from_hub_m) / look.r;
    float sweep = 0.5 + 0.5 * cos(look.g * atan(from_hub_m.y, from_hub_m.x));
    float tip = smoothstep(0.88, 0.9, reach);
    float cover = (0.07 + 0.17 * sweep * sweep) * (1.0 - smoothstep(0.96, 1.0, reach));
    vec3 color = mix(vec3(0.02), vec3(0.7), tip) * (ambient_color + 0.5 * sun_color);
    return vec4(develop(color), inside ? 0.35 * cover : cover);
}

void main() {
    int material = int(look.a);
    if (material == BLADE && blurred) discard;
    if (material == GLASS && inside) discard;
    if (material == DISC) {
        pixel = propeller_disc();
        return;
    }

    vec3 facing = normalize(normal);
    if (inside && (material == CABIN || !gl_FrontFacing)) {
        vec3 lining = material == CABIN ? look.rgb : vec3(0.17, 0.165, 0.155);
        float shade = material == CABIN ? 1.0 : 0.8 + 0.3 * facing.z;
        pixel = vec4(develop(lining * shade * (0.7 * ambient_color + 0.25 * sun_color)), 1.0);
        return;
    }

    vec3 lifted_m = from_camera_m + facing * (2.0 * shadow_texel_m);
    float sunlit = daylight * sunlight((to_shadow * vec4(lifted_m, 1.0)).xyz);
    vec3 color = lit(0.85 * look.rgb, facing, sunlit);
    if (material == PAINT || material == GLASS) {
        vec3 ray = normalize(from_camera_m);
        vec3 mirrored = reflect(ray, facing);
        vec3 around = mix(sky_color(mirrored), 0.22 * horizon_color, smoothstep(0.0, 0.2, mirrored.z));
        float glancing = pow(1.0 - min(abs(dot(ray, facing)), 0.999), 4.0);
        color = mix(color, around, material == GLASS ? 0.16 + 0.6 * glancing : 0.03 + 0.22 * glancing);
        float glint = pow(max(dot(mirrored, sun), 1e-4), material == GLASS ? 200.0 : 50.0);
        color += sun_color * (glint * sunlit * (material == GLASS ? 1.5 : 0.25));
    }
    pixel = vec4(develop(mix(color, horizon_color, min(length(from_camera_m) / 25000.0, 0.8))), 1.0);
}
