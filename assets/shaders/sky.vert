// A dome whose rings crowd toward the horizon, so that a plain sky can be colored at its corners.
#include "atmosphere.glsl"
layout(location = 0) in vec3 direction; // with north toward the sun
uniform float dip; // the ground hides all that is lower
out vec3 toward;
out vec3 shown;

void main() {
    toward = vec3(mat2(sunward, -sunward.y, sunward.x) * direction.xy, min(direction.z, dip));
    vec3 color = mix(fog_color, sky_map_color(toward), exp(-murk(60000.0 * toward, 60000.0)));
    shown = develop(color);
    gl_Position = (view_projection * vec4(toward, 0.0)).xyww;
}
