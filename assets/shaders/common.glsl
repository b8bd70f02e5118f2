// The camera. Arena coordinates have y up; window units have it down.
uniform vec4 to_clip;  // clip position = arena position * xy + zw
uniform float pixel;   // arena units in one pixel of the screen

vec4 project(vec2 at) {
    return vec4(at * to_clip.xy + to_clip.zw, 0.0, 1.0);
}

// How much of a pixel lies inside a shape, given its signed distance from the edge.
float coverage(float edge) {
    return clamp(0.5 - edge / pixel, 0.0, 1.0);
}

// The corners of a square from -1 to 1, as a triangle strip.
vec2 corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}
