//! The end of a frame, and frames for those who run their own loop.

use crate::device::{Device, until};
use crate::error::Result;

impl Device {
    /// Ends a frame and hands its calls to WebGL. [`run`](crate::run) does this after each draw; call it yourself
    /// only with a device from [`Device::open`].
    pub fn present(&self) {
        self.0.redraw.set(false);
        self.end_frame();
        self.submit_frame();
    }

    /// With a device from [`Device::open`]: whether the canvas has been resized or lost since the last
    /// [`Device::present`], or that frame showed stand-ins.
    pub fn needs_redraw(&self) -> bool {
        self.0.redraw.get() && !self.is_lost()
    }

    /// With a device from [`Device::open`]: waits until [`Device::needs_redraw`].
    pub fn redraw_needed(&self) -> impl Future<Output = Result> + use<> {
        let device = self.weak();
        async move { until(&device, false, |device| device.needs_redraw().then_some(Ok(()))).await }
    }

    /// Says whether the frame is the real picture, with no stand-in.
    pub(super) fn end_frame(&self) -> bool {
        let stood_in = {
            let gpu = &mut *self.gpu_as_it_is();
            if self.0.config.gpu_budget != u64::MAX {
                gpu.hold_budget(self.0.config.gpu_budget);
            }
            gpu.residency.end_frame(&mut gpu.queue, &mut gpu.bound)
        };
        if stood_in {
            self.request_redraw();
        } else if !self.is_lost() && !self.0.after_frame.borrow().is_empty() {
            self.0.after_frame.take().into_iter().for_each(|hook| hook(self));
        }
        !stood_in
    }

    pub(super) fn submit_frame(&self) {
        self.0.flush();
        let (gpu, history) = (&mut *self.gpu_as_it_is(), &mut *self.0.history.borrow_mut());
        gpu.queue.end_frame();
        gpu.objects.rewind(&mut gpu.queue);
        history.last = std::mem::take(&mut gpu.queue.counts);
        history.frames += 1;
    }
}
