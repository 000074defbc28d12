layout(location = 0) in vec3 position_m;
layout(location = 1) in vec3 normal_body;
layout(location = 2) in vec4 finish;
layout(location = 4) in vec4 own_chart;

uniform mat4 view_projection;
uniform vec3 center_m; // of mass, from the file's datum
uniform float floor_m;

out vec3 normal;
out vec4 chart;
flat out vec4 look;

void main() {
    vec3 place_m = position_m + center_m;
#ifdef SHADOW
    place_m.z = floor_m;
#endif
    normal = normal_body;
    look = finish;
    chart = own_chart;
    gl_Position = view_projection * vec4(place_m, 1.0);
}
