// Sky, haze and the tone curve.
#include "air.glsl"
uniform sampler2D sky_map;

vec3 haze_color(vec3 ray) {
    float toward = 0.5 + 0.5 * dot(ray.xy, sunward);
    toward *= toward;
    toward *= toward;
    return mix(horizon_color, sunward_color, toward * (0.25 + 0.75 * toward * toward));
}

// The optical depth of fog, rain and cloud on the way to a place.
float murk(vec3 from_camera_m, float distance_m) {
    float deepest_m = max(from_camera_m.z, 0.0) - over_cloud_base_m + 60.0;
    float beneath = clamp(deepest_m / (abs(from_camera_m.z) + 0.01), 0.0, 1.0);
    return distance_m * (murk_per_m * beneath + mist_per_m);
}

// The clear sky's light, from the table in game/render/scattering.py.
vec3 sky_map_color(vec3 ray) {
    const vec2 SIZE = vec2(24.0, 32.0);
    float up = max(-ray.z, 0.0), bearing = dot(ray.xy, sunward) / (length(ray.xy) + 1e-6);
    vec2 place = sqrt(vec2(max(0.5 - 0.5 * bearing, 0.0), up));
    vec3 color = textureLod(sky_map, (place * (SIZE - 1.0) + 0.5) / SIZE, 0.0).rgb;
    color *= 1.0 - min(camera_altitude_m / 16000.0, 0.8) * place.y;
    return mix(color, haze_color(ray), exp(-22.0 * up));
}

vec3 sky_color(vec3 ray) {
#ifdef FINE
    return mix(fog_color, sky_map_color(ray), exp(-murk(60000.0 * ray, 60000.0)));
#else
    float low = 1.0 / (1.0 + 5.0 * max(-ray.z, 0.0));
    return mix(zenith_color, haze_color(ray), low * (0.35 + 0.65 * low));
#endif
}

// The haze's color, and how much of a place it hides.
vec4 haze(vec3 from_camera_m) {
    float distance_m = length(from_camera_m) + 1e-3;
    float middle_m = max(camera_altitude_m - 0.5 * from_camera_m.z, 0.0);
    float thin = distance_m * haze_per_m / (1.0 + middle_m * (1.0 / 3000.0 + middle_m / 1.2e7));
    thin *= (thin + 0.04) / (thin + 0.16); // so that what is near keeps its colors
    float thick = murk(from_camera_m, distance_m);
    float edge = smoothstep(32000.0, 56000.0, length(from_camera_m.xy));
    float hidden = mix(1.0 - exp(-thin - thick), 1.0, edge);
    // Thin haze is bluer than thick.
    vec3 color = mix(haze_color(from_camera_m / distance_m), zenith_color, 0.72 - 0.72 * hidden);
    return vec4(mix(color, fog_color, thick / (thick + min(thin, 0.1) + 1e-9)), hidden);
}

vec3 lit(vec3 albedo, vec3 normal, float sunlit) {
    vec3 bounce = vec3(0.16, 0.16, 0.1) * sun_color * max(-sun.z, 0.0) + 0.36 * ambient_color;
    vec3 ambient = mix(ambient_color, bounce, 0.5 + 0.5 * normal.z);
    return albedo * (ambient + sun_color * (max(dot(normal, sun), 0.0) * sunlit));
}

// The one tone curve: a soft shoulder for highlights, and a gamma of 2.
vec3 develop(vec3 color) {
    // Antialiasing shades outside a triangle too, where a color can be negative and have no root.
    color = max(color, 0.0);
    return sqrt(color * 1.12 * inversesqrt(1.0 + 0.75 * color * color));
}

// Its series, which is quicker on a software renderer, and the same to a byte but near white.
vec3 develop_roughly(vec3 color) {
    color = min(abs(color), 1.3);
    vec3 square = color * color;
    return sqrt(color * (1.12 + square * (0.112 * square - 0.385)));
}

vec3 undevelop(vec3 shown) {
    vec3 pressed = shown * shown / 1.12;
    return pressed * inversesqrt(1.0 - 0.75 * pressed * pressed);
}

// From 0 to 1, and unlike its neighbors' (Jimenez's interleaved gradient noise).
float dither(vec2 pixel_place) {
    return fract(52.9829189 * fract(dot(pixel_place, vec2(0.06711056, 0.00583715))));
}
