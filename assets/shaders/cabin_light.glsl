const vec3 CABIN_LAMP = vec3(1.0, 0.56, 0.24);

// `open` is the share of the sky that reaches a place, and `daylight` 0 in the land's shadow.
vec3 cabin_lit(vec3 albedo, vec3 facing, float sunlit, float open, float daylight) {
    // The light that comes in is thrown about the cabin, and warmed by it.
    vec3 fill = (0.13 * daylight * sun_color + 0.5 * ambient_color.ggg) * vec3(1.0, 0.88, 0.72);
    fill += 0.03 * night * CABIN_LAMP;
    vec3 color = lit(albedo, facing, sunlit) - (1.0 - open) * lit(albedo, facing, 0.0);
    return color + albedo * fill * (open * (1.0 - 0.55 * facing.z));
}
