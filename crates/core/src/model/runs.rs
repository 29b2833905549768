//! Folds the runs of calls that engines make by the thousand, each kind in a loop of its own.

use super::fold::is_setting;
use super::{Known, Model};
use crate::calls::{Call, Calls, Flow, Op, Shape};
use crate::gl::TEXTURE0;

const VEC4: u32 = Op::Uniform as u32 | 7 << 8;
const MAT4: u32 = Op::Uniform as u32 | 19 << 8;
const DRAW_ARRAYS: u32 = Op::DrawArrays as u32 | 4 << 8;
const DRAW_ELEMENTS: u32 = Op::DrawElements as u32 | 5 << 8;
const ACTIVE_TEXTURE: u32 = Op::ActiveTexture as u32 | 2 << 8;
const BIND_TEXTURE: u32 = Op::BindTexture as u32 | 3 << 8;

impl Model {
    /// A run of calls that bind textures, as a batch of sprites starts with. Returns what is left.
    #[inline(never)]
    pub(super) fn fold_textures<'a>(&mut self, mut rest: &'a [u32]) -> &'a [u32] {
        loop {
            rest = match *rest {
                [ACTIVE_TEXTURE, unit, ref after @ ..] => {
                    if unit.wrapping_sub(TEXTURE0) < self.profile.texture_units {
                        self.bindings.active_unit = unit - TEXTURE0;
                    }
                    after
                }
                [BIND_TEXTURE, target, id, ref after @ ..] => {
                    self.bind_texture(target, id);
                    after
                }
                _ => return rest,
            };
        }
    }

    /// The hot path: the calls for one program, for as long as its draws add nothing to the one before. Returns what
    /// is left.
    #[inline(never)]
    pub(super) fn fold_uniforms<'a>(&mut self, words: &'a [u32]) -> &'a [u32] {
        let program = self.bindings.program;
        let uniforms = self.objects.program_mut(program).map(|program| &mut program.uniforms);
        let mut values = uniforms.map_or_default(|uniforms| std::mem::take(&mut uniforms.values));
        let mut rest = words;
        loop {
            // Matching the commonest headers whole lets the processor run ahead, without waiting to read each length.
            rest = match *rest {
                [VEC4, id, shape, x, y, z, w, ref after @ ..] => {
                    self.assign_uniform(id, Shape(shape), &[x, y, z, w], &mut values);
                    after
                }
                [MAT4, id, shape, ref rest @ ..] if let Some((matrix, after)) = rest.split_first_chunk::<16>() => {
                    self.assign_uniform(id, Shape(shape), matrix, &mut values);
                    after
                }
                [DRAW_ARRAYS, _, _, _, ref after @ ..] if self.known == Known::All => after,
                [DRAW_ELEMENTS, _, _, _, _, ref after @ ..] if self.known == Known::All => after,
                [ACTIVE_TEXTURE, _, ..] | [BIND_TEXTURE, _, _, ..] => self.fold_textures(rest),
                _ => {
                    let mut calls = Calls(rest);
                    match calls.next() {
                        Some(Call { op: Op::Uniform, args: &[id, shape, ref data @ ..] }) => {
                            self.assign_uniform(id, Shape(shape), data, &mut values)
                        }
                        Some(Call { op: Op::Uniform, .. }) => {}
                        Some(Call { op, .. }) if op.flow() == Flow::Draw && self.known == Known::All => {}
                        Some(Call { op, args }) if is_setting(op) && op != Op::UseProgram => {
                            self.fold_setting(op, args)
                        }
                        _ => break,
                    }
                    calls.0
                }
            };
        }
        if let Some(program) = self.objects.program_mut(program) {
            program.uniforms.values = values;
        }
        rest
    }
}
