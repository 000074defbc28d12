#include "atmosphere.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 laid_m; // from the camera as it was, then the radius
layout(location = 2) in vec4 style;  // opacity, turn, how far it lies toward the sun, and cloud depth
layout(location = 3) in vec2 age;    // how ragged it is, and how flat and dark its base

uniform vec3 moved_m; // since then
out vec2 in_puff;
out float above_base;
out float over_rim;
flat out vec3 bright;
flat out vec3 dark;
flat out vec2 aged;
flat out vec4 shading; // the sun's direction in the puff, a bias, and opacity

void main() {
    vec4 puff_m = vec4(laid_m.xyz + moved_m, laid_m.w);
    vec3 ray = normalize(puff_m.xyz);
    vec3 right = normalize(camera_right - ray * dot(camera_right, ray)), up = cross(right, ray);
    vec3 offset = 1.05 * (corner.x * right + corner.y * up);
    // A flat base cuts the ball, whose lower outline is then the far rim of that cut.
    vec3 skyward = normalize(vec3(0.0, 1e-4, -1.0) + ray * ray.z);
    float lifted = (over_cloud_base_m - puff_m.z) / puff_m.w * length(ray.xy), rise = dot(offset, skyward);
    float lowest = mix(1.0, clamp(lifted + abs(ray.z) + 0.12, 0.0, 1.0), age.y);
    offset += skyward * min(rise, 0.0) * (lowest - 1.0);
    over_rim = (dot(offset, skyward) + lifted + 0.8 * ray.z) * puff_m.w / style.w;
    aged = age;
    vec3 from_camera_m = puff_m.xyz + puff_m.w * offset;
    mat2 turn = mat2(cos(style.y), sin(style.y), -sin(style.y), cos(style.y));
    in_puff = 0.5 + 0.5 * (turn * corner);
    // From beneath, a puff is part of the flat base, and isn't cut off by it.
    above_base = (over_cloud_base_m - mix(from_camera_m.z, puff_m.z, abs(ray.z))) / style.w;
    above_base = mix(above_base, 0.45, age.x);
    vec4 fog = haze(0.8 * puff_m.xyz);
    bright = develop(mix(0.66 * cloud_sun_color + cloud_sky_color, fog.rgb, fog.a));
    vec3 shade = 0.08 * cloud_sun_color + vec3(0.95, 0.97, 1.1) * cloud_sky_color;
    dark = develop(mix(shade * (1.0 - 0.45 * age.y), fog.rgb, fog.a));
    vec2 toward_sun = turn * vec2(dot(sun, right), dot(sun, up));
    float opacity = style.x * exp(-0.5 * murk(puff_m.xyz, length(puff_m.xyz)));
    shading = vec4(toward_sun, 0.17 + 0.3 * style.z - 0.16 * dot(sun, ray) + 0.25 * ray.z, opacity);
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
}
