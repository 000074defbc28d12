// The workshop's squared paper, or a picture to trace.
uniform sampler2D picture;
uniform float square_m;
in vec2 on_sheet;
in vec2 place_m;
out vec4 pixel;

float ruled(float every_m) {
    vec2 squares = place_m / every_m;
    vec2 away_px = abs(fract(squares + 0.5) - 0.5) / fwidth(squares);
    return 1.0 - min(min(away_px.x, away_px.y), 1.0);
}

void main() {
#ifdef PICTURE
    vec4 ink = texture(picture, 0.5 + 0.5 * on_sheet, -0.5);
    pixel = vec4(mix(vec3(1.0), ink.rgb, ink.a), 0.72);
#else
    float glow = 1.0 - smoothstep(0.15, 1.0, length(on_sheet));
    float lines = 0.06 * ruled(square_m) + 0.09 * ruled(5.0 * square_m);
    pixel = vec4(vec3(0.145, 0.205, 0.28) + lines, glow);
#endif
}
