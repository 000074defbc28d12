uniform sampler2D atlas;
uniform sampler2D picture;
in vec2 local_px;
flat in vec2 half_px;
flat in vec4 color;
flat in vec4 style;
out vec4 pixel;

float shape_cover(float radius, float outline, float cut) {
    vec2 past = abs(local_px) - half_px + radius;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
    if (outline > 0.0) outside = abs(outside + 0.5 * outline) - 0.5 * outline;
    return clamp(0.5 - max(outside, cut - local_px.y), 0.0, 1.0);
}

void main() {
    float cover = style.w == 1.0
        ? texelFetch(atlas, ivec2(style.xy + local_px + half_px), 0).r
        : shape_cover(style.x, style.y, style.z);
    vec3 paint = color.rgb;
    if (style.w == 2.0) paint = textureLod(picture, 0.5 + 0.5 * local_px / half_px, 0.0).rgb;
    pixel = vec4(paint, color.a * cover);
}
