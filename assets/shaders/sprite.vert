#include "air.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 place_m; // from the camera, then the radius
layout(location = 2) in vec4 tint;
layout(location = 3) in vec2 style; // the least radius as an angle, and how soft its edge is

out vec2 local;
flat out vec4 color;
flat out float softness;

void main() {
    float distance_m = length(place_m.xyz);
    float radius_m = max(place_m.w, style.x * distance_m);
    vec3 corner_m = place_m.xyz + radius_m * (corner.x * camera_right + corner.y * camera_up);
    // Drawn nearer than it is, so that the ground doesn't cut a light that stands on it.
    float nearer = style.x > 0.0 ? 0.75 : max(1.0 - radius_m / distance_m, 0.5);
    local = corner;
    color = tint;
    softness = style.y;
    gl_Position = view_projection * vec4(nearer * corner_m, 1.0);
}
