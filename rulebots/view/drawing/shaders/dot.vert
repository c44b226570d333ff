flat out vec4 colour;

void main() {
    gl_Position = project(vec2(0.0));
    float size = 0.7 / pixel;
    gl_PointSize = max(size, 1.5);
    // A full flash would hide the teams in a crowd that is all fighting.
    colour = vec4(cloth_colour(0.3), 1.0) * opacity() * (1.0 - 0.4 * fall());
}
