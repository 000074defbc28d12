// What every kind of ground shares. LAMP is for the night, when a landing light may fall on it.
#include "atmosphere.glsl"
#include "light.glsl"
uniform sampler2D noise;
in vec3 from_camera_m;
in vec4 fog;
in float unclouded;
out vec4 pixel;

const vec3 UP = vec3(0.0, 0.0, -1.0);

// How much of a pixel lies on lines of this width, drawn at every whole number.
float lines(float place, float width) {
    float blur = max(fwidth(place), 1e-6);
    float gap = abs(fract(place + 0.5) - 0.5);
    float sharp = clamp((0.5 * max(width, blur) - gap) / blur + 0.5, 0.0, 1.0) * min(width / blur, 1.0);
    return mix(sharp, width, clamp(2.0 * blur - 0.5, 0.0, 1.0));
}

// The noise, kept sharp where the ground is seen at a glancing angle. Anisotropic filtering would
// do that, but it is an extension, and can take a software renderer minutes for a frame.
vec4 sharp_noise(vec2 place) {
#ifdef FINE
    vec2 across = dFdx(place), down = dFdy(place);
    bool wide = dot(across, across) > dot(down, down);
    vec2 major = wide ? across : down;
    float level = log2(256.0 * max(0.22 * length(major), 0.7 * length(wide ? down : across)) + 1e-6);
    return (textureLod(noise, place - 0.3 * major, level) + textureLod(noise, place, level)
        + textureLod(noise, place + 0.3 * major, level)) / 3.0;
#else
    return texture(noise, place);
#endif
}

float unshaded() {
#ifdef FINE
    return world_sunlight(from_camera_m, UP);
#else
    return unclouded;
#endif
}

vec3 ground_light(float sunlit) {
#ifdef MAPS_AT_CORNERS
    vec3 light = corner_light;
#else
    vec3 light = ambient_color + sun_color * sunlit;
#endif
#ifdef LAMP
    light += lamp_light(from_camera_m, UP);
#endif
    return light;
}

void finish(vec3 color) {
#ifdef FINE
    vec4 air = haze(from_camera_m);
    pixel = vec4(develop(mix(color, air.rgb, air.a)) + (dither(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
#else
    pixel = vec4(develop_roughly(mix(color, fog.rgb, fog.a)), 1.0);
#endif
}
