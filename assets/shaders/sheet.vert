// A sheet of cloud on the plainer presets: its underside or its top, as a disc round the camera.
#include "atmosphere.glsl"
#include "light.glsl"
layout(location = 0) in vec2 spot_m;
uniform float down_m;
out vec2 on_cloud_map;
out vec4 bright; // with its opacity
out vec3 dark;

void main() {
    vec3 from_camera_m = vec3(spot_m, down_m);
    on_cloud_map = cloud_map_place(from_camera_m);
    vec4 fog = haze(from_camera_m);
    vec3 thin = 0.55 * cloud_sun_color * (0.45 - 0.75 * sun.z) + cloud_sky_color;
    vec3 thick = 0.1 * cloud_sun_color + 0.95 * cloud_sky_color;
    if (down_m < 0.0) {
        thin = mix(thin, 1.7 * fog_color, dullness);
        thick = mix(thick, 0.62 * fog_color, dullness);
    }
    bright = vec4(develop(mix(thin, fog.rgb, fog.a)), 1.0 - smoothstep(25000.0, 50000.0, length(spot_m)));
    dark = develop(mix(thick, fog.rgb, fog.a));
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
}
