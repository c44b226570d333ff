// Noise and masonry, for the floor and for walls.

uniform float pixel;  // in units

float hash(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1372, 0.1193, 0.0971));
    mixed += dot(mixed, mixed.yzx + 27.31);
    return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 at) {
    vec2 cell = floor(at), part = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), part.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), part.x), part.y);
}

float cover(float distance) { return clamp(0.5 - distance / pixel, 0.0, 1.0); }

// The brightness of staggered stones with dark joints. It evens out before the stones shrink to a shimmer.
float stones(vec2 at, vec2 size) {
    at /= size;
    at.x += 0.5 * floor(at.y);
    vec2 inside = (0.5 - abs(fract(at) - 0.5)) * size;
    float joint = cover(min(inside.x, inside.y) - 0.025);
    float brightness = (0.93 + 0.14 * hash(floor(at))) * (1.0 - 0.26 * joint);
    return mix(1.0, brightness, smoothstep(2.0, 12.0, size.y / pixel));
}
