// Open country. Its floor fades into its neighbours', and an obstacle is drawn over its own cells.

in vec2 point;
out vec4 result;

uniform sampler2D cells;  // is a wall, is slow, how slow
uniform float edge;
uniform vec2 origin;      // of the arena in a wider world, so that the noise runs on over a seam
uniform vec3 floors[9];   // row by row from the south-west neighbour
uniform vec3 wall_colour, slow_colour;

vec4 around(vec2 at) { return texture(cells, (at / edge + 1.0) * 0.5); }

float wall(ivec2 cell) { return texelFetch(cells, clamp(cell, ivec2(0), textureSize(cells, 0) - 1), 0).r; }

vec3 along(int row, vec2 west, vec2 east) {
    return mix(mix(floors[row + 1], floors[row], west.x), floors[row + 2], east.x);
}

// Each wall cell holds one crown or boulder, which leans a little over its neighbours.
vec3 lumps(vec3 colour, vec2 at, float cell, float grain) {
    float best = 0.0;
    vec3 top = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 home = floor(at - 0.5) + vec2(corner & 1, corner >> 1);
        float luck = hash(home + origin);
        vec2 from = at - home - 0.5 - 0.16 * (fract(luck * vec2(17.0, 59.0)) - 0.5);
        vec2 turned = mat2(0.8, 0.6, -0.6, 0.8) * from;
        float reach = TREES ? length(from) + 0.24 * grain
                            : max(0.95 * length(from), max(abs(from.x), abs(mix(from.y, turned.y, luck))) * 1.1);
        float height = (0.6 + 0.1 * luck - reach) * wall(ivec2(home));
        float light = TREES ? 0.8 + 0.55 * dot(from, vec2(-0.6, 0.8)) + 0.5 * grain
                            : 0.8 + 0.16 * sign(turned.y + 0.3 * grain) - 0.09 * sign(turned.x + luck * 0.4 - 0.2);
        if (height > best) top = wall_colour * light * (0.85 + 0.3 * luck) * (0.62 + 0.38 * smoothstep(0.0, 0.1, height));
        best = max(best, height);
    }
    return mix(colour, top, clamp(best * cell / pixel, 0.0, 1.0));
}

vec3 masonry(vec3 colour, vec2 at, float cell, float grain) {
    float face = 1.0 - wall(ivec2(floor(at - vec2(0.0, 0.34))));  // the side that looks south
    vec3 stone = wall_colour * (1.0 + 0.15 * grain) * (1.0 - 0.45 * face);
    return mix(colour, stone * stones(at * cell, cell * mix(vec2(1.0, 0.5), vec2(0.5, 0.17), face)), wall(ivec2(floor(at))));
}

void main() {
    float cell = 2.0 * edge / float(textureSize(cells, 0).x), unit = min(cell, 1.5);
    vec2 world = point + origin;
    float grain = (noise(world * 3.1) - 0.5) * smoothstep(0.3, 0.08, pixel), patches = noise(world * 0.31) - 0.5;

    vec2 ragged = point + 2.0 * patches + 0.7 * grain;
    vec2 low = smoothstep(-2.0, 2.0, -ragged - edge), high = smoothstep(-2.0, 2.0, ragged - edge);
    vec3 colour = mix(mix(along(3, low, high), along(0, low, high), low.y), along(6, low, high), high.y);
    float inland = edge - max(abs(point.x), abs(point.y));
    if (RUINS) colour *= mix(1.0, stones(world, vec2(1.6, 1.0)), smoothstep(0.5, 2.5, inland + 2.0 * patches));

    vec4 near = around(point);
    float depth = (near.g / max(1.0 - near.r, 0.01) - 0.5) * cell + 0.3 * unit * grain;  // from the shore
    float ripple = sin(5.0 * world.y + 2.0 * world.x + 14.0 * patches + 2.5 * grain) * smoothstep(0.25, 0.08, pixel);
    colour = mix(colour, slow_colour * (1.0 + 0.05 * ripple), smoothstep(-0.06, 0.06, depth / unit));
    colour *= 1.0 + 0.12 * grain + 0.2 * patches;
    colour *= 1.0 - 0.12 * cover(inland - max(0.03, pixel));  // the seam, where sight and shots stop
    colour *= 1.0 - 0.42 * smoothstep(0.1, 0.8, around(point + vec2(-0.25, 0.3) * unit).r);

    vec2 at = (point + edge) / cell;
    if (near.r > 0.0) colour = RUINS ? masonry(colour, at, cell, grain) : lumps(colour, at, cell, grain);
    result = vec4(colour, 1.0);
}
