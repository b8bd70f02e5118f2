#version 330

uniform sampler2D atlas;

in vec2 uv;
in vec4 colour;

out vec4 result;

void main() {
    result = colour * texture(atlas, uv);
}
