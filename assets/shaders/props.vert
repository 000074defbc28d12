// Trees, buildings and other small things, lit at their corners.
#include "atmosphere.glsl"
layout(location = 0) in vec3 position_m;
layout(location = 1) in vec3 foot_m;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 albedo;

uniform mat4 view_projection;
uniform vec4 tile; // its origin from the camera, and how far off its props are drawn
uniform sampler2D land;
uniform vec3 map; // the camera's place on it, and its scale
out vec3 color;

void main() {
    vec3 root_m = tile.xyz + foot_m;
    // Far off, a prop shrinks into the ground, so that none pops into view.
    float size = 1.0 - smoothstep(0.72 * tile.w, tile.w, length(root_m));
    vec3 from_camera_m = root_m + (position_m - foot_m) * size;
    float sunlit = min(6.0 * textureLod(land, map.xy + root_m.yx * map.z, 0.0).a, 1.0);
    vec4 fog = haze(from_camera_m);
    color = develop(mix(lit(albedo, normal, sunlit), fog.rgb, fog.a));
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
}
