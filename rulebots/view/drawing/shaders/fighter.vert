// Poses a fighter, and fits the quad closely round the pose: without a GPU, every pixel counts.
// The pose is in the fighter's own frame: x ahead, y to its left.

in vec2 in_corner;

out vec4 point;        // in the fighter's frame; in the arena's, from the fighter's centre
flat out vec4 cloth;   // colour, opacity
flat out vec4 helmet;  // colour, share of health
flat out vec4 weapon;  // hand, direction
flat out vec4 action;  // fall, stride, glow of the strike, the weapon's length (negative for a staff)
flat out int kit;

const int SOLDIER = 1, ARCHER = 2, MEDIC = 3, GRENADIER = 4, BRUTE = 5, CAVALRY = 6;
const vec3 STOCK_HELMETS[6] = vec3[](
    vec3(0.80, 0.84, 0.90), vec3(0.30, 0.58, 0.30), vec3(1.1), vec3(0.30, 0.31, 0.36), vec3(0.5, 0.36, 0.26),
    vec3(0.95, 0.82, 0.45));
const vec3 HELMETS[6] = vec3[](  // by kind
    vec3(0.80, 0.84, 0.90), vec3(0.98, 0.80, 0.30), vec3(0.22, 0.23, 0.28),
    vec3(0.45, 0.85, 0.55), vec3(0.72, 0.45, 0.92), vec3(0.66, 0.42, 0.26));

vec2 heading(float angle) { return vec2(cos(angle), sin(angle)); }

void main() {
    float fallen = fall();
    kit = STOCK ? int(in_extra.y + 0.5) : 0;
    bool staff = kit == 0 && in_looks.z > 2.5;

    // The blow has already landed, so the blade sweeps across at once and comes back slowly.
    float struck = min(in_state.z, 60.0);
    float swing = smoothstep(-1.0, 5.0, struck) * (1.0 - smoothstep(8.0, 22.0, struck)) * (1.0 - fallen);
    float drawn_back = (1.0 - smoothstep(0.0, 4.0, struck)) * (1.0 - fallen);
    float glow = (1.0 - smoothstep(5.0, 14.0, struck)) * (1.0 - fallen);

    // The stride follows the ground covered, so whoever stands still keeps still.
    float stride = 0.5 * (sin(in_place.x * 7.0) + sin(in_place.y * 7.0)) * (1.0 - fallen);

    vec2 facing = dot(in_place.zw, in_place.zw) > 1e-20 ? normalize(in_place.zw) : vec2(1.0, 0.0);
    facing = turn(facing, heading(0.09 * stride + 0.3 * swing + 0.7 * fallen));

    vec2 hand = vec2(0.17, -0.29) + swing * vec2(0.16, 0.17) + fallen * vec2(-0.1, -0.16);
    vec2 blade = heading(0.16 + (staff ? 0.0 : 0.6 * swing - 1.1 * drawn_back) - 0.7 * fallen);
    float span = staff ? 0.42 : clamp(0.5 * in_looks.z, 0.3, 0.9);
    float size = in_state.x > 0.0 ? 1.0 + 0.35 * sin(min(in_state.w / 12.0, 1.0) * 3.14159) : 1.0;  // on arrival
    if (kit == SOLDIER) {  // thrusts
        hand = vec2(0.12 + 0.3 * swing, -0.29 - 0.16 * fallen);
        blade = heading(0.12 - 0.7 * fallen);
        span = 0.68;
    } else if (kit == CAVALRY) {  // couches a lance
        hand = vec2(0.12 + 0.25 * swing, -0.27 - 0.16 * fallen);
        blade = heading(0.07 - 0.7 * fallen);
        span = 1.0;
    } else if (kit == ARCHER) {
        hand = vec2(0.3, -0.3 * fallen);
        blade = heading(-0.3 * swing - 0.7 * fallen);
        span = 0.32;
    } else if (kit == MEDIC || kit == GRENADIER) {
        span = 0.3;
    } else if (kit == BRUTE) {
        size *= 1.4;
        span = 0.5;
    }

    vec2 tip = turn(hand + blade * span, facing);
    float round_tip = SKETCH ? 0.04 : staff ? 0.13 + 0.16 * glow : kit > 0 ? 0.2 : 0.04;
    float bulk = (SKETCH ? 0.34 + 0.08 * fallen : 0.46 + 0.2 * fallen) + (kit > 0 ? 0.1 : 0.0);
    vec2 low = min(vec2(-bulk), tip - round_tip);
    vec2 high = max(vec2(bulk, max(bulk, 0.57)), tip + round_tip);
    if (kit == CAVALRY) {
        low = min(low, -abs(facing) * 0.78 - 0.12);
        high = max(high, abs(facing) * 0.78 + 0.12);
    }
    if (!SKETCH && glow > 0.0 && !staff && kit == 0) {  // the blade's trail
        vec2 arc = facing * (0.15 + span);
        vec2 side = turn(vec2(0.6, -0.8) * (0.3 + span), facing);
        low = min(low, min(arc - 0.42, side - 0.1));
        high = max(high, max(arc + 0.42, side + 0.1));
    }
    vec2 corner = mix(low - 0.5 * pixel, high + 0.5 * pixel, in_corner);

    gl_Position = project(corner * size * in_extra.z);
    point = vec4(turn(corner, facing * vec2(1.0, -1.0)), corner);
    cloth = vec4(cloth_colour(1.0), opacity());
    vec3 metal = (kit > 0 ? STOCK_HELMETS[max(kit - 1, 0)] : HELMETS[int(in_looks.y + 0.5) % 6]) * (1.0 - 0.55 * fallen);
    // From afar a helmet would hide the team's colour, so it takes that colour on.
    helmet = vec4(mix(metal, cloth.rgb, max(0.7 * flash(), 0.85 * smoothstep(0.025, 0.09, pixel))), in_state.x);
    if (by_rule()) helmet.rgb = colours[int(in_looks.x + 1.5)] * (1.0 - 0.55 * fallen);
    weapon = vec4(hand, blade);
    action = vec4(fallen, stride, glow, staff ? -span : span);
}
