// One plate of a lenticular cloud: its section across the line of sight, in axes that make it a ball.
#include "atmosphere.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 plate_m; // from the camera, then half its thickness
layout(location = 2) in vec4 axes_m;  // its two level half axes

uniform float reach_m;
out vec3 in_ball;
flat out vec4 to_camera; // with a number of the plate's own
flat out vec3 to_sun;
flat out vec4 bright; // with its opacity
flat out vec3 dark;

void main() {
    mat3 to_world = mat3(axes_m.xy, 0.0, axes_m.zw, 0.0, 0.0, 0.0, plate_m.w);
    vec3 camera = inverse(to_world) * -plate_m.xyz;
    to_camera = vec4(normalize(camera), mod(axes_m.x + 3.0 * plate_m.w, 60.0));
    to_sun = vec3(dot(sun.xy, normalize(axes_m.xy)), dot(sun.xy, normalize(axes_m.zw)), sun.z);
    vec3 right = normalize(cross(to_camera.xyz, vec3(1e-3, 0.0, 1.0)));
    in_ball = 1.15 * (corner.x * right + corner.y * cross(right, to_camera.xyz));
    float distance_m = length(plate_m.xyz);
    vec4 fog = haze(0.6 * plate_m.xyz);
    float opacity = smoothstep(0.7, 1.8, length(camera)) * exp(-murk(plate_m.xyz, distance_m));
    opacity *= 1.0 - smoothstep(0.7 * reach_m, reach_m, distance_m);
    bright = vec4(develop(mix(0.7 * cloud_sun_color + cloud_sky_color, fog.rgb, fog.a)), opacity);
    dark = develop(mix(0.1 * cloud_sun_color + 0.95 * cloud_sky_color, fog.rgb, fog.a));
    gl_Position = view_projection * vec4(plate_m.xyz + to_world * in_ball, 1.0);
}
