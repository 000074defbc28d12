// What every kind of ground shares.
#include "atmosphere.glsl"
uniform sampler2D noise;
uniform vec2 pattern_origin_m;
uniform vec2 detail_origin_m;
in vec3 from_camera_m;
in vec4 fog;
out vec4 pixel;

// How much of a pixel lies on lines of this width, drawn at every whole number.
float lines(float place, float width) {
    float blur = max(fwidth(place), 1e-6);
    float gap = abs(fract(place + 0.5) - 0.5);
    float sharp = clamp((0.5 * max(width, blur) - gap) / blur + 0.5, 0.0, 1.0) * min(width / blur, 1.0);
    return mix(sharp, width, clamp(2.0 * blur - 0.5, 0.0, 1.0));
}

void finish(vec3 color) {
    pixel = vec4(develop(mix(color, fog.rgb, fog.a)), 1.0);
}
