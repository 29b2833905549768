in vec2 uv;
out vec4 color;

void main() {
  vec2 p = uv * 6.2831853;
  for (float octave = 1.0; octave < 6.0; octave++) p += sin(p.yx * octave + octave) * 0.7 / octave;
  color = vec4(vec3(1.0 - 0.55 * pow(abs(sin(p.x * 2.0 + p.y)), 6.0)), 1);
}
