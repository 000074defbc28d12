// The same for all of a frame, but for the first. Directions are north, east, down; colors are linear.
layout(std140) uniform Air {
    mat4 view_projection; // the camera's, its mirror image's or a shadow cascade's
    vec3 sun; // or at night the moon
    float night; // 0 by day, and 1 when lamps are at their brightest
    vec3 sun_color;
    float rain;
    vec3 ambient_color;
    float camera_altitude_m;
    vec3 zenith_color;
    float haze_per_m; // at the sea's level
    vec3 horizon_color;
    float murk_per_m; // under the cloud base
    vec3 sunward_color;
    float mist_per_m; // everywhere, while the camera is in a cloud
    vec3 fog_color;
    float dullness; // 1 under an overcast
    vec3 cloud_sun_color;
    float over_cloud_base_m;
    vec3 cloud_sky_color;
    float cloud_ages; // 1 if clouds show their age, and the map has their raggedness
    vec2 sunward;
    vec2 cloud_place; // the camera's, on the cloud map
    vec2 cloud_slant; // across that map toward the sun, for each metre up
    vec3 landing_light_m;
    float landing_light_power;
    vec3 landing_light_axis;
    float cloud_map_scale; // a half for a map that is twice as wide
    vec3 shadow_right;
    vec3 shadow_up;
    vec4 near_cascade; // its middle from the camera, along those two and the sun, and 1 / its reach
    vec4 middle_cascade;
    vec4 far_cascade;
    vec3 camera_right;
    float near_m;
    vec3 camera_up;
    float pixel_rad;
    vec2 per_pixel; // of the scene
    float mirrored; // 0 where the driver can't draw the mirror
    float time_s;
    vec3 map; // the camera's place on the land's textures, and their scale
    float cell_m;
    vec2 pattern_origin_m;
    vec2 detail_origin_m;
    vec2 camera_cell;
    vec2 camera_in_cell_m;
    float camera_over_plane_m;
    float road_range_m;
    vec2 moved_cells; // since the ground's patches were chosen
    vec2 morph_cells;
    vec2 plane_rise;
    float camera_height_m;
    float top_height_level;
    float patch_cells;
};
