// The cockpit and its pilot.
#include "aircraft_light.glsl"
#include "cabin_light.glsl"
uniform sampler2D dials; // with its colors multiplied by their opacity
uniform float dials_shown;

#ifdef FINE
void main() {
    int material = int(look.a);
    vec3 facing = normalize(normal), albedo = 0.85 * look.rgb, glow = vec3(0.0);
    float open = clamp(chart.z, 0.0, 1.0);
    float sunlit = 0.72 * sunlit_share(facing), pleat = abs(fract(chart.w) - 0.5);
    albedo *= 1.0 - 0.2 * smoothstep(0.3, 0.5, pleat) - 0.2 * smoothstep(0.47, 0.5, pleat);
    vec4 printed = dials_shown * texture(dials, chart.xy, -0.6);
    if (material == PANEL) {
        vec3 ink = printed.rgb * printed.rgb;
        albedo = albedo * (0.3 + 0.7 * dials_shown) * (1.0 - printed.a) + 0.9 * ink;
        // The glareshield shades the top of the panel by day, and hides its lamps at night.
        float down = clamp(chart.y + 0.1, 0.0, 1.0), aside = max(abs(chart.x - 0.5) - 0.4, 0.0);
        open *= 0.6 + 0.4 * smoothstep(0.0, 0.45, down);
        float marked = smoothstep(0.05, 0.5, max(ink.r, max(ink.g, ink.b)));
        glow = ink * mix(vec3(0.42), vec3(1.0, 0.74, 0.46) * (0.15 + 0.85 * marked), night);
        glow += albedo * CABIN_LAMP * (0.16 * night * exp(-2.6 * down - 7.0 * aside));
    }
    vec3 color = cabin_lit(albedo, facing, sunlit, open, daylight) + glow;
    if (material != MATTE) {
        vec3 ray = normalize(from_camera_m), mirrored = reflect(ray, facing);
        float head_on = material == METAL ? 0.4 : material == PANEL ? 0.008 : 0.025;
        color = mix(color, open * surroundings(mirrored), head_on + 0.1 * glancing(ray, facing));
        color += sun_color * (sunlit * dot(glints(mirrored), vec2(0.7, 0.05)));
    }
    pixel = vec4(through_air(color), 1.0);
}
#else
in vec3 in_cabin;

void main() {
    pixel = vec4(in_cabin, 1.0);
}
#endif
