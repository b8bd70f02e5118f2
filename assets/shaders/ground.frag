#version 330

in vec2 from_centre;
flat in vec4 colour;

out vec4 result;

void main() {
    float vignette = 1.0 - 0.14 * dot(from_centre, from_centre);
    result = vec4(colour.rgb * vignette, 1.0);
}
