// It has the flags of props.vert. game/render/resources/patterns.py gives a pattern's channels.
#include "atmosphere.glsl"
#include "light.glsl"
#include "props.glsl"
uniform sampler2DArray patterns;
#ifndef SMOOTH
in vec2 on_pattern;
flat in vec2 pattern;
#endif
#ifndef DEPTH
#ifdef FACETED
flat in vec4 color;
#else
in vec4 color;
#endif
#if defined(FINE) && !defined(GLOW)
in vec3 from_camera_m;
in vec4 facing;
in vec4 fog;
#elif defined(SOLID)
flat in vec3 white;
flat in vec3 painted;
#endif
#endif
out vec4 pixel;

#ifndef SMOOTH
vec4 pattern_ink() {
#if defined(SOLID) && defined(SCATTERED)
    // On a lump, the pattern is cast from the nearest axis. Its place gives only its scale.
    vec3 place = from_camera_m + vec3(detail_origin_m, -camera_altitude_m);
    vec3 across = dFdx(from_camera_m), up = dFdy(from_camera_m), size = abs(cross(across, up));
    mat3x2 lay = size.z > max(size.x, size.y) ? mat3x2(1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
        : mat3x2(step(size.x, size.y), 0.0, step(size.y, size.x), 0.0, 0.0, 1.0);
    lay *= on_pattern.x;
    return textureGrad(patterns, vec3(lay * place, pattern.x), lay * across, lay * up);
#elif defined(SOLID)
    bool wall = pattern.x < PLAIN;
    vec2 bay = floor(on_pattern);
    // The bay at the origin has the door, and some others are as blank as the gable.
    bool blank = pattern.x < GABLES && fract(0.382 * bay.x + 5.0 * pattern.y) < 0.24;
    float layer = pattern.x + (wall && bay == vec2(0.0) ? 1.0 : blank ? GABLES : 0.0);
    vec4 ink = texture(patterns, vec3(on_pattern, layer));
    return wall && on_pattern.y < 0.0 ? vec4(0.2, 0.0, 0.0, 0.0) : ink; // a plinth
#else
    return texture(patterns, vec3(on_pattern, pattern.x));
#endif
}

// Rooms light up one by one as the dusk deepens.
vec3 room_light() {
    float lamp = fract(dot(floor(on_pattern), vec2(0.3719, 0.7133)) + pattern.y);
    lamp = fract(17.31 * lamp * (lamp + 3.7));
    float on = pattern.x > PLAIN ? 0.35 : float(lamp < 0.42 * night);
    return mix(vec3(1.5, 0.6, 0.14), vec3(1.3, 0.85, 0.36), fract(9.0 * lamp)) * (on * night);
}
#endif

void main() {
#if defined(DEPTH)
#ifdef CUTOUT
    if (pattern_ink().a < 0.42) discard;
#endif
    pixel = vec4(1.0);

#elif defined(GLOW)
    vec3 glow = color.rgb * pattern_ink().a;
    pixel = vec4(glow, glow.r); // the water mirrors only what has some cover

#elif defined(FINE)
#ifdef SMOOTH
    vec4 ink = vec4(0.5, 0.0, 0.0, 0.0);
#else
    vec4 ink = pattern_ink();
#endif
    float cover = 1.0;
#ifdef CUTOUT
    cover = clamp((ink.a - 0.42) / max(fwidth(ink.a), 0.01) + 0.5, 0.0, 1.0);
    if (cover < 0.1) discard;
#endif
#ifdef DECAL
    cover = color.a * ink.a;
#endif
    vec3 normal = normalize(facing.xyz), light = prop_light(from_camera_m, normal, facing.w);
    vec3 albedo = color.rgb * (2.0 * ink.r), shown = prop_glow(color.rgb);
#if defined(SOLID) && !defined(SCATTERED)
    light += floodlight(pattern.xy) * (0.75 + 0.25 * dot(normal, vec3(0.8, 0.3, 0.9)));
    albedo = mix(albedo, accent(pattern.y) * (2.0 * ink.r), ink.b);
    albedo = mix(mix(albedo, PAINT, ink.g), GLASS, ink.a);
    if (ink.a > 0.0) {
        vec3 ray = reflect(normalize(from_camera_m), normal);
        vec3 sky = sky_color(vec3(ray.xy, -abs(ray.z)));
        shown += (sky * (0.04 + 0.16 * fract(on_pattern.y)) + room_light()) * ink.a;
    }
#endif
    pixel = vec4(develop(mix(shown + albedo * light, fog.rgb, fog.a)), cover);

// The rest are lit at their corners.
#elif defined(SOLID)
    vec4 ink = pattern_ink();
    vec3 shown = mix(mix(color.rgb, painted, ink.b) * mix(1.0, 0.5 + ink.r, color.a), white, ink.g);
    vec3 glass = white * mix(vec3(1.0), vec3(0.2, 0.26, 0.34), color.a);
    if (night > 0.0) glass = max(glass, sqrt(room_light() * color.a) * 0.85);
    pixel = vec4(mix(shown, glass, ink.a), 1.0);
#elif defined(DECAL)
    // With no look-up: a street has soft sides, and shade is soft all round.
    float inner = pattern.x < ROUND_SHADE ? 0.85 : pattern.x == ROUND_SHADE ? 0.0 : 0.5;
    vec2 out_of = max(abs(2.0 * on_pattern - 1.0) - inner, 0.0) / (1.0 - inner);
    float cover = max(1.0 - dot(out_of, out_of), 0.0);
    pixel = vec4(color.rgb, color.a * cover * cover);
#else
    pixel = vec4(color.rgb, 1.0);
#endif
}
