// A patch pays only for what it shows: LAND, WATER and NEAR detail.
#include "ground.glsl"
#include "land_colors.glsl"
uniform float time_s;
uniform float road_range_m;
in vec2 plots;

float edge(float value, float softness) {
    return clamp(0.5 + value / (fwidth(value) + softness), 0.0, 1.0);
}

vec3 farmland(float grain) {
    float column = floor(plots.x);
    float along = plots.y + 0.375 * column;
    float crop = fract(mod(column, 16.0) * 0.3719 + mod(floor(along), 16.0) * 0.7133);
    crop = fract(crop * (crop + 7.31) * 13.7);
    vec3 green = mix(vec3(0.075, 0.175, 0.035), vec3(0.2, 0.28, 0.05), crop * 1.4);
    vec3 ripe = mix(vec3(0.5, 0.39, 0.1), vec3(0.24, 0.16, 0.08), fract(crop * 9.0));
    vec3 color = crop > 0.72 ? ripe : green;
    float blur = max(fwidth(plots.x), fwidth(plots.y)) + 1e-4;
#ifdef NEAR
    float furrows = abs(fract(plots.x * 48.0) - 0.5) - 0.25;
    color *= 1.0 + furrows * clamp(0.6 - 45.0 * blur, 0.0, 0.5) * crop;
#endif
    float gap = min(abs(fract(plots.x + 0.5) - 0.5), abs(fract(along + 0.5) - 0.5));
    float hedge = clamp((0.003 + 0.022 * grain - gap) / blur + 0.5, 0.0, 1.0) * min(0.028 / blur, 0.85);
    color = mix(FIELDS, color, min(gap / blur, 1.0)); // so that no edge between crops is jagged
    return mix(mix(color, FOREST, hedge), FIELDS, clamp(2.0 * blur - 0.3, 0.0, 1.0));
}

vec3 water(float depth, vec2 ripple, float sunlit) {
    vec3 ray = normalize(from_camera_m);
    vec3 mirrored = vec3(ray.xy + 0.1 * ripple, -abs(ray.z) - 0.1 * abs(ripple.x));
    float glancing = 1.0 - abs(ray.z);
    glancing *= glancing * (1.0 + 0.25 * ripple.x);
    vec3 body = mix(vec3(0.06, 0.3, 0.28), vec3(0.008, 0.07, 0.15), depth);
    body *= (ambient_color + sun_color * sunlit) * (1.0 + 0.4 * ripple.x);
    vec3 off_sun = mirrored - sun;
    float glitter = max(1.0 - 16.0 * dot(off_sun, off_sun), 0.0);
    vec3 sky = sky_color(mirrored) + sun_color * (5.0 * glitter * glitter * glitter * min(8.0 * sunlit, 1.0));
    return mix(body, sky, 0.09 + 0.62 * min(glancing * glancing, 1.0));
}

void main() {
    vec4 bare = texture(land, on_map);
    vec4 fields = texture(cover, on_map) - 128.0 / 255.0;
    vec2 near_m = detail_origin_m + from_camera_m.xy;
    vec4 grain = texture(noise, near_m / 640.0);
    vec3 color = vec3(0.0);

#ifdef LAND
    vec3 albedo = mix(bare.rgb * bare.rgb, farmland(grain.a), edge(fields.y, 0.01));
    // Rock and snow are told from plants by their blue, and get sharper edges than the map has.
    float stony = clamp(8.0 * (bare.b - 0.8 * bare.g) + 0.5, 0.0, 1.0);
    albedo *= mix(0.74 + 0.32 * grain.g + 0.2 * grain.a, 0.25 + 0.8 * grain.b + 0.7 * grain.a, stony);
    albedo = mix(albedo, SNOW, clamp(14.0 * (bare.b + 0.5 * grain.b + 0.2 * grain.a - 1.05), 0.0, 1.0) * stony);
    albedo.r *= 1.0 + (1.0 - stony) * 0.45 * (grain.b - 0.5); // dry patches and lush ones
    vec3 canopy = FOREST * (0.15 + 1.25 * grain.a + 0.5 * grain.g);
    albedo = mix(albedo, canopy, edge(fields.x + 0.03 * (grain.a - 0.5), 0.002));
    float side_m = abs(fields.w) * 2.0 * road_range_m;
    float blur_m = fwidth(side_m) + 0.05;
    float road = clamp((3.6 - side_m) / blur_m + 0.5, 0.0, 1.0) * min(5.0 / blur_m, 1.0);
    albedo = mix(albedo, vec3(0.26, 0.25, 0.235), road * step(fields.y, -0.4));
#ifdef NEAR
    vec4 tufts = texture(noise, near_m / 20.0);
    albedo *= 0.6 + 0.5 * tufts.a + 0.3 * tufts.b;
#endif
    color = albedo * (ambient_color + sun_color * bare.a);
#endif
#ifdef WATER
    float swell = abs(fract(3.0 * grain.b + 0.12 * time_s) - 0.5) - 0.25;
    vec2 ripple = vec2(grain.a - 0.5, 0.8 * swell);
#ifndef LAND
    vec4 wavelets = texture(noise, (near_m + 0.64 * time_s) / vec2(160.0, 64.0));
    ripple += (wavelets.ab - 0.5) * clamp(-5.0 * fields.z - 0.6, 0.0, 1.6);
#endif
    vec3 wet = water(min(-2.4 * fields.z, 1.0), ripple, bare.a);
    float surf = clamp(1.0 + 70.0 * fields.z + 2.0 * swell, 0.0, 0.6);
    wet = mix(wet, 0.7 * (ambient_color + sun_color * bare.a), surf);
#ifdef LAND
    color = mix(color, wet, edge(-fields.z, 0.002));
#else
    color = wet;
#endif
#endif
    finish(color);
}
