uniform sampler2D albedo;
uniform sampler2DShadow shadows;
uniform vec3 eye, sun;
in vec3 v_world, v_normal, v_light, v_tint;
in vec2 v_uv;
out vec4 color;

void main() {
  vec3 normal = normalize(v_normal);
  float lit = texture(shadows, v_light - vec3(0, 0, 0.002));
  float diffuse = max(dot(normal, sun), 0.0) * lit;
  float shine = pow(max(dot(normal, normalize(sun + normalize(eye - v_world))), 0.0), 60.0) * lit;
  vec3 ambient = mix(vec3(0.12, 0.1, 0.1), vec3(0.22, 0.26, 0.38), normal.y * 0.5 + 0.5);
  vec3 surface = texture(albedo, v_uv).rgb * v_tint * (ambient + vec3(1, 0.92, 0.8) * diffuse) + shine * 0.5;
  color = vec4(mix(surface, vec3(0.07, 0.08, 0.13), smoothstep(3.2, 4.5, length(v_world.xz))), 1);
}
