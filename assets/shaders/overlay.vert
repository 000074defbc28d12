// One quad of a canvas; game/ui/canvas.py gives the layout.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 place_px;
layout(location = 2) in vec2 x_axis;
layout(location = 3) in vec4 quad_color;
layout(location = 4) in vec4 quad_style;

uniform mat3 to_clip; // from pixels; it keeps the cockpit's panel in place as the head turns
out vec2 local_px;
flat out vec2 half_px;
flat out vec4 color;
flat out vec4 style;

void main() {
    half_px = place_px.zw;
    color = quad_color;
    style = quad_style;
    // A shape needs a pixel of room for its soft edge.
    local_px = corner * (half_px + float(style.w != 1.0));
    vec2 at_px = place_px.xy + x_axis * local_px.x + vec2(-x_axis.y, x_axis.x) * local_px.y;
    vec3 clip = to_clip * vec3(at_px, 1.0);
    gl_Position = vec4(clip.xy, 0.0, clip.z);
}
