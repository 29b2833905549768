//! The context's fixed-function state: capabilities, blending, depth, stencil, masks and the like.

use super::settings::Settings;
use crate::Profile;
use crate::calls::{Op, Stream};
use crate::extensions::{Extension::*, Features};
use crate::gl::*;
use crate::reach::is_valid;

const ONE_F: u32 = 1f32.to_bits();

/// The initial value of each setting that rekindle's own draws rely on or change.
const NEUTRAL: [(Op, &[u32]); 12] = [
    (Op::ColorMask, &[1, 1, 1, 1]),
    (Op::DepthMask, &[1]),
    (Op::StencilMask, &[!0]),
    (Op::DepthFunc, &[LESS]),
    (Op::DepthRange, &[0, ONE_F]),
    (Op::StencilFunc, &[ALWAYS, 0, !0]),
    (Op::StencilOp, &[KEEP, KEEP, KEEP]),
    (Op::BlendFunc, &[ONE, ZERO]),
    (Op::BlendEquation, &[FUNC_ADD]),
    (Op::ClearColor, &[0; 4]),
    (Op::ClearDepth, &[ONE_F]),
    (Op::ClearStencil, &[0]),
];

/// Capabilities with a bit of their own. `BLEND` is a setting, because it overlaps with its indexed form.
const CAPABILITIES: [u32; 19] = [
    DITHER,
    CULL_FACE,
    DEPTH_TEST,
    POLYGON_OFFSET_FILL,
    SAMPLE_ALPHA_TO_COVERAGE,
    SAMPLE_COVERAGE,
    SCISSOR_TEST,
    STENCIL_TEST,
    RASTERIZER_DISCARD,
    DEPTH_CLAMP,
    POLYGON_OFFSET_LINE,
    CLIP_DISTANCE0,
    CLIP_DISTANCE0 + 1,
    CLIP_DISTANCE0 + 2,
    CLIP_DISTANCE0 + 3,
    CLIP_DISTANCE0 + 4,
    CLIP_DISTANCE0 + 5,
    CLIP_DISTANCE0 + 6,
    CLIP_DISTANCE0 + 7,
];

fn bit(capability: u32) -> u32 {
    CAPABILITIES.iter().position(|&known| known == capability).map_or(0, |index| 1 << index)
}

#[derive(Clone, Debug)]
pub(crate) struct Pipeline {
    enabled: u32,
    settings: Settings,
    pub depth_mask: bool,
    pub scissor: [i32; 4],
}

impl Pipeline {
    pub fn new(width: u32, height: u32) -> Pipeline {
        let mut settings = Settings::default();
        NEUTRAL.iter().for_each(|(op, args)| settings.set(*op, 0, args));
        settings.set(Op::Disable, 0, &[BLEND]);
        settings.set(Op::Viewport, 0, &[0, 0, width, height]);
        Pipeline { enabled: bit(DITHER), settings, depth_mask: true, scissor: [0, 0, width as i32, height as i32] }
    }

    pub fn is_enabled(&self, capability: u32) -> bool {
        self.enabled & bit(capability) != 0
    }

    /// The calls that made the rest of its state, oldest first.
    pub fn settings(&self) -> impl DoubleEndedIterator<Item = (Op, &[u32])> {
        self.settings.each()
    }

    /// Whether a clear reaches every channel of a draw buffer.
    pub fn writes_all_color(&self, buffer: u32) -> bool {
        let mask = self.settings.each().rev().find_map(|call| match call {
            (Op::ColorMask, mask) => Some(mask),
            (Op::ColorMaski, [index, mask @ ..]) if *index == buffer => Some(mask),
            _ => None,
        });
        mask.is_none_or(|mask| !mask.contains(&0))
    }

    /// Whether `clear` gives the depth or stencil at `point` the value that new storage has.
    pub fn clears_to_initial(&self, point: u32) -> bool {
        let op = if point == DEPTH_ATTACHMENT { Op::ClearDepth } else { Op::ClearStencil };
        self.settings.each().any(|call| call.0 == op && NEUTRAL.contains(&call))
    }

    /// Whether a clear reaches every bit of the stencil.
    pub fn writes_all_stencil(&self) -> bool {
        let mask = self.settings.each().rev().find_map(|call| match call {
            (Op::StencilMask, &[mask]) | (Op::StencilMaskSeparate, &[FRONT | FRONT_AND_BACK, mask]) => Some(mask),
            _ => None,
        });
        mask.is_none_or(|mask| mask & 0xFF == 0xFF)
    }

    /// Folds a call, if it is a setting that WebGL accepts.
    pub fn set(&mut self, op: Op, args: &[u32], features: Features, profile: &Profile) {
        let face = |face| matches!(face, FRONT | BACK | FRONT_AND_BACK);
        let test = |test| matches!(test, NEVER..=ALWAYS);
        let actions = |actions: &[u32]| {
            actions
                .iter()
                .all(|&action| matches!(action, ZERO | KEEP | REPLACE | INCR | DECR | INVERT | INCR_WRAP | DECR_WRAP))
        };
        let buffer = |index| index < profile.draw_buffers;
        let float = f32::from_bits;
        let (key, valid) = match (op, args) {
            (Op::Enable | Op::Disable, &[BLEND]) => (0, true),
            (Op::Enable | Op::Disable, &[capability]) => return self.switch(capability, op == Op::Enable, features),
            (Op::Scissor, &[x, y, width, height]) => {
                if (width | height) as i32 >= 0 {
                    self.scissor = [x, y, width, height].map(|word| word as i32);
                }
                return;
            }
            (Op::DepthMask, &[write]) => {
                self.depth_mask = write != 0;
                (0, true)
            }
            (Op::Enablei | Op::Disablei, &[BLEND, index]) | (Op::ColorMaski, &[index, ..]) => (index, buffer(index)),
            (Op::BlendEquation | Op::BlendEquationSeparate, modes) => (0, are_equations(modes, features)),
            (Op::BlendEquationi | Op::BlendEquationSeparatei, &[index, ref modes @ ..]) => {
                (index, buffer(index) && are_equations(modes, features))
            }
            (Op::BlendFunc | Op::BlendFuncSeparate, factors) => (0, are_factors(factors, features)),
            (Op::BlendFunci | Op::BlendFuncSeparatei, &[index, ref factors @ ..]) => {
                (index, buffer(index) && are_factors(factors, features))
            }
            (Op::ClipControl, &[LOWER_LEFT | UPPER_LEFT, NEGATIVE_ONE_TO_ONE | ZERO_TO_ONE])
            | (Op::FrontFace, &[CW | CCW])
            | (Op::PolygonMode, &[FRONT_AND_BACK, FILL | LINE])
            | (Op::ProvokingVertex, &[FIRST_VERTEX_CONVENTION | LAST_VERTEX_CONVENTION]) => (0, true),
            (Op::CullFace, &[which]) => (0, face(which)),
            (Op::DepthFunc | Op::StencilFunc, &[which, ..]) => (0, test(which)),
            (Op::DepthRange, &[near, far]) => (0, float(near) <= float(far)),
            (Op::Hint, &[target, DONT_CARE..=NICEST]) => (
                target,
                target == GENERATE_MIPMAP_HINT
                    || target == FRAGMENT_SHADER_DERIVATIVE_HINT && features.core_or(OES_standard_derivatives),
            ),
            (Op::LineWidth, &[width]) => (0, float(width) > 0.0),
            (Op::StencilFuncSeparate, &[which, func, ..]) => (which, face(which) && test(func)),
            (Op::StencilMaskSeparate, &[which, _]) => (which, face(which)),
            (Op::StencilOp, list) => (0, actions(list)),
            (Op::StencilOpSeparate, &[which, ref list @ ..]) => (which, face(which) && actions(list)),
            (Op::VertexAttrib4f | Op::VertexAttribI4i | Op::VertexAttribI4ui, &[index, ..]) => {
                (index, index < profile.vertex_attribs)
            }
            (Op::Viewport, &[_, _, width, height]) => (0, (width | height) as i32 >= 0),
            (Op::BlendColor | Op::ClearColor | Op::ClearDepth | Op::ClearStencil | Op::ColorMask, _)
            | (Op::PolygonOffset | Op::PolygonOffsetClamp | Op::SampleCoverage | Op::StencilMask, _) => (0, true),
            _ => return,
        };
        if is_valid(valid) {
            self.settings.set(op, key, args);
        }
    }

    fn switch(&mut self, capability: u32, on: bool, features: Features) {
        let exists = match capability {
            RASTERIZER_DISCARD => features.webgl2(),
            DEPTH_CLAMP => features.has(EXT_depth_clamp),
            POLYGON_OFFSET_LINE => features.has(WEBGL_polygon_mode),
            CLIP_DISTANCE0..0x3008 => features.has(WEBGL_clip_cull_distance),
            _ => true,
        };
        if exists {
            self.enabled = if on { self.enabled | bit(capability) } else { self.enabled & !bit(capability) };
        }
    }

    /// Emits the state that rekindle's own draws start from. [`Pipeline::emit`] undoes it, and them.
    pub fn emit_neutral(&self, out: &mut Stream) {
        CAPABILITIES
            .into_iter()
            .filter(|&capability| self.is_enabled(capability))
            .for_each(|capability| out.disable(capability));
        out.disable(BLEND);
        NEUTRAL.iter().for_each(|(op, args)| out.push(*op, args));
        for (op, _) in self.settings.each() {
            match op {
                Op::ClipControl => out.clip_control(LOWER_LEFT, NEGATIVE_ONE_TO_ONE),
                Op::PolygonMode => out.polygon_mode(FRONT_AND_BACK, FILL),
                _ => {}
            }
        }
    }

    pub fn emit(&self, out: &mut Stream) {
        for capability in CAPABILITIES {
            if self.is_enabled(capability) {
                out.enable(capability);
            } else if matches!(capability, DITHER | DEPTH_TEST | STENCIL_TEST) {
                out.disable(capability);
            }
        }
        out.push(Op::Scissor, &self.scissor.map(|word| word as u32));
        self.settings.emit(out);
    }
}

fn are_equations(modes: &[u32], features: Features) -> bool {
    modes.iter().all(|&mode| match mode {
        FUNC_ADD | FUNC_SUBTRACT | FUNC_REVERSE_SUBTRACT => true,
        MIN | MAX => features.core_or(EXT_blend_minmax),
        _ => false,
    })
}

fn are_factors(factors: &[u32], features: Features) -> bool {
    let extended = features.has(WEBGL_blend_func_extended);
    let known = factors.iter().enumerate().all(|(index, &factor)| match factor {
        SRC_ALPHA_SATURATE => index % 2 == 0 || features.webgl2() || extended,
        ZERO | ONE | SRC_COLOR..=ONE_MINUS_DST_COLOR | CONSTANT_COLOR..=ONE_MINUS_CONSTANT_ALPHA => true,
        SRC1_ALPHA | SRC1_COLOR..=ONE_MINUS_SRC1_ALPHA => extended,
        _ => false,
    });
    let uses = |pair: [u32; 2]| factors.iter().take(2).any(|factor| pair.contains(factor));
    known && !(uses([CONSTANT_COLOR, ONE_MINUS_CONSTANT_COLOR]) && uses([CONSTANT_ALPHA, ONE_MINUS_CONSTANT_ALPHA]))
}
