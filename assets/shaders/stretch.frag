// Anything more here would take llvmpipe off its quick path.
uniform sampler2D scene;
in vec2 on_scene;
out vec4 pixel;

void main() {
    pixel = texture(scene, on_scene);
}
