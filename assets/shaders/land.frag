#include "ground.glsl"
uniform sampler2D land;
uniform float tile_m;
uniform float cell_m;

const vec3 MEADOW = vec3(0.115, 0.19, 0.045);
const vec3 UPLAND = vec3(0.19, 0.19, 0.075);
const vec3 FOREST = vec3(0.026, 0.068, 0.03);
const vec3 ROCK = vec3(0.2, 0.18, 0.16);
const vec3 SNOW = vec3(0.8, 0.82, 0.86);
const vec3 SAND = vec3(0.36, 0.32, 0.2);

// From 0 to 1, and the same every 32 cells, so that fields repeat with the ground.
float chance(vec2 cell) {
    cell = mod(cell, 32.0);
    float mixed = fract(cell.x * 0.3719 + cell.y * 0.7133 + cell.x * cell.y * 0.1171);
    return fract(mixed * (mixed + 7.31) * 13.7);
}

float edge(float value, float softness) {
    return clamp(0.5 + value / (fwidth(value) + softness), 0.0, 1.0);
}

vec3 farmland(vec2 place_m, vec4 broad) {
    vec2 plots = mat2(160.0, 64.0, -64.0, 160.0) * place_m / 40960.0 + 0.9 * broad.rr * vec2(1.0, -0.6);
    plots.y += 7.0 * chance(vec2(floor(plots.x), 3.0));
    float crop = chance(floor(plots));
    vec3 color = mix(vec3(0.07, 0.16, 0.035), vec3(0.19, 0.25, 0.05), min(crop / 0.66, 1.0));
    color = mix(color, mix(vec3(0.4, 0.32, 0.09), vec3(0.19, 0.13, 0.07), fract(crop * 9.0)), step(0.7, crop));
    float blur = fwidth(plots.x);
    vec2 gap = abs(fract(plots + 0.5) - 0.5);
    float hedge = clamp((0.016 - min(gap.x, gap.y)) / blur + 0.5, 0.0, 1.0) * min(0.03 / blur, 1.0);
    color = mix(color, FOREST, 0.8 * hedge);
    return mix(color, vec3(0.16, 0.2, 0.055), clamp(2.0 * blur - 0.3, 0.0, 1.0));
}

vec3 water(float depth, float ripple) {
    vec3 ray = normalize(from_camera_m);
    vec3 mirrored = vec3(ray.xy, -abs(ray.z) - 0.1 * ripple);
    float glancing = 1.0 - abs(ray.z);
    glancing *= glancing;
    vec3 body = mix(vec3(0.05, 0.17, 0.17), vec3(0.012, 0.06, 0.12), depth);
    body *= ambient_color + sun_color * max(-sun.z, 0.0);
    return mix(body, sky_color(mirrored), 0.08 + 0.6 * glancing * glancing);
}

void main() {
    vec2 place_m = pattern_origin_m + from_camera_m.xy;
    vec4 shape = texture(land, (place_m.yx + 0.5 * cell_m) / tile_m) * (255.0 / 127.0) - 128.0 / 127.0;
    vec4 broad = texture(noise, place_m / 8192.0);
    vec4 grain = texture(noise, (detail_origin_m + from_camera_m.xy) / 320.0);
    float altitude_m = camera_altitude_m - from_camera_m.z;
    float steepness = length(shape.xy);
    vec3 normal = vec3(shape.xy, -sqrt(max(1.0 - steepness * steepness, 0.0)));
    float ragged_m = altitude_m + 500.0 * (broad.g - 0.5);

    vec3 albedo = mix(MEADOW, UPLAND, clamp(ragged_m / 700.0 + broad.b - 0.6, 0.0, 1.0));
    float farmed = edge(0.21 - steepness - ragged_m / 4500.0, 0.02);
    albedo = mix(albedo, farmland(place_m, broad), farmed);
    albedo *= 0.72 + 0.36 * grain.g + 0.2 * grain.a;

    float wooded = broad.g + 0.75 * min(steepness, 0.35) - 0.12 * shape.z + 0.05 * grain.b - 0.72;
    wooded -= max(ragged_m - 520.0, 0.0) / 700.0;
    albedo = mix(albedo, FOREST * (0.1 + 1.3 * grain.a + 0.6 * broad.b), edge(wooded, 0.004));

    float bare = edge(steepness + ragged_m / 3200.0 + 0.12 * grain.b - 0.87, 0.09);
    albedo = mix(albedo, ROCK * (0.45 + 0.6 * grain.b + 0.5 * broad.a), bare);
    albedo = mix(albedo, SNOW, edge(ragged_m / 600.0 - steepness - 0.3 * shape.z - 1.25, 0.12));
    albedo = mix(albedo, SAND, edge(0.07 - shape.w, 0.05));

    albedo = with_runways(albedo, true);

    // Hollows see less of the sky.
    vec3 color = lit(albedo * (1.0 + 0.25 * shape.z), normal, 1.0);
    color = mix(color, water(min(-2.0 * shape.w, 1.0), grain.b), edge(-shape.w, 0.004));
    finish(color * (0.4 + 0.6 * ground_sunlight()));
}
