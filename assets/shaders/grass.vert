// Tufts of grass and crops, one for each point of a grid that is fixed to the ground.
#include "atmosphere.glsl"
#include "light.glsl"
#include "fields.glsl"
layout(location = 0) in vec4 blade; // from the tuft's middle, 1 at its tip, and across it
layout(location = 1) in vec2 point; // of the grid, from its middle

uniform sampler2D heights;
uniform sampler2D land;
uniform sampler2D cover;
uniform sampler2D noise;
uniform vec2 wind_m_s;
uniform vec4 grid; // its middle from the camera, its spacing, and how far off it is drawn
uniform vec2 middle_point;
uniform mat4 strip_places; // the nearest four: the middle from the camera, and the way along
uniform mat4 strip_sizes;  // half the length and width, and how tall its grass is
out vec3 color;

vec4 chances(ivec2 at) {
    uvec4 mixed = uvec4(uint(at.x) * 374761393u + uint(at.y) * 668265263u) + uvec4(0u, 1442695041u, 2654435769u, 40503u);
    mixed = (mixed ^ (mixed >> 13u)) * 1274126177u;
    return vec4((mixed ^ (mixed >> 16u)) & 65535u) / 65536.0;
}

float height_m(ivec2 cell) {
    return texelFetch(heights, cell.yx & (textureSize(heights, 0) - 1), 0).r;
}

// On the triangles of game/physics/ground.py.
float ground_m(vec2 level_m) {
    vec2 cells = (camera_in_cell_m + level_m) / cell_m, part = fract(cells);
    ivec2 cell = ivec2(camera_cell) + ivec2(floor(cells));
    float corner_m = height_m(cell + (part.x > part.y ? ivec2(1, 0) : ivec2(0, 1)));
    return mix(height_m(cell), corner_m, max(part.x, part.y)) + (height_m(cell + 1) - corner_m) * min(part.x, part.y);
}

void main() {
    vec4 chance = chances(ivec2(middle_point + point));
    vec2 level_m = grid.xy + (point + chance.xy - 0.5) * grid.z;
    vec2 on_map = map.xy + level_m.yx * map.z, plots = plots_at(level_m), plot = plot_of(plots);
    vec4 bare = textureLod(land, on_map, 0.0), fields = textureLod(cover, on_map, 0.0) - 128.0 / 255.0;
    vec4 grain = textureLod(noise, (detail_origin_m + level_m) / 640.0, 0.0);
    vec3 albedo = fields.y > 0.0 ? crop_color(plot.x) : bare.rgb * bare.rgb;
    float tall_m = (0.1 + 0.24 * chance.z * chance.z) * (0.4 + 1.2 * grain.a) * (1.0 + 0.12 * grid.z);
    bool sown = fields.y > 0.0 && plot.x > 0.3 && plot.y > 0.02;
    if (sown) { // it moves to the nearest row, unless that is a track
        vec2 per_m = 0.25 * ROWS * vec2(plots_at(level_m + vec2(4.0, 0.0)).x - plots.x, plots_at(level_m + vec2(0.0, 4.0)).x - plots.x);
        float row = floor(plots.x * ROWS + 0.5);
        level_m += per_m * ((row - plots.x * ROWS) / dot(per_m, per_m));
        tall_m = mod(row, 24.0) == 0.0 || mod(row, 24.0) == 2.0 ? 0.0 : 0.35 + 0.2 * chance.z;
    }
    tall_m *= step(stoniness(bare), 0.4) * step(bare.r, 1.03 * bare.g) * step(0.05, fields.z) * step(fields.x, 0.0);
    if (fields.y < -0.4 && abs(fields.w) * 2.0 * road_range_m < 4.2) tall_m = 0.0;
    for (int strip = 0; strip < 4; strip++) {
        vec2 off_m = level_m - strip_places[strip].xy, along = strip_places[strip].zw;
        vec2 past_m = abs(vec2(dot(off_m, along), off_m.y * along.x - off_m.x * along.y)) - strip_sizes[strip].xy;
        if (max(past_m.x, past_m.y) < 0.3) {
            tall_m *= strip_sizes[strip].z;
            tall_m *= step(past_m.y, -1.5); // where the markers lie
            albedo = MOWN;
        }
    }
    vec3 foot_m = vec3(level_m, camera_altitude_m - ground_m(level_m));
    // Far off, a tuft sinks into the ground, so that none pops into view.
    float size = 1.0 - smoothstep(0.55 * grid.w, grid.w, length(foot_m * vec3(1.0, 1.0, 2.2)));
    float turn = 6.2831853 * chance.w, tip = blade.z;
    vec2 out_by = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * blade.xy;
    float gust = 0.6 + 0.4 * sin(1.8849556 * time_s + 40.0 * grain.b + 3.0 * chance.x);
    tall_m *= size * (1.15 - 0.5 * dot(out_by, out_by));
    vec2 lean_m = tip * tall_m * (0.55 * out_by + gust * wind_m_s);
    vec3 from_camera_m = foot_m + vec3(out_by * (0.1 + 0.1 * grid.z) + lean_m, -tip * tall_m);
    from_camera_m += camera_right * (blade.w * (0.012 + 0.022 * grid.z) * min(12.0 * tall_m, 1.0));

    albedo *= meadow_tint(grain) * (0.8 + 0.4 * chance.y) * mix(vec3(0.6, 0.7, 0.65), vec3(1.95, 1.7, 1.4), tip);
    if (!sown && chance.x < 0.25 * (grain.b - 0.5)) { // flowers
        albedo = mix(albedo, grain.g > 0.5 ? vec3(1.0, 0.75, 0.05) : vec3(0.9, 0.9, 0.8), tip);
    }
    vec3 light = ambient_color + sun_color * (bare.a * world_sunlight(foot_m, vec3(0.0, 0.0, -1.0)));
    light += lamp_light(from_camera_m, vec3(0.0, 0.0, -1.0));
    vec4 fog = haze(from_camera_m);
    color = develop(mix(albedo * (1.0 - 0.25 * rain) * light, fog.rgb, fog.a));
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
}
