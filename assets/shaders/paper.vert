layout(location = 0) in vec2 corner;
uniform mat4 view_projection;
uniform vec3 middle_m;
uniform vec3 across_m; // from its middle to its right edge
uniform vec3 along_m; // and to its bottom
out vec2 on_sheet;
out vec2 place_m;

void main() {
    vec3 at_m = middle_m + corner.x * across_m + corner.y * along_m;
    on_sheet = corner;
    place_m = vec2(dot(at_m, normalize(across_m)), dot(at_m, normalize(along_m)));
    gl_Position = view_projection * vec4(at_m, 1.0);
    gl_Position.z = 0.0;
}
