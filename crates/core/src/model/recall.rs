//! Answers to `getParameter` that the model is sure of. For most of them a browser waits for the GPU process.

use super::Model;
use crate::calls::Op;
use crate::gl::*;

/// How the words of an answer become WebGL's value.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Form {
    Number,
    Flag,
    Flags,
    Integers,
    Floats,
}

/// The parameters that [`crate::Keeper::recall`] may know.
pub const RECALLED: [(Form, &[u32]); 5] = [
    (
        Form::Number,
        &[
            BLEND_DST_RGB,
            BLEND_SRC_RGB,
            BLEND_DST_ALPHA,
            BLEND_SRC_ALPHA,
            BLEND_EQUATION_RGB,
            BLEND_EQUATION_ALPHA,
            CULL_FACE_MODE,
            DEPTH_FUNC,
            FRONT_FACE,
        ],
    ),
    (
        Form::Flag,
        &[BLEND, CULL_FACE, DEPTH_TEST, DEPTH_WRITEMASK, DITHER, POLYGON_OFFSET_FILL, SCISSOR_TEST, STENCIL_TEST],
    ),
    (Form::Flags, &[COLOR_WRITEMASK]),
    (Form::Integers, &[SCISSOR_BOX]),
    (Form::Floats, &[COLOR_CLEAR_VALUE]),
];

impl Model {
    pub fn recall(&self, name: u32) -> Option<[u32; 4]> {
        // An extension that the model does not know may have let WebGL take a call that the model did not.
        let pipeline = self.other_extensions.is_empty().then_some(&self.pipeline)?;
        match name {
            SCISSOR_BOX => Some(pipeline.scissor.map(|side| side as u32)),
            CULL_FACE | DEPTH_TEST | DITHER | POLYGON_OFFSET_FILL | SCISSOR_TEST | STENCIL_TEST => {
                Some([pipeline.is_enabled(name).into(); 4])
            }
            _ => pipeline.settings().rev().find_map(|(op, args)| as_set_by(op, args, name))?,
        }
    }
}

/// Nothing if the call leaves the parameter as it was, and `Some(None)` if it leaves it in doubt.
fn as_set_by(op: Op, args: &[u32], name: u32) -> Option<Option<[u32; 4]>> {
    use Op::*;
    let arg = |index: u32| args.iter().cycle().nth(index as usize).map(|&word| [word; 4]);
    Some(match (name, op) {
        (
            _,
            BlendEquationi | BlendEquationSeparatei | BlendFunci | BlendFuncSeparatei | ColorMaski | Disablei | Enablei,
        ) => None,
        (BLEND, Disable | Enable) => Some([(op == Enable).into(); 4]),
        (BLEND_SRC_RGB, BlendFunc | BlendFuncSeparate)
        | (BLEND_EQUATION_RGB, BlendEquation | BlendEquationSeparate)
        | (CULL_FACE_MODE, CullFace)
        | (DEPTH_FUNC, DepthFunc)
        | (DEPTH_WRITEMASK, DepthMask)
        | (FRONT_FACE, FrontFace) => arg(0),
        (BLEND_DST_RGB, BlendFunc | BlendFuncSeparate)
        | (BLEND_EQUATION_ALPHA, BlendEquation | BlendEquationSeparate) => arg(1),
        (BLEND_SRC_ALPHA, BlendFunc | BlendFuncSeparate) => arg(2),
        (BLEND_DST_ALPHA, BlendFunc | BlendFuncSeparate) => arg(3),
        (COLOR_WRITEMASK, ColorMask) => args.try_into().ok(),
        // Browsers differ on whether they clamp.
        (COLOR_CLEAR_VALUE, ClearColor) => {
            args.try_into().ok().filter(|_| args.iter().all(|&bits| bits <= 1f32.to_bits()))
        }
        _ => return None,
    })
}
