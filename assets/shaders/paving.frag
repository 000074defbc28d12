#include "ground.glsl"

void main() {
    vec2 near_m = detail_origin_m + from_camera_m.xy;
    vec2 far_m = pattern_origin_m + from_camera_m.xy;
    vec4 grain = texture(noise, near_m / 20.0);
    vec4 stains = texture(noise, far_m / 5120.0);
    vec3 albedo = vec3(0.2, 0.195, 0.18) * (0.55 + 0.25 * grain.b + 0.2 * grain.a + 0.45 * stains.g);

    // Joints and painted lines show height and speed.
    albedo *= 1.0 - 0.5 * max(lines(near_m.x / 10.0, 0.012), lines(near_m.y / 10.0, 0.012));
    float paint = max(lines(near_m.x / 160.0, 0.008), lines(near_m.y / 160.0, 0.008));
    albedo = mix(albedo, vec3(0.62, 0.6, 0.52), paint);
    finish(albedo * ground_light(max(dot(normalize(vec3(-plane_rise, -1.0)), sun), 0.0) * unshaded()));
}
