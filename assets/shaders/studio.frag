#include "materials.glsl"
uniform mat3 to_view; // right, down and into the picture
uniform float seam_m;
uniform float opacity;
in vec3 normal;
out vec4 pixel;

void main() {
#ifdef SHADOW
    pixel = vec4(0.105, 0.15, 0.205, 1.0);
#else
    // The lamps go round with the eye, so that no side is ever dark.
    vec3 facing = normalize(to_view * normal), lamp = normalize(vec3(-0.45, -0.7, -0.55));
    int material = int(look.a);
    bool glazed = material == GLASS || material == CLEAR;
    float away_m = min(abs(chart.x), abs(max(chart.y, chart.z)));
    float seam = clamp(1.5 - 1.5 * away_m / seam_m, 0.0, 1.0);
    vec3 albedo = glazed ? vec3(0.015, 0.035, 0.07) : look.rgb * (1.0 - 0.7 * seam);
    if (material == BLADE || material == MATTE) albedo += 0.07; // or the wall would hide them
    vec3 fill = mix(vec3(0.1, 0.12, 0.16), vec3(0.27, 0.3, 0.35), 0.5 - 0.5 * normalize(normal).z);
    vec3 color = albedo * (fill + 0.62 * max(dot(facing, lamp), 0.0) - 0.1 * facing.z);
    if (material != MATTE) {
        float glint = max(dot(facing, normalize(lamp - vec3(0, 0, 1))), 0.0);
        color += (glazed ? 0.5 : 0.16) * pow(glint, 40.0);
        color += vec3(0.08, 0.11, 0.16) * pow(1.0 - abs(facing.z), 3.0);
    }
    if (opacity < 1.0) color *= vec3(0.08, 0.35, 1.0); // or a white aircraft is lost on white paper
    pixel = vec4(pow(max(color, 0.0), vec3(1.0 / 2.2)), opacity);
#endif
}
