// Runways are painted onto the ground, so they can't flicker against it.
uniform int runway_count;
uniform vec4 runway_places[4]; // the camera along it and right of it, then its direction
uniform vec4 runway_sizes[4];  // half length, half width, its number, and 1 if paved or 2 with an apron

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

// A seven-stroke digit, 2 long and 1 wide.
float digit(int value, vec2 place, vec2 blur) {
    const int STROKES[10] = int[](119, 36, 93, 109, 46, 107, 123, 37, 127, 111);
    float level = clamp(floor(place.x / 0.9 + 0.5), -1.0, 1.0);
    int bar = 3 - 3 * int(level);
    int post = (place.x > 0.0 ? 1 : 4) + (place.y > 0.0 ? 1 : 0);
    float ink = float(STROKES[value] >> bar & 1) * block(place - vec2(0.9 * level, 0.0), vec2(0.1, 0.5), blur);
    vec2 middle = abs(place) - vec2(0.45, 0.4);
    return max(ink, float(STROKES[value] >> post & 1) * block(middle, vec2(0.55, 0.1), blur));
}

// `place` runs from the nearer threshold, and to the right of the center line.
float markings(vec2 place, vec4 size, int number, vec2 blur) {
    float wide = size.y / 22.5, side_m = abs(place.y), aiming_m = min(0.4 * size.x, 300.0);
    float ink = band(side_m - size.y + 1.2 * wide, 0.4 * wide, blur.y);
    ink += band(place.x - 21.0, 15.0, blur.x) * band(side_m - 11.0 * wide, 9.0 * wide, blur.y)
        * stripes((side_m / wide - 2.0) / 3.2, 0.6, blur.y / (3.2 * wide));
    vec2 glyph = vec2(9.0, 6.0 * wide);
    int value = place.y < 0.0 ? number / 10 : number % 10;
    ink += digit(value, (place - vec2(57.0, sign(place.y) * 5.0 * wide)) / glyph, blur / glyph);
    ink += step(80.0, place.x) * band(place.y, 0.45, blur.y) * stripes((place.x - 80.0) / 50.0, 0.6, blur.x / 50.0);
    ink += block(vec2(place.x - aiming_m - 15.0, side_m - 12.0 * wide), vec2(22.0, 3.5 * wide), blur);
    float zone_m = abs(place.x - aiming_m - 15.0) - 0.5 * aiming_m;
    ink += block(vec2(zone_m, abs(side_m - 12.0 * wide) - 2.0 * wide), vec2(11.0, 1.0 * wide), blur);
    return min(ink, 1.0);
}

// `fine` and `broad` are noise.
vec3 with_runways(vec3 albedo, bool grassy, float fine, float broad) {
    for (int index = 0; index < runway_count; index++) {
        vec4 size = runway_sizes[index];
        vec2 along = runway_places[index].zw;
        vec2 place = runway_places[index].xy + from_camera_m.xy * mat2(along, -along.y, along.x);
        vec2 blur = max(fwidth(place), 1e-3);
        float streaks = abs(fract(0.31 * place.y + broad) - 0.5) + 0.5 * broad;
        if (grassy) {
            float mown = stripes(place.y / 12.0, 0.5, blur.y / 12.0);
            vec3 lawn = vec3(0.125, 0.215, 0.05) * (0.55 + 0.13 * mown + 0.3 * broad + 0.5 * fine);
            albedo = mix(albedo, lawn, block(place, size.xy + min(3.0 * size.y, 60.0), blur + 1.0));
        }
        // An apron and two taxiways lie to the right of a paved runway.
        vec2 yard = vec2(place.x + 0.76 * size.x - 150.0, place.y - size.y);
        float apron = block(yard - vec2(0.0, 85.0), vec2(160.0, 32.0), blur);
        apron += block(vec2(abs(yard.x) - 140.0, yard.y - 26.0), vec2(10.0, 27.0), blur);
        albedo = mix(albedo, vec3(0.24, 0.235, 0.22) * (0.6 + 0.8 * fine), apron * step(1.5, size.w));

        bool first = place.x < 0.0;
        int number = first ? int(size.z) : (int(size.z) + 17) % 36 + 1;
        vec2 from_end = vec2(size.x - abs(place.x), first ? place.y : -place.y);
        vec3 surface = vec3(0.19, 0.26, 0.07) * (0.6 + 0.12 * streaks + 0.25 * broad + 0.45 * fine);
        float ink = band(abs(place.y) - size.y + 0.6, 0.6, blur.y) * stripes(from_end.x / 40.0, 0.1, blur.x / 40.0);
        if (size.w > 0.5) {
            surface = vec3(0.085, 0.087, 0.095) * (0.6 + 0.12 * streaks + 0.25 * broad + 0.45 * fine);
            ink = markings(from_end, size, number, blur) * (0.75 + 0.3 * fine);
        }
        surface = mix(surface, vec3(0.72, 0.72, 0.68), ink);
        vec2 rubber = (from_end - vec2(380.0, 0.0)) / vec2(220.0, 6.0);
        surface *= 1.0 - min(size.w, 1.0) * streaks / (1.0 + dot(rubber, rubber) * dot(rubber, rubber));
        albedo = mix(albedo, surface, block(place, size.xy, blur));
    }
    return albedo;
}
