//! The executor's cases.

use std::fmt::Write;

use rekindle_core::calls::{Entry, Flow, Op, Shape, TABLE};

use super::names::{UniformMethod, method, uniform_methods};

fn executor_case(entry: &Entry) -> String {
    let mut args: Vec<String> = (1..)
        .zip(entry.args)
        .map(|(index, (_, kind))| match *kind {
            "Id" => format!("objects.get(U[p + {index}])"),
            "Blob" => format!("store.get(U[p + {index}])"),
            "f32" => format!("F[p + {index}]"),
            "i32" | "Size" => format!("I[p + {index}]"),
            _ => format!("U[p + {index}]"),
        })
        .collect();
    args.extend(entry.list.map(|list| {
        let view = match list {
            "floats" => "F",
            "ints" => "I",
            _ => "U",
        };
        format!("{view}.subarray(p + {}, next)", entry.args.len() + 1)
    }));
    format!("      case {}: gl.{}({}); break;\n", entry.op as u32, method(entry.op), args.join(", "))
}

pub fn executor() -> String {
    let generated = TABLE.iter().filter(|entry| !matches!(entry.flow, Flow::Own | Flow::Store));
    let cases: String = generated.map(executor_case).collect();
    let mut uniforms = String::new();
    for UniformMethod { name, shape, view } in uniform_methods() {
        let transpose = if shape.columns() > 1 { format!("shape & {}, ", Shape::TRANSPOSED) } else { String::new() };
        let mut call = format!("gl.{name}(location, {transpose}{view}, at, length)");
        if shape.columns() == 1 {
            // Browsers take one vector faster as numbers than from an array.
            let values: String = (0..shape.rows()).map(|index| format!(", {view}[at + {index}]")).collect();
            call =
                format!("length === {} ? gl.{}(location{values}) : {call}", shape.rows(), name.trim_end_matches('v'));
        }
        _ = writeln!(uniforms, "    case {}: return {call};", shape.0);
    }
    format!(
        "
/**
 * Runs calls from word `p` up to `end` or to the first that is written by hand. Returns where it stopped.
 * @param {{any}} gl
 * @param {{{{ get(id: number): any }}}} objects
 * @param {{{{ get(blob: number): any }}}} store
 * @param {{Uint32Array}} U @param {{Int32Array}} I @param {{Float32Array}} F
 * @param {{number}} p @param {{number}} end
 * @param {{boolean}} webgl2 WebGL 1 cannot take a uniform's values from the middle of an array.
 */
export function runGenerated(gl, objects, store, U, I, F, p, end, webgl2) {{
  for (let next; p < end; p = next) {{
    next = p + (U[p] >>> 8);
    switch (U[p] & 255) {{
{cases}      case {uniform}:
        if (!webgl2) return p;
        // `setUniform` is too long to be inlined, so the commonest call does without it.
        if (U[p + 2] === {vec4} && next === p + 7) gl.uniform4f(objects.get(U[p + 1]), F[p + 3], F[p + 4], F[p + 5], F[p + 6]);
        else setUniform(gl, objects.get(U[p + 1]), U[p + 2], U, I, F, p + 3, next - p - 3);
        break;
      default: return p;
    }}
  }}
  return p;
}}

/**
 * @param {{any}} gl @param {{any}} location @param {{number}} shape
 * @param {{Uint32Array}} U @param {{Int32Array}} I @param {{Float32Array}} F
 * @param {{number}} at @param {{number}} length
 */
export function setUniform(gl, location, shape, U, I, F, at, length) {{
  if (length) switch (shape & 255) {{
{uniforms}  }}
}}
",
        uniform = Op::Uniform as u32,
        vec4 = Shape::new(Shape::FLOAT, 1, 4).0
    )
}
