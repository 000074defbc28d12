// A patch pays only for what it shows: WATER, NEAR detail, and LAND, which may be FARMED with fields
// and roads, or WILD with woods and rock.
#include "land_flags.glsl"
#ifdef MAPS_AT_CORNERS
in vec4 corner_land;
in vec4 corner_cover;
in vec3 corner_light; // which ground.glsl reads
#endif
#include "ground.glsl"
#include "land_colors.glsl"
#include "fields.glsl"
#include "water.glsl"
in vec2 plots;

const vec3 SOIL = vec3(0.15, 0.095, 0.05), ROAD = vec3(0.17, 0.165, 0.16);
#ifdef FINE
const float TUFTED = 1.0;
#else
const float TUFTED = 1.3; // since one plain look-up blurs them
#endif

float edge(float value, float softness) {
    return clamp(0.5 + value / (fwidth(value) + softness), 0.0, 1.0);
}

vec3 farmland(float grain) {
    vec2 plot = plot_of(plots);
    vec3 color = crop_color(plot.x);
    float row_blur = fwidth(plots.x), blur = max(row_blur, fwidth(plots.y)) + 1e-4;
    float sown = step(0.3, plot.x) * step(0.02, plot.y);
#ifdef FINE
    // Rows, with the pairs of tracks that a tractor leaves.
    float tracks = max(lines(plots.x * 12.0, 0.03), lines(plots.x * 12.0 - 0.083, 0.03));
    float drills = abs(fract(plots.x * 48.0) - 0.5) - 0.25;
    color *= 1.0 + sown * drills * clamp(0.45 - 40.0 * blur, 0.0, 0.4);
    color = mix(color * (1.0 + 0.12 * sown), SOIL, sown * max(0.55 * lines(plots.x * ROWS + 0.5, 0.35), 0.7 * tracks));
#elif defined NEAR
    float furrows = abs(fract(plots.x * 96.0) - 0.5) - 0.25;
    color *= 1.0 + sown * furrows * clamp(0.8 - 130.0 * row_blur, 0.0, 0.6);
#endif
    float hedge = clamp((0.002 + 0.014 * grain - plot.y) / blur + 0.5, 0.0, 1.0) * min(0.028 / blur, 0.8);
    color = mix(FIELDS, color, min(plot.y / blur, 1.0)); // so that no edge between crops is jagged
    return mix(mix(color, 1.3 * FOREST, hedge), FIELDS, clamp(2.0 * blur - 0.3, 0.0, 1.0));
}

void main() {
#ifdef MAPS_AT_CORNERS
    vec4 bare = corner_land, fields = corner_cover;
#else
    vec4 bare = texture(land, on_map), fields = texture(cover, on_map) - 128.0 / 255.0;
#endif
    vec2 near_m = detail_origin_m + from_camera_m.xy;
    vec4 grain = texture(noise, near_m / 640.0);
    float sunlit = bare.a * unshaded();
    vec3 color = vec3(0.0);

#ifdef LAND
    vec3 albedo = bare.rgb * bare.rgb;
    float relief = 1.0;
#ifdef FARMED
    albedo = mix(albedo, farmland(grain.a), edge(fields.y, 0.01));
#endif
#ifdef WILD
    // Rock and snow get sharper edges than the map has.
    float stony = stoniness(bare);
    albedo *= mix(meadow_tint(grain), vec3(0.25 + 0.8 * grain.b + 0.7 * grain.a), stony);
    albedo = mix(albedo, SNOW, clamp(14.0 * (bare.b + 0.5 * grain.b + 0.2 * grain.a - 1.05), 0.0, 1.0) * stony);
    // Crowns with dark gaps between them, in stands of two greens. Near, it is the floor under trees.
    vec3 crown = mix(vec3(0.035, 0.1, 0.035), vec3(0.075, 0.145, 0.033), clamp(4.0 * grain.g - 1.7, 0.0, 1.0));
    vec3 canopy = mix(0.55 * FOREST, crown * (0.6 + grain.b), clamp(2.8 * grain.a - 0.8, 0.0, 1.0));
    canopy = mix(FOREST * (0.4 + 1.2 * grain.a), canopy, min(dot(from_camera_m, from_camera_m) / 160000.0, 1.0));
    float wooded = edge(fields.x + 0.03 * (grain.a - 0.5), 0.002);
    albedo = mix(albedo, canopy, wooded);
#else
    albedo *= meadow_tint(grain);
#endif
#ifdef FINE
    // Bumps are lit by how they fall away toward the sun.
    vec4 sunward_grain = texture(noise, (near_m + 4.0 * sun.xy) / 640.0);
    float facing = dot(grain.gba - sunward_grain.gba, vec3(2.0, 1.6, 0.5));
    relief = max(1.0 + facing * (0.35 + 1.6 * max(stony, wooded)), 0.2);
    vec4 clumps = sharp_noise(near_m.yx / 128.0);
    albedo *= 1.0 + (clumps.b + clumps.a - 1.0) * vec3(0.5, 0.34, 0.3);
#endif
#ifdef NEAR
    vec4 tufts = sharp_noise(near_m / TUFTS_M);
    albedo *= 1.0 + TUFTED * ((tufts.a - 0.5) * 0.75 + (tufts.b - 0.5) * vec3(0.75, 0.45, 0.3));
#endif
#ifdef FARMED
    float side_m = abs(fields.w) * 2.0 * road_range_m;
    float blur_m = fwidth(side_m) + 0.05, by_road = step(fields.y, -0.4);
    vec3 road = ROAD * (0.85 + 0.3 * grain.b);
#ifdef FINE
    road = mix(road, vec3(0.3, 0.26, 0.18), clamp((side_m - 3.1) / blur_m + 0.5, 0.0, 1.0));
#endif
    albedo = mix(albedo, road, by_road * clamp((3.6 - side_m) / blur_m + 0.5, 0.0, 1.0) * min(5.0 / blur_m, 1.0));
#endif
#if defined WATER && defined FINE
    albedo *= clamp(0.7 + 40.0 * fields.z, 0.7, 1.0); // wet sand
#endif
    color = albedo * (1.0 - 0.25 * rain) * ground_light(sunlit * relief);
#endif
#ifdef WATER
    vec3 wet = water(max(-fields.z, 0.0), near_m, grain, sunlit);
#ifdef LAND
    color = mix(color, wet, edge(-fields.z, 0.002));
#else
    color = wet;
#endif
#endif
    finish(color);
}
