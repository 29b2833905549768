in vec3 position, normal;
in vec2 uv;
in vec4 paint, color, marks;
in mat4 model;
uniform mat4 view;
out vec3 v_world, v_normal;
out vec2 v_uv;
out vec4 v_color;
flat out vec4 v_marks;

void main() {
  vec4 world = model * vec4(position, 1);
  v_world = world.xyz;
  v_normal = transpose(inverse(mat3(model))) * normal;
  v_uv = uv;
  v_color = paint * color;
  v_marks = marks;
  gl_Position = view * world;
}
