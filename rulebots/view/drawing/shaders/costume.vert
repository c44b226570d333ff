// A fighter in its kind's own sprite. The quad covers only the part of the cell that has anything in it.

in vec2 in_corner;
in vec4 in_cell;   // in the atlas: the cell's centre, and then units a texel; whether it turns
in vec4 in_bounds; // of what is painted, in texels from that centre: left, bottom, right, top

uniform vec2 size;  // of the atlas

out vec2 texel;
flat out vec4 cloth;   // colour, opacity
flat out vec4 effect;  // texels a pixel, the scale of the atlas's level, redness, dullness
flat out int level;

void main() {
    vec2 facing = dot(in_place.zw, in_place.zw) > 1e-20 ? normalize(in_place.zw) : vec2(1.0, 0.0);
    float span = pixel / in_cell.z;
    vec2 offset = mix(in_bounds.xy - 0.5 * span, in_bounds.zw + 0.5 * span, in_corner), own = offset * in_cell.z;
    gl_Position = project(in_cell.w > 0.0 ? turn(own, facing) : own * vec2(facing.x < 0.0 ? -1.0 : 1.0, 1.0));
    texel = in_cell.xy + offset;
    cloth = vec4(colours[int(in_extra.x + 1.5)], opacity());
    level = clamp(int(log2(span) + 0.25), 0, int(log2(max(size.x, size.y))));
    effect = vec4(span, exp2(-float(level)), by_rule() ? 0.0 : 0.6 * flash(), 0.45 * fall());
}
