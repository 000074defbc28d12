// A runway's light. REFLECTED draws its streak on wet pavement.
#include "atmosphere.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 place_m; // from the runway's middle, and its strength
layout(location = 2) in vec4 tint;    // and its turn to flash, or 0 if it burns steadily
layout(location = 3) in vec2 facing;  // north and east, or 0 if it shines all round

uniform vec3 offset_m;
uniform float gloom;
out vec2 local;
flat out vec4 color;
flat out float core;

void main() {
    vec3 from_camera_m = offset_m + place_m.xyz;
    float distance_m = length(from_camera_m) + 1e-3, depth = murk(from_camera_m, distance_m);
    // A lamp is seen two or three times as far through fog as an unlit thing.
    float seen = (1.3 + min(depth, 2.5)) * exp(-0.45 * depth) * smoothstep(-0.25, 0.05, -dot(facing, from_camera_m.xy) / distance_m + 0.05);
    if (tint.a > 0.0) seen *= gloom * max(1.0 - 9.0 * fract(time_s - tint.a), 0.0);
    float true_rad = (0.12 + 0.16 * gloom) * place_m.w / distance_m;
    float core_rad = max(true_rad, 1.15 * max(pixel_rad, 0.0011));
    seen *= pow(true_rad / core_rad, 0.42); // or far ones would run together in a glare
    core_rad *= 1.0 + 0.35 * gloom * min(depth, 3.0);
    float glow = 1.0 + gloom * (3.0 + 1.2 * min(depth, 2.0));
    vec3 spread = corner.x * camera_right + corner.y * camera_up;
    color = vec4(tint.rgb, 0.75 - 0.5 * night) * min(seen, 1.2);
    core = 1.0 / glow;
#ifdef REFLECTED
    spread = 0.45 * corner.x * camera_right + vec3(0.0, 0.0, 1.0 - 1.3 * corner.y) * 1.5;
    color *= vec4(vec3(0.4 * rain), 0.0);
    core = 0.0;
#endif
    local = corner;
    // Drawn nearer than it is, so that the ground doesn't cut a light that stands on it.
    float nearer = max(0.75, 1.0 - 200.0 / distance_m);
    gl_Position = view_projection * vec4(nearer * (from_camera_m + spread * (glow * core_rad * distance_m)), 1.0);
}
