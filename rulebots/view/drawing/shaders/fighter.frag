// Paints a fighter from the ground up, with the shapes of kits.glsl.

// The point in the weapon's frame: x from the hand to the tip.
vec2 along_weapon() {
    vec2 held = point.xy - weapon.xy;
    return vec2(dot(held, weapon.zw), held.y * weapon.z - held.x * weapon.w);
}

// A few pixels across: only what can be made out.
void sketch() {
    vec2 held = along_weapon();
    float fallen = action.x;
    float blade = max(abs(held.y) - 0.025 - 0.05 * action.z, max(-held.x, held.x - abs(action.w)));
    result = vec4(0.9, 0.92, 0.95, 1.0) * cover(blade) * (0.8 - 0.6 * fallen) * float(!is(MEDIC) && !is(GRENADIER));
    float trunk = silhouette(point.xy);
    paint(cloth.rgb * min(0.85 - 1.3 * trunk, 1.2), cover(trunk));
}

void portrait() {
    vec2 own = point.xy, arena = point.zw;
    float fallen = action.x, stride = action.y;
    float light = 1.0 + 0.5 * (arena.y - arena.x);  // from the top left

    // The shadow, which spreads into a stain under a body.
    vec2 ground = arena - vec2(0.04, -0.04);
    float shade = clamp((0.16 + 0.12 * fallen - dot(ground, ground)) * 9.0, 0.0, 1.0);
    result = vec4(0.24 * fallen, 0.02 * fallen, 0.02 * fallen, 1.0) * 0.5 * shade;

    if (is(CAVALRY)) paint_horse(own, light);

    // Boots: one foot, mirrored. A body's legs stretch out.
    vec2 foot = vec2(own.x - 0.2 * stride * sign(own.y) - 0.02 - 0.26 * fallen, abs(own.y) - 0.12);
    if (is(CAVALRY)) foot = vec2(own.x - 0.12 - 0.26 * fallen, abs(own.y) - 0.24);  // in the stirrups
    foot.x = max(abs(foot.x) - 0.06 - 0.14 * fallen, 0.0);
    paint(vec3(0.17, 0.13, 0.11), cover(length(foot) - 0.075));

    vec2 held = along_weapon();
    paint_weapon(own, held);

    // Shoulders and the weapon hand.
    vec2 trunk = vec2(max(abs(own.x + 0.03 + 0.05 * fallen) - 0.1 * fallen, 0.0),
                      max(abs(own.y) - 0.15 + 0.11 * fallen, 0.0));
    outlined(cloth.rgb * light, min(length(trunk) - (is(CAVALRY) ? 0.15 : 0.195), length(held) - 0.065));
    paint_gear(own);

    // The head: a helmet with a crest, a cross or horns, and a face that peeps out in front.
    vec2 head = own - vec2(0.02 - 0.42 * fallen, 0.0);
    vec3 metal = helmet.rgb * (light * light - 7.0 * dot(head, head) * (1.0 - fallen));
    metal = mix(metal, vec3(0.93, 0.74, 0.58) * (1.0 - 0.5 * fallen), cover(0.085 - head.x));
    if (is(MEDIC)) metal = mix(metal, SALVE, cover(plus(head + vec2(0.02, 0.0), 0.09)));
    else if (is(BRUTE)) outlined(vec3(0.95, 0.9, 0.78), max(abs(length(head - vec2(0.16, 0.0)) - 0.19) - 0.035 + 0.12 * head.x, head.x - 0.24));
    else if (is(PLAIN) || is(SOLDIER) || is(CAVALRY)) metal = mix(metal, cloth.rgb * 0.8, cover(max(abs(head.y) - 0.025, head.x - 0.085)));
    outlined(metal, length(head) - 0.135);
}

void main() {
    if (SKETCH) sketch(); else portrait();
    vec4 bar = health_bar(point.zw - vec2(0.0, 0.5), helmet.w, pixel);
    paint(bar.rgb, bar.a);
    result *= cloth.a;
}
