#version 330
#include "common.glsl"

in vec2 in_size;
in vec4 in_colour;

out vec2 from_centre;
flat out vec4 colour;

void main() {
    from_centre = corner(gl_VertexID);
    colour = in_colour;
    gl_Position = project((from_centre * 0.5 + 0.5) * in_size);
}
