//! The core's view of the store: ids, sizes and lifetimes. The bytes themselves are the host's.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use crate::calls::{Blob, PIXEL_BUFFER, Stream};

/// Small uploads share pages of this size, which spares the host an allocation for each.
const PAGE_BYTES: u32 = 64 << 10;

/// What a store entry holds, which decides what can be done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlobKind {
    /// The bytes of one upload. The core may patch them in place, or spill them.
    Bytes,
    /// A string, or some other small value.
    Value,
    /// A copy of an image, bitmap or canvas.
    Picture,
    /// A picture that the host can make again from an encoded file, so it can be spilled.
    Encoded,
    /// A picture that is right for now, but that may not last or may round colours otherwise. A checkpoint soon replaces it.
    Draft,
    /// A picture that may not be just what was uploaded: an earlier frame of a stream, or a video that has moved on.
    Live,
    /// Many small uploads.
    Page,
}

/// A store entry that is in use. The entry is freed when the last reference goes.
pub(crate) type Kept = Rc<Stored>;

#[derive(Debug)]
pub(crate) struct Stored {
    pub id: Blob,
    pub bytes: u32,
    pub kind: BlobKind,
    pub made: f64,
    /// For a picture, how many in a row came just before it in the same place.
    pub run: Cell<u32>,
    /// When it was last written or uploaded.
    pub used: Cell<f64>,
    /// How many of its bytes have been copied out. It leaves the page's memory with the last.
    spilled: Cell<u32>,
    pub is_checkpoint: Cell<bool>,
    /// For a `Live` picture that filled its image: that image's checkpoint, as RGBA bytes.
    pub real: OnceCell<Kept>,
    /// The last count that included it, so that a shared entry counts once.
    pub counted: Cell<u32>,
    books: Rc<Books>,
}

/// What entries keep up to date as they come and go.
#[derive(Debug, Default)]
struct Books {
    dropped: RefCell<Vec<Blob>>,
    retained: Cell<u64>,
    resident: Cell<u64>,
}

impl Stored {
    pub fn is_picture(&self) -> bool {
        matches!(self.kind, BlobKind::Picture | BlobKind::Encoded | BlobKind::Draft | BlobKind::Live)
    }

    pub fn resident_bytes(&self) -> u64 {
        if self.spilled() < self.bytes { self.bytes.into() } else { 0 }
    }

    pub fn spilled(&self) -> u32 {
        self.spilled.get()
    }

    pub fn set_spilled(&self, bytes: u32) {
        let others = self.books.resident.get() - self.resident_bytes();
        self.spilled.set(bytes);
        self.books.resident.set(others + self.resident_bytes());
    }

    /// Its size, the first time that count number `count` meets it.
    pub fn count_once(&self, count: u32) -> u64 {
        if self.counted.replace(count) == count { 0 } else { self.bytes.into() }
    }
}

impl Drop for Stored {
    fn drop(&mut self) {
        self.set_spilled(self.bytes);
        self.books.retained.update(|all| all - u64::from(self.bytes));
        self.books.dropped.borrow_mut().push(self.id);
    }
}

#[derive(Default)]
struct Slot {
    stored: Weak<Stored>,
    /// Holds a new entry until a call refers to it.
    unclaimed: Option<Kept>,
    /// The entry's size, which spares a search for large ones a look at each.
    bytes: u32,
}

#[derive(Default)]
pub(crate) struct Blobs {
    slots: Vec<Slot>,
    vacant: Vec<Blob>,
    books: Rc<Books>,
    /// Freed in a stream that has not run yet, so not to be reused.
    freeing: Vec<Blob>,
    page: Option<(Kept, u32)>,
    counts: u32,
    /// What the calls of the open epoch refer to.
    in_use: Vec<Kept>,
    /// About their size.
    pub bytes_in_use: u64,
}

impl Blobs {
    /// A new entry, owned by the caller.
    pub fn make(&mut self, bytes: u32, kind: BlobKind, now: f64) -> Kept {
        let id = self.vacant.pop().unwrap_or_else(|| {
            let id = (self.slots.len() as u32).max(PIXEL_BUFFER + 1);
            self.slots.resize_with(id as usize + 1, Slot::default);
            id
        });
        let (used, spilled, counted) = (Cell::new(now), Cell::new(0), Cell::new(0));
        let kept = Rc::new(Stored {
            id,
            bytes,
            kind,
            made: now,
            real: OnceCell::new(),
            run: Cell::new(0),
            used,
            spilled,
            is_checkpoint: Cell::new(false),
            counted,
            books: self.books.clone(),
        });
        for total in [&self.books.retained, &self.books.resident] {
            total.update(|all| all + u64::from(bytes));
        }
        if let Some(slot) = self.slots.get_mut(id as usize) {
            (slot.stored, slot.bytes) = (Rc::downgrade(&kept), bytes);
        }
        kept
    }

    /// A new entry for a call that is yet to be recorded.
    pub fn offer(&mut self, bytes: u32, kind: BlobKind, now: f64) -> Blob {
        let kept = self.make(bytes, kind, now);
        self.keep_until_claimed(kept)
    }

    pub fn keep_until_claimed(&mut self, kept: Kept) -> Blob {
        let id = kept.id;
        if let Some(slot) = self.slots.get_mut(id as usize) {
            slot.unclaimed = Some(kept);
        }
        id
    }

    /// Room for `bytes` in a shared page or, if they are many, an entry of their own: its id, offset and size.
    pub fn room(&mut self, bytes: u32, now: f64) -> (Blob, u32, u32) {
        if bytes > PAGE_BYTES / 8 {
            return (self.offer(bytes, BlobKind::Bytes, now), 0, bytes);
        }
        let (page, at) = match self.page.take() {
            Some((page, at)) if at + bytes <= PAGE_BYTES => (page, at),
            _ => (self.make(PAGE_BYTES, BlobKind::Page, now), 0),
        };
        self.hold(&page);
        let id = page.id;
        // Texels are uploaded through a view of their scalar type, which has to be aligned.
        self.page = Some((page, (at + bytes).next_multiple_of(4)));
        (id, at, PAGE_BYTES)
    }

    /// The entry that a call names. The open epoch holds it from now on.
    pub fn claim(&mut self, id: Blob) -> Option<Kept> {
        let slot = self.slots.get_mut(id as usize)?;
        let kept = slot.unclaimed.take().or_else(|| slot.stored.upgrade())?;
        self.hold(&kept);
        Some(kept)
    }

    pub fn get(&self, id: Blob) -> Option<Kept> {
        self.slots.get(id as usize)?.stored.upgrade()
    }

    fn hold(&mut self, kept: &Kept) {
        if !self.in_use.iter().rev().take(4).any(|held| Rc::ptr_eq(held, kept)) {
            self.in_use.push(kept.clone());
            self.bytes_in_use += u64::from(kept.bytes);
        }
    }

    /// Hands them over to the epoch that is being closed.
    pub fn take_in_use(&mut self) -> Vec<Kept> {
        self.bytes_in_use = 0;
        std::mem::take(&mut self.in_use)
    }

    /// The entries of at least this size.
    pub fn each(&self, least_bytes: u32) -> impl Iterator<Item = Kept> {
        self.slots.iter().filter(move |slot| slot.bytes >= least_bytes).filter_map(|slot| slot.stored.upgrade())
    }

    /// The bytes in the store, and those of them that are in the page's own memory.
    pub fn totals(&self) -> (u64, u64) {
        (self.books.retained.get(), self.books.resident.get())
    }

    /// A number for [`Stored::count_once`] that no entry has seen.
    pub fn new_count(&mut self) -> u32 {
        self.counts = self.counts.wrapping_add(1);
        self.counts
    }

    /// Has the host free the entries that nothing refers to any more.
    pub fn free_dropped(&mut self, out: &mut Stream) {
        for id in self.books.dropped.borrow_mut().drain(..) {
            out.free(id);
            self.freeing.push(id);
        }
    }

    /// The stream with those frees has run.
    pub fn freed(&mut self) {
        self.vacant.append(&mut self.freeing);
    }
}
