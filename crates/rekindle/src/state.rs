//! The fixed-function state of a pipeline.

use rekindle_core::calls::Stream;
use rekindle_core::gl;

macro_rules! gl_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $value:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        pub enum $name {
            $(#[doc = concat!("WebGL's `", stringify!($value), "`.")] $variant = gl::$value as u16,)*
        }
    };
}

gl_enum! {
    /// What the vertices make.
    Topology {
        Triangles = TRIANGLES,
        TriangleStrip = TRIANGLE_STRIP,
        Lines = LINES,
        LineStrip = LINE_STRIP,
        Points = POINTS,
    }
}

gl_enum! {
    /// A test of a new value against the stored one.
    Compare {
        Never = NEVER,
        Less = LESS,
        Equal = EQUAL,
        LessEqual = LEQUAL,
        Greater = GREATER,
        NotEqual = NOTEQUAL,
        GreaterEqual = GEQUAL,
        Always = ALWAYS,
    }
}

gl_enum! {
    /// A side of a triangle. The front is the side from which it winds counter-clockwise.
    Face {
        Front = FRONT,
        Back = BACK,
    }
}

gl_enum! {
    /// The weight of one side of a blend.
    Factor {
        Zero = ZERO,
        One = ONE,
        Source = SRC_COLOR,
        OneMinusSource = ONE_MINUS_SRC_COLOR,
        SourceAlpha = SRC_ALPHA,
        OneMinusSourceAlpha = ONE_MINUS_SRC_ALPHA,
        Target = DST_COLOR,
        OneMinusTarget = ONE_MINUS_DST_COLOR,
        TargetAlpha = DST_ALPHA,
        OneMinusTargetAlpha = ONE_MINUS_DST_ALPHA,
    }
}

gl_enum! {
    /// How the two sides of a blend combine.
    Equation {
        Add = FUNC_ADD,
        Subtract = FUNC_SUBTRACT,
        ReverseSubtract = FUNC_REVERSE_SUBTRACT,
        Min = MIN,
        Max = MAX,
    }
}

gl_enum! {
    /// What becomes of a stencil value.
    StencilOp {
        Keep = KEEP,
        Zero = ZERO,
        Replace = REPLACE,
        Increment = INCR,
        IncrementWrap = INCR_WRAP,
        Decrement = DECR,
        DecrementWrap = DECR_WRAP,
        Invert = INVERT,
    }
}

/// How a fragment combines with what the target holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blend {
    /// The weights of the fragment's and the target's colour.
    pub color: [Factor; 2],
    /// The weights of their alpha.
    pub alpha: [Factor; 2],
    /// How the weighted sides combine.
    pub equation: Equation,
}

impl Blend {
    /// Over, for colour that is already multiplied by its alpha.
    pub const PREMULTIPLIED: Blend = Blend::weights(Factor::One, Factor::OneMinusSourceAlpha);
    /// Over, for straight alpha.
    pub const ALPHA: Blend =
        Blend { color: [Factor::SourceAlpha, Factor::OneMinusSourceAlpha], ..Blend::PREMULTIPLIED };
    /// Adds light.
    pub const ADDITIVE: Blend = Blend::weights(Factor::One, Factor::One);

    /// Adds the fragment and the target, with the same weights for colour and alpha.
    pub const fn weights(source: Factor, target: Factor) -> Blend {
        Blend { color: [source, target], alpha: [source, target], equation: Equation::Add }
    }
}

/// The depth test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depth {
    /// Which fragments pass.
    pub compare: Compare,
    /// Whether they leave their depth.
    pub write: bool,
    /// The factor and units of `polygonOffset`.
    pub bias: [f32; 2],
}

impl Depth {
    /// The nearest fragment wins.
    pub const LESS: Depth = Depth { compare: Compare::Less, write: true, bias: [0.0; 2] };
}

/// The stencil test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stencil {
    /// Tests `reference` against the stored value.
    pub compare: Compare,
    /// The value to test, and to write with [`StencilOp::Replace`].
    pub reference: u8,
    /// The bits that are tested.
    pub read_mask: u8,
    /// The bits that are written.
    pub write_mask: u8,
    /// For front faces: when the stencil test fails, when the depth test fails, and when both pass.
    pub front: [StencilOp; 3],
    /// The same for back faces.
    pub back: [StencilOp; 3],
}

impl Stencil {
    /// Writes `reference` wherever a fragment is drawn.
    pub const fn write(reference: u8) -> Stencil {
        let ops = [StencilOp::Keep, StencilOp::Keep, StencilOp::Replace];
        Stencil { front: ops, back: ops, ..Stencil::test(Compare::Always, reference) }
    }

    /// Draws only where `reference` passes `compare`, and writes nothing.
    pub const fn test(compare: Compare, reference: u8) -> Stencil {
        let ops = [StencilOp::Keep; 3];
        Stencil { compare, reference, read_mask: 0xFF, write_mask: 0xFF, front: ops, back: ops }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RenderState {
    pub blend: Option<Blend>,
    pub depth: Option<Depth>,
    pub stencil: Option<Stencil>,
    pub cull: Option<Face>,
    pub color_write: [bool; 4],
}

impl RenderState {
    /// A new context's state. With no test on, every write mask is open, as a clear needs.
    pub const OPEN: RenderState =
        RenderState { blend: None, depth: None, stencil: None, cull: None, color_write: [true; 4] };

    pub fn masks_writes(&self) -> bool {
        self.color_write != [true; 4]
            || self.depth.is_some_and(|depth| !depth.write)
            || self.stencil.is_some_and(|stencil| stencil.write_mask != 0xFF)
    }

    /// Emits only what differs.
    pub fn change_to(&self, next: &RenderState, calls: &mut Stream) {
        if self.blend != next.blend {
            switch(calls, gl::BLEND, self.blend.is_some(), next.blend.is_some());
            if let Some(Blend { color, alpha, equation }) = next.blend {
                calls.blend_func_separate(color[0] as u32, color[1] as u32, alpha[0] as u32, alpha[1] as u32);
                calls.blend_equation(equation as u32);
            }
        }
        if self.depth != next.depth {
            switch(calls, gl::DEPTH_TEST, self.depth.is_some(), next.depth.is_some());
            let [old, new] = [self.depth.unwrap_or(Depth::LESS), next.depth.unwrap_or(Depth::LESS)];
            if old.compare != new.compare {
                calls.depth_func(new.compare as u32);
            }
            if old.write != new.write {
                calls.depth_mask(new.write);
            }
            if old.bias != new.bias {
                switch(calls, gl::POLYGON_OFFSET_FILL, old.bias != [0.0; 2], new.bias != [0.0; 2]);
                calls.polygon_offset(new.bias[0], new.bias[1]);
            }
        }
        if self.stencil != next.stencil {
            switch(calls, gl::STENCIL_TEST, self.stencil.is_some(), next.stencil.is_some());
            calls.stencil_mask(next.stencil.map_or(0xFF, |stencil| stencil.write_mask.into()));
            if let Some(stencil) = next.stencil {
                calls.stencil_func(stencil.compare as u32, stencil.reference.into(), stencil.read_mask.into());
                for (face, ops) in [(gl::FRONT, stencil.front), (gl::BACK, stencil.back)] {
                    calls.stencil_op_separate(face, ops[0] as u32, ops[1] as u32, ops[2] as u32);
                }
            }
        }
        if self.cull != next.cull {
            switch(calls, gl::CULL_FACE, self.cull.is_some(), next.cull.is_some());
            if let Some(face) = next.cull {
                calls.cull_face(face as u32);
            }
        }
        if self.color_write != next.color_write {
            let [red, green, blue, alpha] = next.color_write;
            calls.color_mask(red, green, blue, alpha);
        }
    }
}

pub(crate) fn switch(calls: &mut Stream, capability: u32, was_on: bool, on: bool) {
    match (was_on, on) {
        (false, true) => calls.enable(capability),
        (true, false) => calls.disable(capability),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use rekindle_core::calls::{Calls, Op};

    use super::*;

    fn ops(from: RenderState, to: RenderState) -> Vec<Op> {
        let mut calls = Stream::default();
        from.change_to(&to, &mut calls);
        Calls(calls.words()).map(|call| call.op).collect()
    }

    #[test]
    fn only_differences_are_emitted() {
        let solid = RenderState { depth: Some(Depth::LESS), cull: Some(Face::Back), ..RenderState::OPEN };
        assert_eq!(ops(solid, solid), []);
        assert_eq!(ops(solid, RenderState { cull: None, ..solid }), [Op::Disable]);
    }

    #[test]
    fn the_open_state_opens_the_masks() {
        let masked = RenderState { depth: Some(Depth { write: false, ..Depth::LESS }), ..RenderState::OPEN };
        assert_eq!(ops(masked, RenderState::OPEN), [Op::Disable, Op::DepthMask]);
        assert!(masked.masks_writes() && !RenderState { depth: Some(Depth::LESS), ..masked }.masks_writes());
    }
}
