// Farmland: where its plots lie, and what grows in each.

const vec3 MOWN = vec3(0.17, 0.26, 0.055);
const float TUFTS_M = 640.0 / 26.0; // how often the finest pattern of the grass repeats
const float ROWS = 288.0; // of a crop, across a plot

// Plots lie on a grid that bends slowly, and repeats with the pattern.
vec2 plots_at(vec2 level_m) {
    vec2 share = (pattern_origin_m + level_m) / 40960.0;
    return mat2(160.0, 64.0, -48.0, 128.0) * share + 1.1 * sin(6.2831853 * 9.0 * share.yx);
}

// Which crop, from 0 to 1, and how far inside its plot a place is.
vec2 plot_of(vec2 plots) {
    float column = floor(plots.x);
    float along = plots.y + 0.375 * column;
    float crop = fract(mod(column, 16.0) * 0.3719 + mod(floor(along), 16.0) * 0.7133);
    float gap = min(abs(fract(plots.x + 0.5) - 0.5), abs(fract(along + 0.5) - 0.5));
    return vec2(fract(crop * (crop + 7.31) * 13.7), gap);
}

// Pasture below 0.3, then green crops, and from 0.72 ripe ones and stubble.
vec3 crop_color(float crop) {
    vec3 green = mix(vec3(0.075, 0.175, 0.035), vec3(0.2, 0.28, 0.05), crop * 1.4);
    vec3 ripe = mix(vec3(0.52, 0.39, 0.09), vec3(0.27, 0.17, 0.08), fract(crop * 9.0));
    return crop > 0.72 ? ripe : green;
}

// Dry patches and lush ones, from the noise at 640 m.
vec3 meadow_tint(vec4 grain) {
    return (0.74 + 0.32 * grain.g + 0.2 * grain.a) * vec3(0.72 + 0.6 * grain.b, 1.0, 1.0);
}

// Rock and snow are told from plants by their blue.
float stoniness(vec4 bare) {
    return clamp(8.0 * (bare.b - 0.8 * bare.g) + 0.5, 0.0, 1.0);
}
