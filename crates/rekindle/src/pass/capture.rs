//! Writes down what is set, for a draw.

use std::rc::Rc;

use super::bindings::Bindings;
use super::recorder::Pass;
use crate::error::{Result, mismatch};
use crate::gpu::arrays::Array;
use crate::resources::pipeline::Program;

impl Pass<'_> {
    /// What the next draw uses: its state, which this checks and writes down if it is new, and its vertex array.
    #[inline(always)]
    pub(super) fn capture_state(&mut self) -> Result<(u32, Array, &Program)> {
        let program = self.program.as_ref().ok_or_else(|| mismatch("draw", "a pipeline"))?;
        if let (Some(state), Some(array)) = (self.state, self.array) {
            return Ok((state, array, program));
        }
        if !self.bindings.has_checked(&program.interface) {
            introduce(program, &self.bindings, &mut self.recording.programs)?;
        }
        let array = match self.array {
            Some(array) if array.layout == program.layout => array,
            _ => *self.array.insert(self.device.gpu_as_it_is().array(program.layout, &self.geometry)?),
        };
        let values = self.bindings.values(&program.interface);
        Ok((*self.state.insert(self.recording.add_state(program.listed_at.get(), array.index, values)), array, program))
    }
}

/// Checks the bindings against a program, and lists it if this pass has not yet.
#[inline(never)]
fn introduce(program: &Rc<Program>, bindings: &Bindings, programs: &mut Vec<Rc<Program>>) -> Result {
    if !programs.get(program.listed_at.get() as usize).is_some_and(|listed| Rc::ptr_eq(listed, program)) {
        program.listed_at.set(programs.len() as u32);
        programs.push(program.clone());
    }
    bindings.check(&program.interface)
}
