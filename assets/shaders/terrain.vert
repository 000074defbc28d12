#include "atmosphere.glsl"
#include "light.glsl"
#include "fields.glsl"
#include "land_flags.glsl"
layout(location = 0) in vec2 grid;
layout(location = 1) in vec3 tile; // its corner, in cells from the camera's as it was, and its level

invariant gl_Position; // several programs draw patches that share edges

uniform sampler2D heights;

out vec3 from_camera_m;
out vec4 fog;
out float unclouded;
out vec2 on_map;
out vec2 plots;
#ifdef MAPS_AT_CORNERS
uniform sampler2D land;
uniform sampler2D cover;
out vec4 corner_land;
out vec4 corner_cover;
out vec3 corner_light;
#endif
out vec4 over_water; // what water here would mirror, and how well

float relief_m(vec2 cells, int level) {
    int top_level = int(top_height_level);
    level = min(level, top_level);
    ivec2 texel = ivec2(cells + camera_cell) >> level;
    return texelFetch(heights, texel.yx & ((1 << (top_level - level)) - 1), level).r;
}

void main() {
    int level = int(tile.z);
    float stride = float(1 << level);
    vec2 own = tile.xy - moved_cells + grid * stride;
    vec2 coarser = own - mod(grid, 2.0) * stride;
#if !defined FINE && !defined NEAR
    // Ground seen edge on is slivers, which cost a software renderer most. Where it changes the
    // shape by under a pixel, a vertex inside a patch joins its neighbor.
    float own_m = relief_m(own, level), away_m = length(own) * cell_m;
    float bulge_m = own_m - 0.5 * (relief_m(coarser, level) + relief_m(2.0 * own - coarser, level));
    bool inside = min(grid.x, grid.y) > 0.0 && max(grid.x, grid.y) < patch_cells;
    bool edge_on = abs(camera_over_plane_m - own_m) < 0.14 * away_m;
    if (inside && edge_on && abs(bulge_m) < 0.8 * pixel_rad * away_m) own = coarser;
#endif

    float distance_m = length(vec3(own * cell_m - camera_in_cell_m, camera_height_m));
    float distance_cells = distance_m / (cell_m * stride);
    float morph = clamp((distance_cells - morph_cells.x) / (morph_cells.y - morph_cells.x), 0.0, 1.0);

    // Written so that a morph of 0 or 1 gives exactly the neighbor's vertex.
    vec2 level_m = (own * (1.0 - morph) + coarser * morph) * cell_m - camera_in_cell_m;
    float up_m = relief_m(own, level) * (1.0 - morph) + relief_m(coarser, level + 1) * morph;
    from_camera_m = vec3(level_m, camera_over_plane_m - up_m - dot(plane_rise, level_m));

    fog = haze(from_camera_m);
    on_map = map.xy + level_m.yx * map.z;
    plots = plots_at(level_m);
    unclouded = cloud_sunlight(from_camera_m);
#ifdef MAPS_AT_CORNERS
    corner_land = textureLod(land, on_map, 0.0);
    corner_cover = textureLod(cover, on_map, 0.0) - 128.0 / 255.0;
    corner_light = ambient_color + sun_color * (corner_land.a * unclouded);
#endif
    over_water = vec4(0.0);
#if (defined WATER && !defined FINE) || defined DISTANT
    vec3 ray = normalize(vec3(level_m, -abs(from_camera_m.z) - 0.01));
    vec2 away = level_m / (length(level_m) + 1.0), cells = floor(level_m / cell_m);
    float shore = 0.0, glancing = (1.0 + ray.z) * (1.0 + ray.z); // the slope up to the far shore
#ifdef WATER
    for (float out_m = 180.0; out_m < 3000.0; out_m *= 3.0) {
        shore = max(shore, (relief_m(cells + away * (out_m / cell_m), 2) - up_m) / out_m);
    }
#endif
    float glitter = max(1.0 - 11.0 * dot(ray - sun, ray - sun), 0.0);
    vec3 sky = sky_color(ray) + sun_color * (5.0 * glitter * glitter * glitter * unclouded);
    vec3 hills = vec3(0.05, 0.09, 0.04) * (ambient_color + 0.5 * sun_color) + 0.12 * horizon_color;
    over_water = vec4(mix(sky, hills, clamp(25.0 * (shore + ray.z) + 0.3, 0.0, 0.85)), 0.09 + 0.62 * glancing * glancing);
#endif
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
}
