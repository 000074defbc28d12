// The sun, the moon or a star.
#include "atmosphere.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 place; // its direction at midnight, and the angle that its glow reaches
layout(location = 2) in vec4 look;  // its color, and the share of that angle that its disc fills

uniform mat3 turn;
uniform vec3 tint;
out vec2 local;
flat out vec4 glow;

void main() {
    vec3 ray = turn * place.xyz;
    vec3 right = normalize(camera_right - ray * dot(camera_right, ray) + 1e-6);
    float reach_rad = max(place.w, 1.5 * pixel_rad);
    float seen = exp(-murk(60000.0 * ray, 60000.0)) * smoothstep(-0.012, look.a > 0.0 ? 0.004 : 0.25, -ray.z);
    local = corner;
    glow = vec4(look.rgb * tint * seen, look.a);
    gl_Position = (view_projection * vec4(ray + reach_rad * (corner.x * right + corner.y * cross(right, ray)), 0.0)).xyww;
}
