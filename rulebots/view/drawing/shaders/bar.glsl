// The health bar, at a point from its centre. It is quiet until there is something to see.
vec4 health_bar(vec2 at, float health, float pixel) {
    vec2 bar = abs(at) - vec2(0.33, max(0.035, 0.4 * pixel));
    float frame = max(bar.x, bar.y);
    vec3 level = clamp(vec3(2.7 - 2.6 * health, 1.9 * health - 0.1, 0.3), vec3(0.4, 0.25, 0.3), vec3(1.0, 0.92, 0.3));
    vec2 edges = vec2(max(SKETCH ? -1.0 : frame - 0.25 * pixel, at.x - (health - 0.5) * 0.66), frame - 0.025);
    vec2 covered = clamp(0.5 - edges / pixel, 0.0, 1.0);
    return vec4(mix(vec3(0.04, 0.05, 0.07), level, covered.x), covered.y * (health <= 0.0 ? 0.0 : health < 1.0 ? 1.0 : 0.4));
}
