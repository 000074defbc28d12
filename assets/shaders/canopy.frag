// Clear glass, from the pilot's seat: the sun on its dust, and rain.
#include "aircraft_light.glsl"
uniform float blown; // 0 at rest, and 1 when the airflow sweeps drops away

vec3 hashed(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1031, 0.103, 0.0973));
    mixed += dot(mixed, mixed.yxz + 33.33);
    return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}

// A drop lands in each cell now and then, and runs aft. Returns the offset from its middle, in
// its own radii, and how much of it is left.
vec3 drop(vec2 place_m, float cell_m, float stretch, float rate_hz) {
    vec2 place = place_m / (cell_m * vec2(stretch, 1.0));
    place.x += 7.0 * hashed(vec2(floor(place.y), 3.0)).x;
    vec2 cell = floor(place);
    float clock = time_s * rate_hz + hashed(cell).x, age = fract(clock);
    vec3 luck = hashed(cell + 17.0 * mod(floor(clock), 64.0));
    float radius = 0.1 + 0.17 * luck.z * luck.z, room = 0.5 - radius;
    vec2 middle = 0.5 + room * vec2(mix(2.0 * luck.x - 1.0, 0.8 - 1.6 * age * age, blown), 2.0 * luck.y - 1.0);
    vec2 offset = (place - cell - middle) / radius;
    offset.x *= offset.x < 0.0 ? stretch : 1.0 + 0.4 * (stretch - 1.0) * (1.0 - age); // its tail
    float wet = step(fract(91.0 * luck.x), 0.15 + 0.55 * rain);
    return vec3(offset, wet * (1.0 - smoothstep(0.6, 1.0, age)) * (1.0 - smoothstep(0.75, 1.0, length(offset))));
}

void main() {
    vec3 ray = normalize(from_camera_m);
    vec4 film = vec4(0.0);
#ifdef FINE
    float toward = max(dot(ray, sun), 0.0), haze_of_dust = 0.07 * pow(toward, 14.0) * daylight;
    float veil = 0.012 + 0.1 * glancing(ray, normalize(normal)) + haze_of_dust;
    film = vec4(develop(0.7 * ambient_color + 0.3 * sun_color), 1.0) * veil;
#endif
#ifdef WET
    vec3 bead = drop(chart.xy, 0.026, 1.0 + 2.0 * blown, 0.45);
#ifdef FINE
    vec3 small = drop(chart.xy + 5.0, 0.012, 1.0 + 0.6 * blown, 0.3);
    if (small.z > bead.z) bead = small;
#endif
    // A drop is a lens that shows the world upside down.
    vec2 down_glass = vec2(dFdy(chart.x), dFdy(chart.y));
    float up = dot(bead.xy, down_glass) / (length(down_glass) + 1e-9);
    vec3 sky = sky_color(normalize(vec3(ray.xy, -0.4))) + 0.03 * night * vec3(1.0, 0.6, 0.3);
    vec3 seen = sky * mix(1.5, 0.14, smoothstep(-0.6, 0.6, up));
    film = mix(film, vec4(develop(seen), 1.0), 0.75 * bead.z);
#endif
    pixel = vec4(film.rgb / max(film.a, 1e-4), film.a);
}
