#include "air.glsl"
#include "light.glsl"
uniform sampler2D noise;
uniform float down_m;
in vec2 on_cloud_map;
in vec4 bright;
in vec3 dark;
out vec4 pixel;

void main() {
    vec4 grain = texture(noise, 5.0 * on_cloud_map);
    float billow = abs(grain.g - 0.5) + 0.5 * abs(grain.b - 0.5);
    float top_m = cloud_top_m(on_cloud_map) + 420.0 * (billow - 0.12);
    // From beneath it is darkest where thickest, and from above in its creases.
    float shade = down_m < 0.0 ? 0.15 + top_m / 620.0 : 0.9 - top_m / 2500.0 - 0.6 * billow;
    float cover = smoothstep(-40.0, 170.0, top_m + 60.0 * dullness + (down_m < 0.0 ? 0.0 : 220.0));
    pixel = vec4(mix(bright.rgb, dark, clamp(shade, 0.0, 1.0)), bright.a * cover);
}
