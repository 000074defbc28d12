// Lakes and the sea. The bed is from 0 at the shore to 1 at 16 m down.
uniform sampler2D mirror;

vec3 water_body(float bed) {
    vec3 shallows = mix(vec3(0.3, 0.33, 0.19), vec3(0.035, 0.25, 0.24), min(9.0 * bed, 1.0));
    return mix(shallows, DEEP_WATER, min(2.4 * bed, 1.0));
}

#ifdef FINE
vec3 reflection(vec3 ray, vec2 tilt) {
    vec3 color = sky_color(ray);
    ray = mix(ray, normalize(from_camera_m) * vec3(1.0, 1.0, -1.0), 0.65); // or clouds break into specks
    float reach_m = min(max(200.0 - over_cloud_base_m + from_camera_m.z, 0.0) / max(-ray.z, 0.02), 30000.0);
    float top_m = cloud_top_m(cloud_map_place(from_camera_m + ray * reach_m));
    vec3 cloud = mix(0.45 * cloud_sun_color, 0.1 * cloud_sun_color, clamp(top_m / 600.0, 0.0, 1.0)) + cloud_sky_color;
    color = mix(color, cloud, smoothstep(-350.0, 350.0, top_m) * (1.0 - dullness) * (1.0 - reach_m / 30000.0) * 0.8);
    vec2 place = gl_FragCoord.xy * per_pixel + tilt * vec2(0.06, 0.2);
    vec4 shore = 0.5 * mirrored * (textureLod(mirror, place + vec2(0.0, 0.002), 0.0) + textureLod(mirror, place - vec2(0.0, 0.002), 0.0));
    return mix(color, undevelop(min(shore.rgb / max(shore.a, 0.01), 1.0)), shore.a);
}

vec3 water(float bed, vec2 near_m, vec4 grain, float sunlit) {
    vec3 ray = normalize(from_camera_m);
    vec4 swell = sharp_noise((near_m + vec2(0.64, 0.0) * time_s) / vec2(160.0, 320.0));
    vec4 waves = sharp_noise((near_m.yx - vec2(0.32, 0.64) * time_s) / vec2(64.0, 40.0));
    vec4 ripples = texture(noise, (near_m + vec2(0.32, -0.16) * time_s) / vec2(8.0, 16.0));
    // The wind ruffles it in patches, and leaves the shallows glassy.
    float ruffle = (0.25 + smoothstep(0.35, 0.65, grain.g) + rain) * min(0.5 + 3.0 * bed, 1.0);
    vec2 tilt = ruffle * (0.1 * (swell.ab - 0.5) + 0.16 * (waves.ba - 0.5) + 0.12 * (ripples.bg - 0.5));
    vec3 normal = normalize(vec3(tilt, -1.0)), out_ray = reflect(ray, normal);
    out_ray.z = -abs(out_ray.z);
    float glancing = 1.0 - clamp(-dot(ray, normal), 0.0, 1.0);
    vec3 light = ground_light(sunlit);
    vec3 color = mix(water_body(bed) * light, reflection(out_ray, tilt), 0.06 + 0.84 * pow(glancing + 1e-4, 4.0));
    // Waves too small to see spread the glint.
    float spread = 0.0004 + 0.012 * min(length(from_camera_m) / 2500.0, 1.0);
    float off = dot(out_ray - sun, out_ray - sun);
    color += sun_color * (min(8.0 * sunlit, 1.0) * (0.04 / sqrt(spread) + 1.0) * exp(-0.5 * off / spread));
    float breaking = 0.5 + 0.5 * sin(210.0 * bed + 1.2566371 * time_s + 9.0 * grain.b);
    float foam = (1.0 - 26.0 * bed) * (0.35 + 0.65 * breaking) + 1.1 * (waves.a + ripples.b - 1.0);
    return mix(color, 0.8 * light, smoothstep(0.35, 0.7, foam) * clamp(3.0 - 60.0 * bed, 0.0, 0.85));
}
#else
in vec4 over_water;

vec3 water(float bed, vec2 near_m, vec4 grain, float sunlit) {
    float swell = abs(fract(3.0 * grain.b + 0.12 * time_s) - 0.5) - 0.25, ripple = grain.a - 0.5 + 0.3 * swell;
#ifdef NEAR
    float wavelets = texture(noise, (near_m + 0.64 * time_s) / vec2(80.0, 32.0)).a - 0.5;
    ripple += wavelets * max(1.3 - dot(from_camera_m, from_camera_m) / 52000.0, 0.0);
#endif
    vec3 light = ground_light(sunlit);
    vec3 color = mix(water_body(bed) * light, over_water.rgb, over_water.a * (1.0 + 1.1 * ripple));
    return mix(color, 0.7 * light, clamp(1.0 - 70.0 * bed + 2.0 * swell, 0.0, 0.6));
}
#endif
