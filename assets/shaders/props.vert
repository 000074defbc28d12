// Trees, buildings and other small things. Flags give the look, as shapes.py lists them.
// SCATTERED draws a model many times, and DEPTH draws for a shadow map.
#include "atmosphere.glsl"
#include "light.glsl"
#include "props.glsl"
layout(location = 0) in vec3 position_m;
layout(location = 1) in vec3 folded_m;
layout(location = 2) in vec3 own_normal;
layout(location = 3) in vec3 own_albedo;
// A place on a pattern, and the pattern. The last is a building's seed, the share of a model's
// tint, the height of what shades a decal, or a glow's radius.
layout(location = 4) in vec4 surface;
#ifdef SCATTERED
layout(location = 5) in vec4 place; // its foot, and its height's scale
layout(location = 6) in vec4 lie;   // the way that it faces times its width's scale, and its slope
layout(location = 7) in vec4 tint;  // the last: 1 to lean with the slope, or minus a share of its range
uniform vec2 drawn_m;               // from and to what distance
#endif

uniform vec3 origin_m; // from where the camera was
uniform vec3 moved_m;  // from the camera to there
uniform float onward;  // the metres that a car has gone since, or else the least share of folding
uniform vec2 folds_m;
uniform sampler2D land;

// Only what the look needs is passed on, since each number costs with no GPU.
#ifndef SMOOTH
out vec2 on_pattern;
flat out vec2 pattern; // its layer, and a building's seed
#endif
#ifndef DEPTH
#ifdef FACETED
flat out vec4 color; // so few triangles look better as facets
#else
out vec4 color; // the last is a decal's strength, or the share that haze leaves
#endif
#if defined(FINE) && !defined(GLOW)
out vec3 from_camera_m;
out vec4 facing; // the normal, and the share of the sun that the land leaves
out vec4 fog;
#elif defined(SOLID)
flat out vec3 white;
flat out vec3 painted;
#endif
#endif

#ifdef FINE
const float SHADE = 0.42;
#else
const float SHADE = 0.62; // it stands in for shadows too
#endif

void main() {
    vec3 normal = own_normal, albedo = own_albedo;
#ifdef SCATTERED
    vec3 root_m = origin_m + moved_m + place.xyz + onward * vec3(lie.xy, -dot(lie.zw, lie.xy));
#else
    vec3 root_m = origin_m + moved_m + folded_m;
#endif
    // Far off, detail folds away or fades, so that none pops into view.
    float distance_m = length(root_m), far = smoothstep(folds_m.x, folds_m.y, distance_m);
#ifndef SCATTERED
    far = max(far, onward);
#endif
#if defined(DECAL) || defined(GLOW)
    vec3 offset_m = position_m - folded_m;
#else
    vec3 offset_m = (position_m - folded_m) * (1.0 - far);
#endif
    float size = 1.0;
#ifdef SCATTERED
    float range_m = drawn_m.y * (1.0 + min(tint.w, 0.0));
    size = (1.0 - smoothstep(0.72 * range_m, range_m, distance_m)) * step(drawn_m.x, distance_m);
    mat2 turn = mat2(lie.xy, -lie.y, lie.x);
    offset_m += folded_m;
    offset_m = vec3(turn * offset_m.xy, offset_m.z * place.w) * size;
    normal.xy = turn * normal.xy * inversesqrt(dot(lie.xy, lie.xy));
#if defined(SMOOTH) && !defined(FINE)
    if (surface.x < -9999.0) { // an outline, which turns about its middle to face the camera
        vec3 flat_m = mix(position_m, folded_m, far) * vec3(vec2(length(lie.xy)), place.w);
        vec3 middle_m = vec3(0.0, 0.0, -0.5 * place.w), back = -normalize(root_m + middle_m);
        vec3 aside = normalize(vec3(-back.y, back.x, 0.0) + camera_right * 1e-4);
        vec3 down = normalize(cross(back, aside) + vec3(0.0, 0.0, 0.5));
        mat3 facing_axes = mat3(cross(aside, down), aside, down);
        offset_m = (middle_m + facing_axes * (flat_m - middle_m)) * size;
        offset_m += back * (0.21 * place.w * size * back.z * back.z); // from above, it is the treetop
        normal = facing_axes * own_normal;
    }
#endif
    size *= place.w;
#endif
#if defined(DECAL) && !defined(FINE)
    // With no shadow maps, the shade under a thing leans away from the sun.
    offset_m.xy -= sun.xy * (size * surface.w / (0.7 + abs(sun.z)));
#endif
#if defined(SCATTERED) && defined(DECAL)
    offset_m.z -= dot(lie.zw, offset_m.xy);
#elif defined(SCATTERED)
    offset_m.z -= dot(lie.zw, offset_m.xy) * max(tint.w, 0.0);
#endif
#if defined(SCATTERED) && !defined(DECAL) && !defined(GLOW)
    albedo *= mix(vec3(1.0), tint.rgb, surface.w);
#endif
    vec3 seen_m = root_m + offset_m;
#ifdef GLOW
    if (surface.w > 0.0) {
        // A lamp is never under a few pixels wide, and dims instead.
        float away_m = length(seen_m), radius_m = max(surface.w, 0.005 * away_m);
        vec3 up = normalize(cross(camera_right, seen_m));
        vec2 corner = 2.0 * surface.xy - 1.0;
        seen_m *= 1.0 - min(radius_m / away_m, 0.5);
        seen_m += radius_m * (corner.x * camera_right + corner.y * up);
        albedo *= sqrt(surface.w / radius_m);
    }
#endif
#if defined(DECAL) || defined(GLOW)
    // Nearer along its ray, since the ground may bulge between its corners.
    seen_m *= 0.996 - 0.25 / max(length(seen_m), 2.0);
#endif
    gl_Position = view_projection * vec4(seen_m, 1.0);
#ifndef DEPTH
    // Far off, depth can't tell a roof from the ground, so the roof wins by a few of its steps.
    gl_Position.z -= 4e-7 * gl_Position.w;
#endif
#ifdef GLOW
    gl_Position.z -= (near_m / 40000.0 + 1e-6) * gl_Position.w; // over an apron: see runway.vert
#endif

#ifndef SMOOTH
    on_pattern = surface.xy;
    pattern = surface.zw;
#endif
#ifndef DEPTH
    vec4 air = haze(seen_m + vec3(0.0, 0.0, 1e-3));
    float sunlit = min(6.0 * textureLod(land, map.xy + root_m.yx * map.z, 0.0).a, 1.0);
    float strength = (1.0 - far) * (surface.z < ROUND_SHADE ? 1.0 : SHADE);
#if defined(GLOW)
    color = vec4(develop(albedo * (night * (1.0 - air.a) * (1.0 - far))), 0.0);
#elif defined(FINE)
    from_camera_m = seen_m;
    facing = vec4(normal, sunlit);
    color = vec4(albedo, strength);
    fog = air;
#else
    vec3 light = prop_light(seen_m, normal, sunlit) * (1.0 - air.a), veil = air.rgb * air.a;
#ifndef SCATTERED
    light += floodlight(surface.zw) * (1.0 - air.a);
#endif
#ifdef SMOOTH
    albedo *= surface.z < PLAIN ? 0.8 : 1.0; // a wall's mean, with its windows
#endif
    color = vec4(develop(albedo * light + prop_glow(albedo) * (1.0 - air.a) + veil), strength);
#ifdef SOLID
    color.a = 1.0 - air.a;
    white = develop(PAINT * light + veil);
    painted = develop(accent(surface.w) * light + veil);
#endif
#endif
#endif
}
