#include "atmosphere.glsl"
#include "light.glsl"
layout(location = 0) in vec3 corner_m; // from the runway's middle
layout(location = 1) in vec4 marks;    // from the nearer threshold, to the right, number and kind
layout(location = 2) in float suffix;  // none, L, C or R; or half of a pad's length

uniform vec3 offset_m;
uniform float layer; // how many other runways lie under it
out vec3 from_camera_m;
out vec4 fog;
out float unclouded;
out vec2 place;
flat out vec3 label;

void main() {
    from_camera_m = offset_m + corner_m;
    fog = haze(from_camera_m);
    unclouded = cloud_sunlight(from_camera_m);
    place = marks.xy;
    label = vec3(marks.zw, suffix);
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
    // It is drawn a little nearer than the ground that it lies in, and more so far off, where the
    // ground is coarse and depth is imprecise. So the two never flicker, and nor do runways that cross.
    float bias = 2.0 * near_m * 0.003 + (2.0 * near_m / 90000.0 + 1e-6) * gl_Position.w;
    gl_Position.z -= bias * (1.0 + 0.5 * layer);
}
