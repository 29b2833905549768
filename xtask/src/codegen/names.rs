//! The WebGL methods that calls stand for.

use rekindle_core::calls::{Op, Shape};

pub fn method(op: Op) -> String {
    let name = format!("{op:?}");
    name[..1].to_lowercase() + &name[1..]
}

/// One of the `uniform…v` methods.
pub struct UniformMethod {
    pub name: String,
    pub shape: Shape,
    /// The view of linear memory that its values are in.
    pub view: &'static str,
}

pub fn uniform_methods() -> Vec<UniformMethod> {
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
