// Grass inside a hedge.

in vec2 point;
out vec4 result;  // with alpha premultiplied

uniform vec2 inner;   // half the arena's size
uniform float grid;   // how strongly the tiles are ruled

void main() {
    float grain = (noise(point * 3.3) - 0.5) * smoothstep(0.25, 0.06, pixel), patches = noise(point * 0.23 + 40.0);
    vec3 colour = mix(vec3(0.235, 0.335, 0.2), vec3(0.31, 0.385, 0.205), patches) * (1.0 + 0.1 * grain);
    vec2 within = 0.5 - abs(fract(point + inner) - 0.5);
    colour *= 1.0 - grid * cover(min(within.x, within.y) - 0.3 * pixel) * smoothstep(0.2, 0.08, pixel);

    vec2 beyond = abs(point) - inner;
    float outside = max(beyond.x, beyond.y), thickness = max(0.55, 3.0 * pixel);
    float bush = abs(sin(3.9 * (beyond.x > beyond.y ? point.y : point.x) + 2.0 * patches));
    colour *= 1.0 - 0.3 * smoothstep(-0.4, 0.0, outside);
    float depth = abs(outside / thickness - 0.5) - 0.3 - 0.2 * bush;
    vec3 hedge = vec3(0.13, 0.25, 0.14) * (1.0 - 1.1 * depth + 0.5 * grain);
    float leaves = cover(depth * thickness);
    result = mix(vec4(colour, 1.0) * cover(outside - 0.5 * thickness), vec4(hedge, 1.0), leaves);
}
