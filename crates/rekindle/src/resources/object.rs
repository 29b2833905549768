//! What every handle points at, and how its content comes back.

use std::cell::{Cell, OnceCell, RefMut};
use std::rc::{Rc, Weak};

use rekindle_core::calls::{Id, Kind};

use crate::device::{Device, Regenerated, Shared, upgrade};
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::gpu::queue::Keeping;

type Fill<T> = Rc<dyn Fn(&Device, &T) -> Result>;

/// How the content of a [`Buffer`](crate::Buffer) or [`Texture`](crate::Texture) comes back after a loss.
#[derive(Clone, Default)]
pub enum Recovery<T> {
    /// rekindle keeps it, outside linear memory: uploads as copies or as their encoded file, and what passes drew
    /// as a checkpoint and a journal.
    #[default]
    Kept,
    /// It is fetched from its URL again. Only for what was loaded from one; such a buffer cannot be written.
    Fetched,
    /// A closure makes it: see [`Recovery::regenerate`].
    Regenerated(Fill<T>),
    /// It comes back as zeros. For what is rewritten every frame, and the cheapest.
    Transient,
}

impl<T> Recovery<T> {
    /// `fill` writes or draws the content: once now, and after each loss before the resource is next used.
    ///
    /// The regenerated resources that it uses are made first. It should give the same content each time.
    pub fn regenerate(fill: impl Fn(&Device, &T) -> Result + 'static) -> Self {
        Recovery::Regenerated(Rc::new(fill))
    }

    pub(crate) fn is_volatile(&self) -> bool {
        matches!(self, Recovery::Regenerated(_) | Recovery::Transient)
    }
}

/// A WebGL object that is deleted when this is dropped.
pub(crate) struct Object {
    pub id: Id,
    kind: Kind,
    pub device: Weak<Shared>,
    pub label: Box<str>,
    /// The keeper brings back its storage only.
    pub volatile: bool,
    /// Counts writes, so that a readback knows whether it may try again.
    pub version: Cell<u32>,
    /// The device's epoch when it was last written.
    written: Cell<u32>,
    /// For [`Gpu::before_unkept_write`].
    told: Cell<Option<u32>>,
    fill: OnceCell<Fill<Rc<Object>>>,
    this: Weak<Object>,
}

impl Object {
    pub fn new(device: &Device, kind: Kind, label: &str, volatile: bool) -> Rc<Object> {
        let id = device.gpu().queue.create(kind, 0, volatile);
        Rc::new_cyclic(|this| Object {
            id,
            kind,
            device: device.weak(),
            label: label.into(),
            volatile,
            version: Cell::new(0),
            written: Cell::new(device.0.epoch.get()),
            told: Cell::new(None),
            fill: OnceCell::new(),
            this: this.clone(),
        })
    }

    /// Runs the closure of a regenerated resource for the first time. `handle` wraps the object for it.
    pub fn start<T: 'static>(
        &self,
        device: &Device,
        recovery: &Recovery<T>,
        handle: impl Fn(Rc<Object>) -> T + 'static,
    ) -> Result {
        let Recovery::Regenerated(fill) = recovery else { return Ok(()) };
        let fill = fill.clone();
        self.fill.get_or_init(|| Rc::new(move |device, object| fill(device, &handle(object.clone()))));
        let mut regenerated = device.0.regenerated.borrow_mut();
        if regenerated.len() == regenerated.capacity() {
            regenerated.retain(|resource| resource.strong_count() > 0);
        }
        regenerated.push(self.this.clone());
        drop(regenerated);
        self.written.set(0);
        self.refresh(device).map(drop)
    }

    /// Its device, with the content ready for use.
    pub fn open(&self) -> Result<Device> {
        let device = upgrade(&self.device)?;
        self.prepare(&device)?;
        Ok(device)
    }

    /// Checks that it is `device`'s, and regenerates its content if that is due.
    pub fn prepare(&self, device: &Device) -> Result {
        if !self.belongs_to(device) {
            return Err(Error::ForeignHandle { label: (*self.label).into() });
        }
        if self.is_wiped(device) && !device.is_lost() { self.refresh(device).map(drop) } else { Ok(()) }
    }

    /// Whether [`Object::prepare`] would find nothing to do.
    #[inline(always)]
    pub fn is_ready(&self, device: &Device) -> bool {
        self.belongs_to(device) && !self.is_wiped(device)
    }

    #[inline(always)]
    fn belongs_to(&self, device: &Device) -> bool {
        self.device.as_ptr() == Rc::as_ptr(&device.0)
    }

    /// Whether a loss has left zeros in place of its content.
    #[inline]
    pub fn is_wiped(&self, device: &Device) -> bool {
        self.volatile && self.written.get() != device.0.epoch.get()
    }

    /// For queuing an upload to it. A buffer has only one image.
    pub fn begin_upload<'a>(&self, device: &'a Device, is_only_image: bool) -> RefMut<'a, Gpu> {
        self.note_write(device);
        let mut gpu = device.gpu_as_it_is();
        if self.volatile && is_only_image {
            gpu.before_unkept_write(&self.told)
        } else {
            gpu.rejoin()
        }
        gpu
    }

    /// For the upload that has just begun. What is written a second time will probably be written again.
    pub fn keeping(&self) -> Keeping {
        match (self.volatile, self.version.get()) {
            (true, _) => Keeping::None,
            (false, 1) => Keeping::Long,
            (false, _) => Keeping::Brief,
        }
    }

    pub fn note_write(&self, device: &Device) {
        self.version.set(self.version.get().wrapping_add(1));
        self.written.set(device.0.epoch.get());
    }
}

impl Regenerated for Object {
    fn refresh(&self, device: &Device) -> Result<bool> {
        let (Some(fill), Some(this), true) = (self.fill.get(), self.this.upgrade(), self.is_wiped(device)) else {
            return Ok(false);
        };
        let version = self.version.get();
        // First, so that the closure's own use of the resource does not call it again.
        self.note_write(device);
        fill(device, &this)?;
        self.version.set(version);
        Ok(true)
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        if let Some(shared) = self.device.upgrade() {
            shared.dropped.borrow_mut().push((self.kind, self.id));
            shared.wake();
        }
    }
}
