// A soft patch on the ground; game/view/scars.py gives the layout.
#include "air.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 middle_m;
layout(location = 2) in vec3 along_m;
layout(location = 3) in vec3 across_m;
layout(location = 4) in vec4 stain;
layout(location = 5) in vec2 edge;
out vec2 local;
out vec3 from_camera_m;
flat out vec4 color;
flat out vec2 style;

void main() {
    local = corner;
    color = stain;
    style = edge;
    from_camera_m = middle_m + corner.x * along_m + corner.y * across_m;
    // Nearer than it is, so that uneven ground doesn't cut it.
    gl_Position = view_projection * vec4(0.9 * from_camera_m, 1.0);
}
