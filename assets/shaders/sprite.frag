in vec2 local;
flat in vec4 color;
flat in float softness;
out vec4 pixel;

void main() {
    pixel = vec4(color.rgb, color.a * smoothstep(0.0, softness, 1.0 - length(local)));
}
