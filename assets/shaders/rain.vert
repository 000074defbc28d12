// A drop, smeared along its path past the camera.
#include "atmosphere.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 drop; // its place in the box, and its brightness
uniform vec3 fallen;  // how far the drops have moved through the box
uniform vec3 smear_m;
uniform vec3 middle_m;
uniform float box_m;
out vec2 local;
flat out vec4 color;

void main() {
    vec3 within = fract(drop.xyz + fallen) - 0.5, place_m = middle_m + box_m * within;
    float distance_m = length(place_m) + 1e-3;
    vec3 aside = normalize(cross(smear_m, place_m) + 1e-6);
    float fade = smoothstep(2.0, 4.0, distance_m) * (1.0 - smoothstep(0.3, 0.5, length(within)));
    place_m += corner.y * smear_m + aside * (corner.x * max(0.004, 0.9 * pixel_rad * distance_m));
    local = corner;
    color = vec4(develop(1.7 * fog_color + 0.02), 0.42 * drop.w * fade);
    gl_Position = view_projection * vec4(place_m, 1.0);
}
