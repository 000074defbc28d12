#include "shadow.glsl"
uniform float darkness;
in vec2 in_map;
out vec4 pixel;

void main() {
    pixel = vec4(0.01, 0.03, 0.08, darkness * (1.0 - sunlight(vec3(in_map, 1.0))));
}
