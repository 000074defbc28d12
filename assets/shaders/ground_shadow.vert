#include "air.glsl"
layout(location = 0) in vec3 corner_m;
layout(location = 1) in vec2 corner_in_map;
out vec2 in_map;
out vec3 from_camera_m;

void main() {
    in_map = corner_in_map;
    from_camera_m = corner_m;
    // Nearer than it is, so that uneven ground doesn't cut it.
    gl_Position = view_projection * vec4(0.85 * corner_m, 1.0);
}
