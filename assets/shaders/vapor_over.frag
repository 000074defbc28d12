// Lays the marched clouds over the scene, at their own depth.
#include "air.glsl"
uniform sampler2D vapor;
uniform sampler2D vapor_nearness;
uniform float nearest_m;
in vec3 toward;
in vec2 on_screen;
out vec4 pixel;

void main() {
    vec2 aside = 0.5 / vec2(textureSize(vapor, 0));
    float nearness = 1e-9;
    pixel = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 place = on_screen + aside * (2.0 * vec2(tap & 1, tap >> 1) - 1.0);
        pixel += 0.25 * textureLod(vapor, place, 0.0);
        nearness += 0.25 * textureLod(vapor_nearness, place, 0.0).r;
    }
    if (pixel.a < 0.002) discard;
    float distance_m = clamp(100.0 * pixel.a / nearness, nearest_m, 50000.0);
    vec4 clip = view_projection * vec4(normalize(toward) * distance_m, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
