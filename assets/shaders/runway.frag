// A strip pays only for what it shows: its ENDS, its MIDDLE, GRASS (which may be PARCHED, or SAND), or the PADS beside it.
#include "ground.glsl"
#include "fields.glsl"
uniform vec3 size_m; // half its width, how far along the aiming point is, and its length
uniform float daylight;
in vec2 place;
flat in vec3 label;

// As in game/render/passes/runways.py.
const float APRON = 2.0, EDGE_SPACING_M = 60.0;

// How much of a pixel lies within `reach` of zero.
float band(float place, float reach, float blur) {
    return (clamp(place + 0.5 * blur, -reach, reach) - clamp(place - 0.5 * blur, -reach, reach)) / blur;
}

float block(vec2 place, vec2 reach, vec2 blur) {
    return band(place.x, reach.x, blur.x) * band(place.y, reach.y, blur.y);
}

// The mean over a pixel of stripes that fill `duty` of each period.
float stripes(float place, float duty, float blur) {
    vec2 ends = place + vec2(-0.5, 0.5) * blur;
    vec2 sums = floor(ends) * duty + min(fract(ends), duty);
    return (sums.y - sums.x) / blur;
}

// Seven strokes, 2 long and 1 wide: a digit, or from 10 on nothing, L, C and R.
float symbol(int value, vec2 place, vec2 blur) {
    const int STROKES[14] = int[](119, 36, 93, 109, 46, 107, 123, 37, 127, 111, 0, 82, 83, 31);
    float level = clamp(floor(place.x / 0.9 + 0.5), -1.0, 1.0);
    int bar = 3 - 3 * int(level);
    int post = (place.x > 0.0 ? 1 : 4) + (place.y > 0.0 ? 1 : 0);
    float ink = float(STROKES[value] >> bar & 1) * block(place - vec2(0.9 * level, 0.0), vec2(0.1, 0.5), blur);
    if (value == 13) ink += block(vec2(place.x + 0.5, place.y + 0.45 * place.x + 0.07), vec2(0.5, 0.11), blur);
    vec2 middle = abs(place) - vec2(0.45, 0.4);
    return max(ink, float(STROKES[value] >> post & 1) * block(middle, vec2(0.55, 0.1), blur));
}

float markings(vec2 blur) {
    float wide = size_m.x / 22.5, side_m = abs(place.y);
    float ink = band(side_m - size_m.x + 1.2 * wide, 0.4 * wide, blur.y);
#ifdef ENDS
    ink += band(place.x - 21.0, 15.0, blur.x) * band(side_m - 11.0 * wide, 9.0 * wide, blur.y)
        * stripes((side_m / wide - 2.0) / 3.2, 0.6, blur.y / (3.2 * wide));
    vec2 glyph = vec2(9.0, 6.0 * wide);
    int value = place.y < 0.0 ? int(label.x) / 10 : int(label.x) % 10;
    vec2 middle = vec2(label.z > 0.0 ? 70.0 : 57.0, sign(place.y) * 5.0 * wide);
    if (label.z > 0.0 && place.x < 59.5) { // a letter comes before the number
        value = 10 + int(label.z);
        middle = vec2(49.0, 0.0);
    }
    ink += symbol(value, (place - middle) / glyph, blur / glyph);
#else
    ink += band(place.y, 0.45, blur.y) * stripes((place.x - 80.0) / 50.0, 0.6, blur.x / 50.0);
    vec2 aside = vec2(abs(place.x - size_m.y - 15.0), abs(side_m - 12.0 * wide));
    ink += block(aside, vec2(22.0, 3.5 * wide), blur);
    ink += block(aside - vec2(0.5 * size_m.y, 2.0 * wide), vec2(11.0, wide), blur);
#endif
    return min(ink, 1.0);
}

// A taxiway's place is from its middle line and the runway's; an apron's from its own middle.
vec3 pad_albedo(vec2 blur) {
    float side_m = abs(place.y) - size_m.x;
    if (label.y == APRON) {
        vec2 slab = floor(place / 7.5);
        float tone = fract(13.7 * fract(0.37 * slab.x + 0.713 * slab.y) * (0.31 * slab.x + 7.3)) - 0.5;
        float joints = max(stripes(place.x / 7.5, 0.015, blur.x / 7.5), stripes(place.y / 7.5, 0.015, blur.y / 7.5));
        vec3 concrete = vec3(0.27, 0.26, 0.235) * (1.0 + tone * 0.16 / (1.0 + blur.x + blur.y) - 0.55 * joints);
        float lane = band(place.y + 14.0, 0.18, blur.y) * band(place.x, label.z - 10.0, blur.x);
        float stands = stripes(place.x / 23.0, 0.014, blur.x / 23.0) * band(place.y - 2.0, 16.0, blur.y) * band(place.x, label.z - 20.0, blur.x);
        float leads = band(abs(place.x) - label.z + 10.0, 0.18, blur.x) * band(place.y + 34.0, 20.0, blur.y);
        return mix(concrete, vec3(0.75, 0.52, 0.04), min(lane + stands + leads, 1.0));
    }
    float hold = band(abs(side_m - 32.3) - 0.35, 0.17, blur.y) + band(abs(side_m - 30.9) - 0.35, 0.17, blur.y) * stripes(place.x / 2.0, 0.5, blur.x / 2.0);
    float ink = band(place.x, 0.18, blur.x) + band(abs(place.x) - label.z + 0.7, 0.12, blur.x) + hold;
    return mix(vec3(0.125, 0.122, 0.12), vec3(0.75, 0.52, 0.04), min(ink, 1.0));
}

vec3 pavement_albedo(vec2 blur, vec4 grain) {
    // Tires leave streaks, thickest past the aiming point.
#ifdef FINE
    vec4 streaks = sharp_noise(vec2(place.y / 26.0, place.x / 1700.0));
#else
    vec4 streaks = grain;
#endif
    vec2 rubber = vec2(place.x - size_m.y - 70.0, abs(place.y) - 2.5) / vec2(0.9 * size_m.y, 0.2 * size_m.x);
    float worn = smoothstep(0.35, 0.75, streaks.a) * 0.8 / (1.0 + dot(rubber, rubber) * dot(rubber, rubber));
    vec3 asphalt = vec3(0.105, 0.104, 0.1) * (0.7 + 0.35 * streaks.g + 0.25 * streaks.a);
    float paint = markings(blur) * clamp(0.45 + 0.9 * streaks.a + 0.25 * (grain.a - 0.5), 0.6, 1.0);
#ifdef FINE
    // The lanes that it was laid in, and cracks sealed with tar.
    float seams = stripes(place.y / 7.5 + 0.5, 0.01, blur.y / 7.5);
    vec4 broad = texture(noise, place / 150.0);
    float cracks = band(broad.g - 0.5, 0.0012, fwidth(broad.g) + 1e-5) * smoothstep(0.5, 0.6, broad.r);
    asphalt *= (1.0 - 0.4 * seams - 0.55 * cracks) * (0.85 + 0.3 * broad.b);
#endif
    return mix(asphalt, vec3(0.74, 0.73, 0.64), paint) * (1.0 - worn);
}

void main() {
    vec2 near_m = detail_origin_m + from_camera_m.xy, blur = max(fwidth(place), 1e-3);
#ifdef GRASS
    vec4 grain = sharp_noise(near_m / TUFTS_M);
    vec3 albedo = MOWN * (0.85 + 0.24 * stripes(place.y / 6.0, 0.5, blur.y / 6.0));
#ifdef PARCHED
    albedo = mix(albedo, vec3(0.46, 0.43, 0.17), 0.6);
#endif
    float ruts = band(abs(place.y) - 1.2, 0.8, blur.y + 1.5) * (0.2 + grain.g) * clamp(place.x / 40.0, 0.0, 0.7);
    float marker = band(abs(place.y) - size_m.x + 0.6, 0.6, blur.y) * stripes(place.x / 30.0, 0.12, blur.x / 30.0);
#ifdef SAND
    albedo = mix(vec3(0.5, 0.4, 0.235) * (1.0 - 0.45 * ruts), vec3(0.8, 0.12, 0.02), marker) * (0.8 + 0.25 * grain.a + 0.15 * grain.b);
#else
    albedo = mix(mix(albedo, vec3(0.3, 0.26, 0.11), ruts), vec3(0.42, 0.4, 0.33), marker) * (0.55 + 0.55 * grain.a + 0.3 * grain.b);
#endif
#else
#if defined FINE || defined PADS
    vec4 grain = sharp_noise(near_m / 8.0);
#else
    vec4 grain = sharp_noise(place.yx / vec2(22.0, 160.0)); // one look-up for grit and streaks
#endif
#ifdef PADS
    vec3 albedo = pad_albedo(blur);
#else
    vec3 albedo = pavement_albedo(blur, grain);
#endif
    albedo *= 0.86 + 0.18 * grain.a + 0.1 * grain.g;
#endif
    vec3 light = ground_light(daylight * max(-sun.z, 0.0) * unshaded());
#if defined LAMP && !defined PADS
    float spacing_m = min(EDGE_SPACING_M, size_m.z / 6.0);
    vec2 to_lamp_m = vec2((fract(place.x / spacing_m) - 0.5) * spacing_m, abs(place.y) - size_m.x - 1.5);
    light += vec3(1.0, 0.75, 0.4) * night * (0.012 + 5.0 / (8.0 + dot(to_lamp_m, to_lamp_m)));
#endif
    vec3 color = albedo * light;
#if defined WET && !defined GRASS
    float wet = min(2.0 * rain, 1.0);
    float puddle = smoothstep(0.4, 0.65, texture(noise, near_m / 80.0).g);
    vec3 ray = normalize(from_camera_m);
    float glancing = (1.0 - ray.z) * (1.0 - ray.z);
    vec3 sky = sky_color(vec3(ray.xy, -abs(ray.z)));
    color = mix(color * (1.0 - 0.45 * wet), sky, wet * (0.02 + glancing * glancing * glancing * (0.32 + 0.45 * puddle)));
#endif
    finish(color);
}
