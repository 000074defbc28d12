#include "atmosphere.glsl"
#include "light.glsl"
#include "cabin_light.glsl"
layout(location = 0) in vec3 position_m;
layout(location = 1) in vec3 normal_body;
layout(location = 2) in vec4 finish;
layout(location = 3) in vec2 joints; // the one that moves it, and the one that takes it if it breaks off
layout(location = 4) in vec4 own_chart;

#ifdef DEPTH
uniform mat4 to_shadow;
#endif
uniform mat3 to_world;
uniform vec3 offset_m;
uniform sampler2D rig; // a row a joint; game/aircraft/mesh/rig.py gives the layout

out vec3 from_camera_m;
out vec3 normal;
out vec2 from_hub_m;
out vec4 chart;
flat out vec4 look;
#ifndef FINE
flat out vec4 air;
flat out float unclouded;
out vec3 in_cabin; // its color, if it is part of that, which fills too many pixels to light each
uniform float daylight;
#endif

vec3 turned(vec4 turn, vec3 vector) {
    vec3 doubled = 2.0 * cross(turn.xyz, vector);
    return vector + turn.w * doubled + cross(turn.xyz, doubled);
}

void main() {
    float whole = texelFetch(rig, ivec2(1, joints.y), 0).w;
    int joint = int(whole < 0.0 ? joints.y : joints.x);
    vec4 turn = texelFetch(rig, ivec2(0, joint), 0);
    vec4 pivot = texelFetch(rig, ivec2(1, joint), 0);
    vec3 shift_m = texelFetch(rig, ivec2(2, joint), 0).xyz;
    vec3 body_m = pivot.xyz + abs(pivot.w) * turned(turn, position_m - pivot.xyz) + shift_m;
    from_camera_m = offset_m + to_world * (whole == 0.0 ? vec3(0.0) : body_m);
    normal = to_world * turned(turn, normal_body);
    // In the plane of a propeller's disc, whose normal is its shaft.
    vec3 across = cross(abs(normal_body.z) < 0.7 ? vec3(0, 0, 1) : vec3(1, 0, 0), normal_body);
    across /= max(length(across), 1e-6);
    from_hub_m = (position_m - pivot.xyz) * mat2x3(across, cross(normal_body, across));
    look = finish;
    chart = own_chart;
#ifndef FINE
    air = haze(offset_m);
    unclouded = world_sunlight(offset_m, normal);
    float open = clamp(chart.z, 0.0, 1.0), sunlit = 0.3 * daylight * unclouded * open;
    in_cabin = develop(mix(cabin_lit(0.85 * look.rgb, normal, sunlit, open, daylight), air.rgb, air.a));
#endif
#ifdef DEPTH
    gl_Position = to_shadow * vec4(from_camera_m, 1.0);
#else
    gl_Position = view_projection * vec4(from_camera_m, 1.0);
#endif
}
