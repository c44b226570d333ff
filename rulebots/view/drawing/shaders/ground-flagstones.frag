// Mossy flagstones inside a wall, dark and dull so that every team stands out.

in vec2 point;
out vec4 result;

uniform vec3 night;   // the colour beyond the wall
uniform vec2 inner;   // half the arena's size

void main() {
    float span = sqrt(inner.x * inner.y), thickness = span * 0.036;
    vec2 beyond = abs(point) - inner - min(0.35, span * 0.025);  // a fighter on the edge leans on the wall
    float outside = max(beyond.x, beyond.y);
    float radius = length(point / inner);
    float grain = (noise(point * 2.7) - 0.5) * smoothstep(0.3, 0.08, pixel);

    float moss = smoothstep(0.4, 0.9, 0.75 * noise(point / span * 3.3 + 9.0) + 0.2 * grain + 0.25 * radius);
    vec3 ground = mix(vec3(0.235, 0.25, 0.275), vec3(0.185, 0.245, 0.205), moss);
    ground *= stones(point, vec2(2.0, 1.25)) * (1.0 + 0.07 * grain) * (1.1 - 0.2 * radius * radius);
    float nearest = min(inner.x, inner.y), out_by = length(point) / nearest;
    float rings = min(abs(out_by - 0.3) - 0.005, abs(out_by - 0.27) - 0.002) * nearest;
    ground += vec3(0.07, 0.06, 0.035) * cover(rings);
    ground *= 1.0 - 0.45 * smoothstep(-2.0 * thickness, 0.0, outside);

    float along = beyond.x > beyond.y ? point.y : point.x;
    vec3 wall = vec3(0.40, 0.385, 0.365) * (1.0 + 0.1 * grain);
    float block = along / (2.2 * thickness);
    wall *= 0.88 + 0.2 * hash(vec2(floor(block), 3.0));
    wall *= 1.0 - 0.4 * cover((0.47 - abs(fract(block) - 0.5)) * 2.2 * thickness);
    wall *= 1.0 - 0.3 * smoothstep(0.3, 0.5, abs(outside / thickness - 0.5));

    vec3 shadow = night * (0.4 + 0.6 * smoothstep(0.0, 2.9 * thickness, outside));
    vec3 colour = mix(mix(shadow, wall, cover(outside - thickness)), ground, cover(outside));

    float tower = length(beyond - 0.8 * thickness) / thickness;
    vec3 top = vec3(0.45, 0.43, 0.40) * (0.62 + 0.38 * cover((0.72 - tower) * thickness));
    result = vec4(mix(colour, top, cover((tower - 1.15) * thickness)), 1.0);
}
