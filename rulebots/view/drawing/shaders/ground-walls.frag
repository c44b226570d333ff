// Marsh, then the walls' shadows, then the walls. A wall is drawn wholly inside its own cells.

in vec2 point;
out vec4 result;  // with alpha premultiplied

uniform sampler2D cells;  // is a wall, is slow, how slow
uniform float edge;

float wall(vec2 at) {
    ivec2 side = textureSize(cells, 0);
    return texelFetch(cells, clamp(ivec2(floor((at / edge + 1.0) * 0.5 * vec2(side))), ivec2(0), side - 1), 0).r;
}

vec4 around(vec2 at) { return texture(cells, (at / edge + 1.0) * 0.5); }

void paint(vec3 colour, float amount) { result = mix(result, vec4(colour, 1.0), amount); }

void main() {
    float cell = 2.0 * edge / float(textureSize(cells, 0).x), unit = min(cell, 1.5);
    float grain = (noise(point * 2.7) - 0.5) * smoothstep(0.3, 0.08, pixel);
    result = vec4(0.0);

    vec4 near = around(point);
    float depth = (near.g / max(1.0 - near.r, 0.01) - 0.5) * cell + 0.25 * unit * grain;  // from the shore
    float ripple = smoothstep(0.62, 0.8, noise(point * vec2(1.3, 5.0))) * smoothstep(0.25, 0.08, pixel);
    vec3 water = mix(vec3(0.19, 0.36, 0.37), vec3(0.08, 0.2, 0.27), near.b * smoothstep(0.0, 0.5 * cell, depth));
    paint(vec3(0.25, 0.22, 0.14), 0.75 * smoothstep(-0.3 * unit, -0.05 * unit, depth));
    paint(water + 0.06 * ripple + 0.07 * cover(depth - 0.07 * unit), 0.92 * cover(-depth));

    paint(vec3(0.0), 0.5 * smoothstep(0.1, 0.8, around(point + vec2(-0.2, 0.25) * unit).r));
    if (wall(point) == 0.0) return;

    float line = max(0.06 * unit, pixel), height = 0.34 * unit;
    vec3 stone = vec3(0.5, 0.48, 0.44) * (1.0 + 0.12 * grain);
    if (wall(point - vec2(0.0, height)) == 0.0) {  // the face that looks south
        stone *= 0.55 * stones(point + edge, vec2(0.5 * unit, 0.5 * height));
    } else {
        stone *= stones(point + edge, vec2(1.0, 0.5) * unit);
        float lit = wall(point + vec2(0.0, line)) * wall(point - vec2(line, 0.0)) * wall(point - vec2(0.0, height + line));
        stone *= (1.25 - 0.25 * lit) * (0.7 + 0.3 * wall(point + vec2(line, 0.0)));
    }

    // Solid rock falls into darkness, or a map's margins would outshine the battle.
    float buried = 0.0;
    for (int turn = 0; turn < 12; turn++) {
        float angle = 0.5236 * float(turn);
        buried += around(point + vec2(cos(angle), sin(angle)) * cell * (1.2 + 1.2 * float(turn % 2))).r / 12.0;
    }
    result = vec4(stone * (1.0 - 0.68 * smoothstep(0.6, 1.0, buried)), 1.0);
}
