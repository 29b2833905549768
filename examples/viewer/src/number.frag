out uvec4 number;

void main() {
  if (surface().a < 0.05) discard;
  number = uvec4(v_marks.z);
}
