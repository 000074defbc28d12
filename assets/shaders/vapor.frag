// Clouds as a volume: each ray is marched through the cloud map's heights, roughened by billows.
#include "atmosphere.glsl"
#include "light.glsl"
uniform sampler3D billows;
uniform sampler2D heights;
in vec3 toward;
layout(location = 0) out vec4 pixel;
layout(location = 1) out vec4 nearness; // 100 m over its mean distance, times its opacity

const float TALLEST_M = 1350.0, UNDERHANG_M = 60.0, FARTHEST_M = 42000.0, ROUGH_M = 300.0;
const float EXTINCTION_PER_M = 0.03;

vec3 in_billows(vec3 from_camera_m) {
    return vec3(cloud_map_place(from_camera_m), (over_cloud_base_m - from_camera_m.z) / CLOUD_MAP_M);
}

// Roughly how far a place is inside the cloud.
float inside_m(vec3 place, float top_m, float blur, float ragged) {
    float up_m = place.z * CLOUD_MAP_M, billow = textureLod(billows, 26.0 * place, blur).r - 0.5;
    float base_rough_m = mix(110.0 - 75.0 * cloud_ages, 420.0, ragged);
    return min(0.55 * (top_m - up_m) + ROUGH_M * billow, up_m + base_rough_m * billow - 35.0 * ragged);
}

float thickness(vec3 from_camera_m, float soft_m) {
    vec3 place = in_billows(from_camera_m);
    return clamp(inside_m(place, cloud_top_m(place.xy), 1.0, 0.0) / soft_m, 0.0, 1.0);
}

void main() {
    vec3 ray = normalize(toward);
    float climb = abs(ray.z) < 1e-4 ? 1e-4 : -ray.z;
    vec2 ends_m = (vec2(-UNDERHANG_M, TALLEST_M) - over_cloud_base_m) / climb;
    float at_m = max(min(ends_m.x, ends_m.y), 0.0), end_m = min(max(ends_m.x, ends_m.y), FARTHEST_M);
    float facing = dot(ray, sun);
    float silver = 0.66 + 0.04 / (1.05 - facing) - 0.08 * facing;
    float offset = dither(gl_FragCoord.xy), clear = 1.0, sum_m = 0.0;
    vec2 light = vec2(0.0); // the sun's and the sky's
    bool skipped = true;

    for (int count = 0; count < 140 && at_m < end_m && clear > 0.02; count++) {
        float step_m = (12.0 + 0.009 * at_m) * (1.0 + float(count * count) / 2500.0);
        // Neighboring rays sample out of step, so that the steps leave no bands.
        if (skipped) at_m += offset * step_m;
        skipped = false;
        vec3 here_m = ray * at_m, place = in_billows(here_m);
        if (textureLod(heights, map.xy + here_m.yx * map.z, 0.0).r > camera_altitude_m - here_m.z + 10.0) break;
        float up_m = place.z * CLOUD_MAP_M, top_m = cloud_top_m(place.xy);
        float gap_m = 0.55 * (up_m - top_m) - 0.4 * ROUGH_M;
        if (gap_m > step_m) {
            at_m += step_m * floor(1.2 * gap_m / step_m);
            continue;
        }
        float ragged = textureLod(cloud_map, cloud_map_scale * place.xy, 0.0).g;
        float blur = max(log2(at_m / 7000.0 + 1e-3), 0.0), depth_m = inside_m(place, top_m, blur, ragged);
        if (depth_m > -40.0) {
            float grain = textureLod(billows, 110.0 * place.yzx, blur + 1.0).r - 0.5;
            // A ragged one is thin, and eaten through.
            float shred = textureLod(billows, 41.0 * place.yxz * vec3(1.0, 1.0, 2.0), blur).r;
            depth_m = mix(depth_m, min(depth_m, 20.0 + 260.0 * (shred - 0.52) + 120.0 * grain), sqrt(ragged));
            depth_m += grain * (80.0 - 35.0 * cloud_ages);
            float density = clamp(depth_m / (30.0 + 0.5 * step_m), 0.0, 1.0) * mix(1.0, 0.16, sqrt(ragged));
            if (density > 0.0) {
                float shade = 1.2 * thickness(here_m + 45.0 * sun, 50.0)
                    + 2.2 * thickness(here_m + 140.0 * sun, 80.0)
                    + 4.0 * thickness(here_m + 380.0 * sun, 140.0);
                shade *= 1.0 - 0.85 * ragged;
                // Some comes straight through, and more after many bounces.
                float sunlit = 0.5 * silver * exp(-0.9 * shade) + 0.25 / (1.0 + 0.4 * shade);
                float buried = clamp((top_m - up_m) / 520.0, 0.0, 1.0);
                float stopped = clear * (1.0 - exp(-density * EXTINCTION_PER_M * step_m));
                float base = cloud_ages * (1.0 - ragged) * (1.0 - smoothstep(10.0, 110.0, up_m));
                light += stopped * vec2(sunlit * (1.0 - 0.45 * buried), 1.1 - 0.35 * buried) * (1.0 - 0.3 * base);
                sum_m += stopped * at_m;
                clear -= stopped;
            }
        }
        at_m += step_m;
    }
    float opacity = 1.0 - clear, mean_m = sum_m / max(opacity, 1e-5) + 1.0;
    light /= max(opacity, 1e-5);
    vec3 color = light.x * cloud_sun_color + light.y * cloud_sky_color;
    color = mix(color, fog_color * (0.1 + 9.0 * light.x + 0.2 * light.y), dullness);
    vec4 fog = haze(ray * (0.75 * mean_m));
    opacity = min(opacity / 0.98, 1.0) * (1.0 - smoothstep(0.7 * FARTHEST_M, FARTHEST_M, mean_m));
    pixel = vec4(develop(mix(color, fog.rgb, fog.a)), 1.0) * opacity;
    nearness = vec4(opacity * 100.0 / mean_m);
}
