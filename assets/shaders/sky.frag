#include "atmosphere.glsl"
uniform sampler2D noise;
uniform vec2 cloud_origin_m;
in vec3 toward;
out vec4 pixel;

const float CLOUD_ALTITUDE_M = 6500.0;
const float CLOUD_PERIOD_M = 48000.0;

void main() {
    vec3 ray = normalize(toward);
    vec3 color = sky_color(ray);
    float near_sun = max(dot(ray, sun), 0.0);
    color += sun_color * (0.0012 / (1.003 - near_sun));
    color += sun_color * (6.0 * smoothstep(0.99985, 0.99993, dot(ray, sun)) * step(ray.z, 0.0));

#ifdef FINE
    // A thin, high layer of cloud.
    float above_m = CLOUD_ALTITUDE_M - camera_altitude_m;
    vec2 place_m = cloud_origin_m + ray.xy * (above_m / (max(-ray.z, 0.0) + 0.06));
    vec4 wisps = texture(noise, place_m / CLOUD_PERIOD_M);
    float cover = smoothstep(0.53, 0.8, 0.75 * wisps.r + 0.25 * wisps.g);
    cover *= smoothstep(0.01, 0.2, -ray.z) * clamp(above_m / 2000.0, 0.0, 0.55);
    color = mix(color, 0.6 * sun_color + 0.9 * ambient_color, cover);
#endif
    pixel = vec4(develop(color), 1.0);
}
