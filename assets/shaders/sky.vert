layout(location = 0) in vec2 corner;
uniform mat3 to_ray;
out vec3 toward;

void main() {
    toward = to_ray * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
