//! The device, and the state that its handles and its loop share.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::future::poll_fn;
use std::rc::{Rc, Weak};
use std::task::{Poll, Waker};

use rekindle_core::calls::{Id, Kind};
use rekindle_host::{Listeners, Surface};
use wasm_bindgen::JsValue;

use crate::config::{Config, Redraw};
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::stats::{Counts, Stats, Window};

/// A WebGL 2 context that outlives its losses. It makes resources and records passes.
///
/// Clones share the context. Dropping the last one releases it and all its listeners; handles that are still alive
/// then answer [`Error::Closed`].
#[derive(Clone)]
pub struct Device(pub(crate) Rc<Shared>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Live,
    Lost,
    /// Lost for longer than the deadline.
    Overdue,
    Closed,
}

/// A resource whose owner makes its content again.
pub(crate) trait Regenerated {
    /// Says whether there was anything to do.
    fn refresh(&self, device: &Device) -> Result<bool>;
}

/// Runs after the last pass of a frame that shows no stand-in, while the canvas still holds it.
pub(crate) type AfterFrame = Box<dyn FnOnce(&Device)>;

#[derive(Default)]
pub(crate) struct History {
    pub simulation: Window,
    pub gl: Window,
    pub frame: Window,
    pub last: Counts,
    pub frames: u32,
}

pub(crate) struct Shared {
    pub config: Config,
    pub surface: Surface,
    /// Never borrowed while the user's code runs.
    pub gpu: RefCell<Gpu>,
    pub phase: Cell<Phase>,
    /// Goes up at each loss and each restore. Unkept content from another epoch is gone.
    pub epoch: Cell<u32>,
    pub continuous: Cell<bool>,
    pub redraw: Cell<bool>,
    /// The size that the canvas should have, and its pixels per CSS pixel.
    pub view: Cell<([u32; 2], f32)>,
    /// Open passes name objects by id, so dropped ones wait for them to end.
    pub open_passes: Cell<u32>,
    pub dropped: RefCell<Vec<(Kind, Id)>>,
    pub regenerated: RefCell<Vec<Weak<dyn Regenerated>>>,
    pub after_frame: RefCell<Vec<AfterFrame>>,
    pub history: RefCell<History>,
    /// They own the loop, which so lives as long as the device.
    pub listeners: OnceCell<Listeners>,
    /// A turn of the loop is running or due, so there is no need to ask for one.
    pub awake: Cell<bool>,
    waiting: RefCell<Vec<Waker>>,
}

impl Shared {
    pub fn new(config: Config, gpu: Gpu) -> Shared {
        Shared {
            config,
            surface: gpu.queue.surface.clone(),
            view: Cell::new(([gpu.profile.width, gpu.profile.height], 1.0)),
            gpu: RefCell::new(gpu),
            phase: Cell::new(Phase::Live),
            epoch: Cell::new(1),
            continuous: Cell::new(config.redraw == Redraw::Continuous),
            redraw: Cell::new(true),
            open_passes: Cell::new(0),
            dropped: RefCell::default(),
            regenerated: RefCell::default(),
            after_frame: RefCell::default(),
            history: RefCell::default(),
            listeners: OnceCell::new(),
            awake: Cell::new(false),
            waiting: RefCell::default(),
        }
    }

    /// Has the loop take a turn soon.
    pub fn wake(&self) {
        if !self.awake.replace(true) {
            self.surface.schedule(false, 0.0);
        }
    }

    /// Lets every future that waits on the device look again.
    pub fn wake_futures(&self) {
        if !self.waiting.borrow().is_empty() {
            self.waiting.take().into_iter().for_each(Waker::wake);
        }
    }

    pub fn flush(&self) {
        let mut gpu = self.gpu.borrow_mut();
        let mut dropped = self.dropped.borrow_mut();
        if self.open_passes.get() == 0 && !dropped.is_empty() {
            gpu.delete(&dropped);
            dropped.clear();
        }
        drop(dropped);
        gpu.queue.flush();
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.surface.dispose();
        self.wake_futures();
    }
}

/// The device, unless it is dropped or its context will not come back.
pub(crate) fn upgrade(device: &Weak<Shared>) -> Result<Device> {
    device.upgrade().filter(|shared| shared.phase.get() != Phase::Closed).map(Device).ok_or(Error::Closed)
}

/// Asks `look` now and at each turn of the loop, until it has an answer. It does not keep the device alive.
/// With `polls`, the answer comes from the GPU, which raises no event, so turns are taken for it, at the pace
/// that the browser allows its timers.
pub(crate) async fn until<T>(
    device: &Weak<Shared>,
    polls: bool,
    mut look: impl FnMut(&Device) -> Option<Result<T>>,
) -> Result<T> {
    poll_fn(|context| {
        let device = upgrade(device)?;
        look(&device).map_or_else(
            || {
                device.0.waiting.borrow_mut().push(context.waker().clone());
                if polls && !device.is_lost() {
                    device.0.surface.schedule(false, 0.0);
                }
                Poll::Pending
            },
            Poll::Ready,
        )
    })
    .await
}

impl Device {
    /// The width and height of the canvas, in its own pixels.
    pub fn size(&self) -> [u32; 2] {
        self.0.view.get().0
    }

    /// Canvas pixels per CSS pixel.
    pub fn pixel_ratio(&self) -> f32 {
        self.0.view.get().1
    }

    /// The greatest width and height of a 2D texture.
    pub fn max_texture_size(&self) -> u32 {
        self.0.gpu.borrow().profile.max_texture_size
    }

    /// Whether the context is away. Every call still works, and takes effect when it is back.
    pub fn is_lost(&self) -> bool {
        self.0.phase.get() != Phase::Live
    }

    /// Asks for one more frame.
    pub fn request_redraw(&self) {
        self.0.redraw.set(true);
        self.0.wake();
    }

    /// Changes when the app draws.
    pub fn set_redraw(&self, redraw: Redraw) {
        self.0.continuous.set(redraw == Redraw::Continuous);
        self.request_redraw();
    }

    /// How the last frames went.
    pub fn stats(&self) -> Stats {
        let History { simulation, gl, frame, last, frames } = &*self.0.history.borrow();
        Stats { simulation: simulation.timing(), gl: gl.timing(), frame: frame.timing(), last: *last, frames: *frames }
    }

    /// Raises a `CustomEvent` on the page's element, from a worker too. `detail` must be cloneable.
    pub fn emit(&self, name: &str, detail: impl Into<JsValue>) {
        self.0.surface.emit(name, &detail.into());
    }

    /// Loses the context through `WEBGL_lose_context`, to try recovery out.
    pub fn simulate_loss(&self) {
        self.0.surface.simulate_loss(0.0);
    }

    /// For queuing calls: the loop will flush them.
    pub(crate) fn gpu(&self) -> RefMut<'_, Gpu> {
        let mut gpu = self.gpu_as_it_is();
        gpu.rejoin();
        gpu
    }

    /// For those who say themselves whether their calls go through the keeper.
    pub(crate) fn gpu_as_it_is(&self) -> RefMut<'_, Gpu> {
        self.0.wake();
        self.0.gpu.borrow_mut()
    }

    pub(crate) fn weak(&self) -> Weak<Shared> {
        Rc::downgrade(&self.0)
    }

    /// With [`Config::validate`], blames `call` for any WebGL error since the last check.
    pub(crate) fn validate(&self, call: &'static str, label: &str) -> Result {
        let code = if self.0.config.validate { self.0.gpu.borrow_mut().take_error() } else { None };
        code.map_or(Ok(()), |code| Err(Error::Gl { call, label: label.into(), code }))
    }
}
