in vec3 position, normal;
in vec2 uv;
in mat4 model;
in vec4 tint;
uniform mat4 view, light;
out vec3 v_world, v_normal, v_light, v_tint;
out vec2 v_uv;

void main() {
  vec4 world = model * vec4(position, 1);
  v_world = world.xyz;
  v_normal = mat3(model) * normal;
  v_light = (light * world).xyz * 0.5 + 0.5;
  v_tint = tint.rgb;
  v_uv = uv;
  gl_Position = view * world;
}
