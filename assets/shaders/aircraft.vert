layout(location = 0) in vec3 position_m;
layout(location = 1) in vec3 normal_body;
layout(location = 2) in vec4 finish;
layout(location = 3) in vec3 pivot_m;
layout(location = 4) in vec3 axis;
layout(location = 5) in float joint;

uniform mat4 view_projection;
uniform mat3 to_world;
uniform vec3 offset_m;
uniform vec4 joints_rad[64];

out vec3 from_camera_m;
out vec3 normal;
out vec2 from_hub_m;
flat out vec4 look;

vec3 turned(vec3 vector, float angle) {
    vec3 along = axis * dot(axis, vector);
    return along + (vector - along) * cos(angle) + cross(axis, vector) * sin(angle);
}

void main() {
    int index = int(joint);
    float angle = joints_rad[index / 4][index % 4];
    from_camera_m = offset_m + to_world * (pivot_m + turned(position_m - pivot_m, angle));
    normal = to_world * turned(normal_body, angle);
    from_hub_m = (position_m - pivot_m).yz;
    look = finish;
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
}
