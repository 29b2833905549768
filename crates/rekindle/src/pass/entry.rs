//! The start and the end of a pass.

use std::cell::RefCell;

use super::bindings::Bindings;
use super::desc::PassDesc;
use super::encode::Encoder;
use super::recorder::Pass;
use super::recording::Recording;
use crate::device::{Device, upgrade};
use crate::error::Result;
use crate::resources::target::Target;

thread_local! {
    /// The allocations of finished passes, so that a steady frame makes none.
    static SPARE: RefCell<Vec<(Recording<'static>, Bindings)>> = const { RefCell::new(Vec::new()) };
}

impl Device {
    /// Draws what `record` asks for, or nothing if it makes a mistake.
    ///
    /// Whatever else `record` does with the device, such as a write or another pass, takes effect before this pass.
    pub fn pass<'a>(&self, desc: PassDesc, record: impl FnOnce(&mut Pass<'a>)) -> Result {
        let mut pass = self.begin_pass(&desc)?;
        record_into(&mut pass, record);
        self.end_pass(&desc, pass)
    }

    fn begin_pass<'a>(&self, desc: &PassDesc) -> Result<Pass<'a>> {
        upgrade(&self.weak())?;
        let target = desc.target.map(|target| target.0.clone());
        for (texture, _) in target.iter().flat_map(|target| &target.textures) {
            texture.object.prepare(self)?;
        }
        let (mut recording, bindings) = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        recording.objects = self.gpu_as_it_is().queue.take_object_data();
        self.0.open_passes.set(self.0.open_passes.get() + 1);
        let size = desc.target.map_or(self.size(), Target::size);
        Ok(Pass::new(self, target, size, (recording, bindings)))
    }

    fn end_pass(&self, desc: &PassDesc, mut pass: Pass) -> Result {
        let target = desc.target.map(|target| &*target.0);
        let result = pass.finish().and_then(|()| {
            let gpu = &mut *self.gpu_as_it_is();
            if target.is_some() {
                gpu.rejoin();
                gpu.queue.bypass.note_read();
            } else {
                gpu.bypass();
            }
            let mut encoder = Encoder { gpu, target, max_vertices: self.0.config.max_draw_vertices };
            encoder.encode(desc, pass.size(), &mut pass.recording)
        });
        if result.is_ok() {
            target.iter().flat_map(|target| &target.textures).for_each(|(texture, _)| texture.object.note_write(self));
        }
        let Pass { mut recording, bindings, .. } = pass;
        self.gpu_as_it_is().queue.hold(std::mem::take(&mut recording.objects));
        self.0.open_passes.set(self.0.open_passes.get() - 1);
        if recording.borrows {
            self.0.flush();
        }
        let spare = (recording.recycle(), bindings);
        SPARE.with_borrow_mut(|spares| spares.push(spare));
        result.and_then(|()| self.validate("Device::pass", desc.label))
    }
}

/// As a parameter, the pass is known to overlap no object that is copied, so a loop can keep its fields in registers.
#[inline(never)]
fn record_into<'a>(pass: &mut Pass<'a>, record: impl FnOnce(&mut Pass<'a>)) {
    record(pass);
}
