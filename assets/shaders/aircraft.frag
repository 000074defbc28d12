#include "atmosphere.glsl"
#include "shadow.glsl"
#include "materials.glsl"
uniform mat4 to_shadow;
uniform float shadow_texel_m;
uniform float daylight; // 0 in the shadow of the land
in vec3 from_camera_m;
in vec3 normal;
out vec4 pixel;

void main() {
    int material = int(look.a);
    vec3 facing = normalize(normal);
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
