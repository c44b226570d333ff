// What a fighter carries. Each shape is a distance, negative inside, which gives smooth edges.

in vec4 point;
flat in vec4 cloth;
flat in vec4 helmet;
flat in vec4 weapon;
flat in vec4 action;
flat in int kit;
out vec4 result;  // with alpha premultiplied

uniform float pixel;

const vec3 LINE = vec3(0.04, 0.05, 0.07);

float cover(float distance) { return clamp(0.5 - distance / pixel, 0.0, 1.0); }

void paint(vec3 colour, float amount) { result = mix(result, vec4(colour, 1.0), amount); }

void outlined(vec3 colour, float distance) {
    paint(mix(LINE, colour, cover(distance - 0.2 * pixel)), cover(distance - 0.025));
}

const int PLAIN = 0, SOLDIER = 1, ARCHER = 2, MEDIC = 3, GRENADIER = 4, BRUTE = 5, CAVALRY = 6;  // as SHAPES
const vec3 WOOD = vec3(0.62, 0.43, 0.24), STEEL = vec3(0.86, 0.9, 0.95), SALVE = vec3(0.15, 0.75, 0.4);

bool is(int shape) { return STOCK ? kit == shape : shape == PLAIN; }

float box(vec2 at, vec2 half_size) { return max(abs(at.x) - half_size.x, abs(at.y) - half_size.y); }

float plus(vec2 at, float arm) { return min(box(at, vec2(arm, 0.36 * arm)), box(at, vec2(0.36 * arm, arm))); }

// `held` is the point in the weapon's frame: x from the hand to the tip.
void paint_weapon(vec2 own, vec2 held) {
    float fallen = action.x, glow = action.z, span = abs(action.w), across = abs(held.y), dull = 1.0 - 0.55 * fallen;
    if (is(SOLDIER) || is(CAVALRY)) {  // a spear
        paint(WOOD * dull, cover(box(held - vec2(0.5 * span - 0.25, 0.0), vec2(0.5 * span + 0.05, 0.028))));
        paint(STEEL * dull, cover(across - min((span - held.x) * 0.36, (held.x - span + 0.27) * 0.9)));
    } else if (is(ARCHER)) {  // a bow, whose string is drawn back until it is loosed
        float pull = 0.2 * (1.0 - glow) * (1.0 - fallen);
        paint(STEEL * 0.8 * dull, 0.8 * cover(max(abs(held.x + 0.1 + pull * (1.0 - across / 0.42)) - 0.008, across - 0.42)));
        outlined(vec3(0.85, 0.62, 0.3) * dull, max(abs(held.x - 0.14 + 1.4 * across * across) - 0.036, across - 0.44));
        paint(STEEL, cover(box(held, vec2(span, 0.016))) * (1.0 - fallen) * step(glow, 0.0));
    } else if (is(MEDIC)) {  // a bag
        outlined(STEEL * dull, box(held - vec2(0.12, 0.0), vec2(0.13)));
        paint(SALVE * dull, cover(plus(held - vec2(0.12, 0.0), 0.095)));
    } else if (is(GRENADIER)) {  // a lit bomb, until it is thrown
        float holding = step(glow, 0.0) * (1.0 - fallen), bomb = length(held - vec2(0.15, 0.0));
        paint(mix(vec3(0.75), vec3(0.08), cover(bomb - 0.125)), holding * cover(bomb - 0.155));
        paint(vec3(1.0, 0.8, 0.25), holding * cover(length(held - vec2(0.31, 0.03)) - 0.06));
    } else if (is(BRUTE)) {  // a maul
        paint(WOOD * dull, cover(box(held - vec2(0.5 * span - 0.1, 0.0), vec2(0.5 * span, 0.035))));
        outlined(vec3(0.62, 0.65, 0.7) * dull * (1.0 - 1.5 * held.y), box(held - vec2(span - 0.11, 0.0), vec2(0.09, 0.15)));
    } else if (action.w > 0.0) {  // a sword with a guard
        float radius = length(own), rim = span + 0.3;
        float trail = clamp((radius - rim + 0.3) * 3.3, 0.0, 1.0) * cover(radius - rim) * cover(held.y);
        paint(vec3(1.0, 0.97, 0.88), 0.7 * glow * trail * clamp(own.y / rim + 0.7, 0.0, 1.0) * step(0.0, own.x));
        float blade = max(across - min(0.036, (span - held.x) * 0.4), -held.x);
        float guard = max(abs(held.x - 0.07) - 0.02, across - 0.085);
        vec3 steel = guard < blade ? vec3(0.85, 0.68, 0.3) : vec3(0.86, 0.9, 0.95) - 0.12 * sign(held.y);
        paint(steel * (1.0 - 0.55 * fallen), cover(min(blade, guard)));
    } else {  // a staff with an orb
        paint(vec3(0.55, 0.38, 0.22), cover(max(across - 0.03, abs(held.x - 0.1) - 0.3)));
        float orb = length(held - vec2(span, 0.0));
        paint(mix(cloth.rgb, vec3(1.0), (0.55 + 0.45 * glow) * (1.0 - fallen)),
              max(cover(orb - 0.085), glow * clamp(1.6 - orb * 5.5, 0.0, 1.0)));
    }
}

// Along x from `from` to `to`, tapering from one radius to the other.
float limb(vec2 at, float from, float to, vec2 radii) {
    float x = clamp(at.x, from, to);
    return length(vec2(at.x - x, at.y)) - mix(radii.x, radii.y, (x - from) / (to - from));
}

void paint_horse(vec2 own, float light) {
    float stride = action.y, dull = 1.0 - 0.55 * action.x;
    vec3 coat = vec3(0.55, 0.36, 0.21) * light * dull, mane = vec3(0.14, 0.1, 0.08);
    vec2 hoof = vec2(abs(own.x + 0.08 - 0.16 * stride * sign(own.y)) - 0.36, abs(own.y) - 0.17);
    paint(mane, cover(min(length(hoof) - 0.06, limb(own - vec2(0.0, stride * 0.3 * (own.x + 0.55)), -0.8, -0.55, vec2(0.025, 0.06)))));
    float ears = length(vec2(own.x - 0.52, abs(own.y) - 0.1)) - 0.035;
    float head = min(limb(own, 0.25, 0.55, vec2(0.14, 0.08)), limb(own, 0.6, 0.78, vec2(0.095, 0.06)));
    outlined(coat, min(min(limb(own, -0.4, 0.2, vec2(0.22, 0.19)), head), ears));
    paint(mane, cover(limb(own, 0.2, 0.58, vec2(0.04, 0.025))));
    outlined(cloth.rgb * 0.75, box(own + vec2(0.13, 0.0), vec2(0.25, 0.22)));
}

// On the left arm or the back.
void paint_gear(vec2 own) {
    float fallen = action.x, dull = 1.0 - 0.55 * fallen;
    vec3 pale = cloth.rgb * 0.6 + 0.4 - 0.3 * fallen;
    vec2 arm = own - vec2(0.19 - 0.25 * fallen, 0.22 + 0.2 * fallen);
    if (is(PLAIN)) {
        float shield = length(arm * vec2(1.35 - 0.35 * fallen, 1.0));
        outlined(mix(cloth.rgb * 0.85, pale, cover(0.115 - shield)), shield - 0.155);
    } else if (is(SOLDIER)) {
        arm += vec2(-0.07 + 0.9 * (arm.y + 0.1) * (arm.y + 0.1), 0.1);
        float shield = box(arm, vec2(0.075, 0.25));
        outlined(mix(pale, cloth.rgb * 0.85, cover(shield + 0.035)), shield);
    } else if (is(ARCHER)) {
        vec2 quiver = vec2(own.x + 0.26 + 0.3 * own.y, own.y + 0.02);
        outlined(mix(WOOD * 0.7, STEEL, cover(quiver.y + 0.13)) * dull, box(quiver, vec2(0.05, 0.22)));
    } else if (is(GRENADIER)) {
        float pack = length(vec2(own.x + 0.27, abs(own.y) - 0.105)) - 0.105;
        outlined(vec3(0.3 - 3.0 * pack) * dull, pack);
    } else if (is(BRUTE)) {
        float pad = length(vec2(own.x + 0.03, abs(own.y) - 0.27)) - 0.115;
        outlined(mix(cloth.rgb * 0.6, STEEL * dull, cover(pad + 0.08)), pad);
    }
}

// A few pixels across, only the outline can tell kinds apart.
float silhouette(vec2 own) {
    if (is(SOLDIER)) return box(own, vec2(0.26, 0.3));
    if (is(ARCHER)) return max(0.5 * own.x + 0.86 * abs(own.y) - 0.22, -own.x - 0.24);
    if (is(CAVALRY)) return limb(own, -0.36, 0.5, vec2(0.27, 0.13));
    if (is(MEDIC)) return plus(own, 0.37);
    if (is(GRENADIER)) return abs(length(own) - 0.23) - 0.11;
    return length(own * mix(vec2(1.25, 1.0), vec2(0.8, 1.3), action.x)) - 0.33;
}
