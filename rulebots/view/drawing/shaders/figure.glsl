// One row of figures.py, and what both ways of drawing it share.

in vec4 in_place;  // x, y, facing x, facing y
in vec4 in_looks;  // team, kind, reach, opacity
in vec4 in_state;  // share of health; ticks since hurt, since striking, since birth or death
in vec3 in_extra;  // colour of clothes, shape, stature

uniform vec4 view;         // centre, half size
uniform float pixel;       // in units
uniform vec3 colours[45];  // neutral, the teams, the rules

const vec3 RED = vec3(1.0, 0.08, 0.06);

// 0.15 s in, 0.15 s out.
float flash() { return max(0.0, 1.0 - abs(in_state.y - 9.0) / 9.0); }

// 0 while alive, rising to 1 as the body comes to rest.
float fall() { return in_state.x > 0.0 ? 0.0 : smoothstep(-2.0, 20.0, in_state.w); }

float opacity() { return smoothstep(0.0, 0.6, in_looks.w); }

bool by_rule() { return in_extra.x != in_looks.x; }

vec3 cloth_colour(float redness) {
    vec3 colour = colours[int(in_extra.x + 1.5)];
    return mix(mix(colour, colour * 0.28 + 0.13, fall()), RED, by_rule() ? 0.0 : redness * flash());
}

vec2 turn(vec2 v, vec2 by) { return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x); }

vec4 project(vec2 offset) { return vec4((in_place.xy - view.xy + offset) / view.zw, 0.0, 1.0); }
