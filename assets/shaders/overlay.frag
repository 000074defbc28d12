uniform sampler2D atlas;
uniform sampler2D picture;
uniform vec2 shown;
uniform vec3 tint;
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
#ifdef SHAPES
    float cover = shape_cover(style.x, style.y, style.z);
    vec3 paint = color.rgb * tint;
#elif defined WARPED
    vec2 in_atlas_px = style.xy + half_px + clamp(local_px, 0.5 - half_px, half_px - 0.5);
    float letter = textureLod(atlas, in_atlas_px / vec2(textureSize(atlas, 0)), 0.0).r;
    float cover = style.w == 1.0 ? letter : shape_cover(style.x, style.y, style.z);
    vec3 paint = color.rgb * tint;
#else
    float cover = style.w == 1.0
        ? texelFetch(atlas, ivec2(style.xy + local_px + half_px), 0).r
        : shape_cover(style.x, style.y, style.z);
    vec3 paint = color.rgb;
#endif
#ifdef PICTURE
    vec4 texel = texture(picture, 0.5 + 0.5 * shown * local_px / half_px, -0.5);
    paint *= texel.rgb;
    cover *= texel.a;
#endif
    pixel = vec4(paint, color.a * cover);
}
