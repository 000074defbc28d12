// A turning propeller. Its look holds its radius and its number of blades.
#include "atmosphere.glsl"
#include "materials.glsl"
uniform float opacity;
in vec2 from_hub_m;
out vec4 pixel;

void main() {
    float reach = length(from_hub_m) / look.r;
    float sweep = 0.5 + 0.5 * cos(look.g * atan(from_hub_m.y, from_hub_m.x));
    float cover = (0.07 + 0.17 * sweep * sweep) * (1.0 - smoothstep(0.96, 1.0, reach));
    vec3 color = mix(vec3(0.02), vec3(0.7), smoothstep(0.88, 0.9, reach));
    pixel = vec4(develop(color * (ambient_color + 0.5 * sun_color)), opacity * cover);
}
