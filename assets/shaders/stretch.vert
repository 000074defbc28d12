layout(location = 0) in vec2 corner;
uniform vec2 shown; // the share of the scene's width and height
out vec2 on_scene;

void main() {
    on_scene = 0.5 + 0.5 * shown * corner;
    gl_Position = vec4(corner, 0.0, 1.0);
}
