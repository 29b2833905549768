uniform sampler2D base;
in vec2 v_uv;
in vec4 v_color;
flat in vec4 v_marks;

vec4 surface() {
  vec4 color = texture(base, v_uv) * v_color;
  if (color.a < v_marks.x) discard;
  return vec4(color.rgb, mix(1.0, color.a, v_marks.y));
}
