uniform vec3 eye;
in vec3 v_world, v_normal;
out vec4 color;

void main() {
  vec3 facet = cross(dFdx(v_world), dFdy(v_world));
  vec3 normal = normalize(v_normal == vec3(0) ? facet : faceforward(v_normal, -facet, v_normal));
  vec3 to_eye = normalize(eye - v_world);
  float key = max(dot(normal, normalize(to_eye + vec3(0, 0.9, 0))), 0.0);
  vec4 albedo = surface();
  vec3 lit = albedo.rgb * (0.14 + 0.08 * normal.y + 0.85 * key);
  float rim = 1.0 - max(dot(normal, to_eye), 0.0);
  color = vec4(pow(mix(lit, vec3(0.1, 0.8, 1), v_marks.w * (0.3 + 0.6 * rim)), vec3(1.0 / 2.2)), albedo.a);
}
