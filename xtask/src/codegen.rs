//! Writes the JavaScript that follows from the call table: the executor's cases and the guard's stubs.

use std::fmt::Write;

use rekindle_core::calls::{Entry, Flow, HEAP, Kind, NO_DATA, Op, PIXEL_BUFFER, Shape, TABLE};
use rekindle_core::extensions::KNOWN;
use rekindle_core::{BlobKind, UNPACK_COLOR_SPACE};

const BANNER: &str = "// Generated from crates/core/src/calls/table.rs by `cargo xtask codegen`.\n";

/// Each generated file: its path from the root, and its text.
pub fn files() -> Vec<(&'static str, String)> {
    vec![
        ("crates/host/js/calls.generated.js", constants() + &executor()),
        ("crates/guard/js/stubs.generated.js", stubs()),
    ]
}

fn method(op: Op) -> String {
    let name = format!("{op:?}");
    name[..1].to_lowercase() + &name[1..]
}

fn constants() -> String {
    let mut text = String::from(BANNER);
    let mut constant = |name: &str, value: u32| _ = writeln!(text, "export const {name} = {value};");
    TABLE.iter().for_each(|entry| constant(&format!("{:?}", entry.op), entry.op as u32));
    for kind in [BlobKind::Bytes, BlobKind::Value, BlobKind::Picture, BlobKind::Encoded, BlobKind::Draft] {
        constant(&format!("{kind:?}_BLOB").to_uppercase(), kind as u32);
    }
    for (name, value) in [
        ("NO_DATA", NO_DATA),
        ("HEAP", HEAP),
        ("PIXEL_BUFFER", PIXEL_BUFFER),
        ("UNPACK_COLOR_SPACE", UNPACK_COLOR_SPACE),
    ] {
        constant(name, value);
    }
    let kinds = Kind::ALL.map(|kind| format!("{kind:?}"));
    text + &format!("export const KINDS = {kinds:?};\nexport const EXTENSIONS = {KNOWN:?};\n")
}

/// One of the `uniform…v` methods.
struct UniformMethod {
    name: String,
    shape: Shape,
    /// The view of linear memory that its values are in.
    view: &'static str,
}

fn uniform_methods() -> Vec<UniformMethod> {
    let mut methods = Vec::new();
    for (scalar, suffix, view) in [(Shape::FLOAT, "f", "F"), (Shape::INT, "i", "I"), (Shape::UINT, "ui", "U")] {
        for rows in 1..=4 {
            methods.push(UniformMethod {
                name: format!("uniform{rows}{suffix}v"),
                shape: Shape::new(scalar, 1, rows),
                view,
            });
        }
    }
    for (columns, rows) in (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))) {
        let size = if columns == rows { format!("{rows}") } else { format!("{columns}x{rows}") };
        methods.push(UniformMethod {
            name: format!("uniformMatrix{size}fv"),
            shape: Shape::new(Shape::FLOAT, columns, rows),
            view: "F",
        });
    }
    methods
}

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

fn executor() -> String {
    let generated = TABLE.iter().filter(|entry| !matches!(entry.flow, Flow::Own | Flow::Store));
    let cases: String = generated.map(executor_case).collect();
    let mut uniforms = String::new();
    for UniformMethod { name, shape, view } in uniform_methods() {
        let transpose = if shape.columns() > 1 { format!("shape & {}, ", Shape::TRANSPOSED) } else { String::new() };
        _ = writeln!(uniforms, "    case {}: return gl.{name}(location, {transpose}{view}, at, length);", shape.0);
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
        setUniform(gl, objects.get(U[p + 1]), U[p + 2], U, I, F, p + 3, next - p - 3);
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
        uniform = Op::Uniform as u32
    )
}

/// The start of every stub: calls on other contexts, and calls that WebGL will throw on, go straight through.
fn stub_head(name: &str, params: &[String], required: usize) -> String {
    format!(
        "  {name}: (native) => function ({}) {{\n    if (this !== R.gl && !enter(this) || arguments.length < {required}) return pass(this, native, arguments);\n",
        params.join(", ")
    )
}

fn stub(entry: &Entry) -> String {
    let count = entry.args.len() + usize::from(entry.list.is_some());
    let params: Vec<String> = (b'a'..).take(count).map(|letter| char::from(letter).to_string()).collect();
    let mut text = stub_head(&method(entry.op), &params, count);
    let (mut passed, mut writes) = (String::new(), String::new());
    for ((index, (_, kind)), param) in (1..).zip(entry.args).zip(&params) {
        if *kind == "Id" {
            _ = writeln!(text, "    const {param}{param} = cellOf({param});");
        }
        passed += &if *kind == "Id" { format!(", {param}{param}.real") } else { format!(", {param}") };
        writes += &match *kind {
            "Id" => format!(" I[p + {index}] = {param}{param}.id;"),
            "f32" => format!(" F[p + {index}] = {param};"),
            "bool" => format!(" I[p + {index}] = {param} ? 1 : 0;"),
            "Size" => format!(" I[p + {index}] = size({param});"),
            _ => format!(" I[p + {index}] = {param};"),
        };
    }
    let writes_canvas =
        entry.flow == Flow::Draw || matches!(entry.op, Op::Clear | Op::ClearBufferfi | Op::BlitFramebuffer);
    if entry.flow != Flow::Set {
        _ = writeln!(text, "    if (R.careful) prepare({}, {writes_canvas});", entry.flow == Flow::Draw);
    }
    let (op, words) = (entry.op as u32, entry.args.len() + 1);
    if let Some(list) = params.get(entry.args.len()) {
        let fixed = params[..entry.args.len()].join(", ");
        _ = writeln!(
            text,
            "    const list = listOf({list});\n    native.call(R.real{passed}, list);\n    recordList({op}, [{fixed}], list);"
        );
    } else {
        _ = writeln!(
            text,
            "    native.call(R.real{passed});\n    const p = begin({op}, {words}), {{ I, F }} = R;{writes}"
        );
    }
    text + "  },\n"
}

fn uniform_stubs() -> String {
    let mut text = String::new();
    for UniformMethod { name, shape, view } in uniform_methods() {
        let is_matrix = shape.columns() > 1;
        let params: Vec<String> = ["at", "transpose", "list", "offset", "length"]
            .into_iter()
            .filter(|param| is_matrix || *param != "transpose")
            .map(String::from)
            .collect();
        text += &stub_head(&name, &params, params.len() - 2);
        let (transpose, flag) = if is_matrix {
            ("transpose, ", format!(" | (transpose ? {} : 0)", Shape::TRANSPOSED))
        } else {
            ("", String::new())
        };
        _ = writeln!(
            text,
            "    const cell = locationOf(at);\n    list = listOf(list);\n    if (offset === undefined && length === undefined) native.call(R.real, cell.real, {transpose}list);\n    else native.call(R.real, cell.real, {transpose}list, offset, length);\n    recordUniform(cell.id, {}{flag}, list, offset, length);\n  }},",
            shape.0
        );
        if is_matrix {
            continue;
        }
        let values: Vec<String> =
            ["x", "y", "z", "w"].into_iter().take(shape.rows() as usize).map(String::from).collect();
        text += &stub_head(name.trim_end_matches('v'), &[&["at".into()], &values[..]].concat(), values.len() + 1);
        let view = if view == "F" { "F" } else { "I" };
        let writes: String =
            (3..).zip(&values).map(|(index, value)| format!(" {view}[p + {index}] = {value};")).collect();
        _ = writeln!(
            text,
            "    const cell = locationOf(at);\n    native.call(R.real, cell.real, {});\n    const p = begin({}, {}), {{ I, F }} = R; I[p + 1] = cell.id; I[p + 2] = {};{writes}\n  }},",
            values.join(", "),
            Op::Uniform as u32,
            values.len() + 3,
            shape.0
        );
    }
    text
}

fn stubs() -> String {
    let plain: String =
        TABLE.iter().filter(|entry| matches!(entry.flow, Flow::Set | Flow::Use | Flow::Draw)).map(stub).collect();
    format!(
        "{BANNER}// @ts-nocheck
import {{ cellOf, enter, locationOf, pass, prepare }} from './current.js';
import {{ begin, listOf, R, recordList, recordUniform, size }} from './recorder.js';

/**
 * Each method has its own text, so that the JavaScript engine optimises each for the one native that it calls.
 * @type {{import('./types.js').Stubs}}
 */
export const generatedStubs = {{\n{plain}{}}};\n",
        uniform_stubs()
    )
}
