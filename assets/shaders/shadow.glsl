uniform sampler2DShadow shadow_map;

// 1 in the sun and 0 in the aircraft's shadow. The map's rim is always empty.
float sunlight(vec3 in_shadow_map) {
    vec3 place = 0.5 * in_shadow_map + 0.5;
    return textureLod(shadow_map, vec3(place.xy, min(place.z, 0.999)), 0.0);
}
