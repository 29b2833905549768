//! The table of objects. It is copied on write, so a snapshot costs a pointer for each 32 objects.
//!
//! Its lookups are seldom inlined: they have so many callers that this would add 2 KiB to the download.

use std::cell::Cell;
use std::rc::Rc;

use super::buffer::Buffer;
use super::feedback::Feedback;
use super::framebuffer::Framebuffer;
use super::program::{Program, Shader};
use super::settings::Settings;
use super::texture::Texture;
use super::uniforms::UniformLocation;
use super::vertex_array::VertexArray;
use crate::calls::{Id, Kind};
use crate::content::{Content, Image, Place};

const CHUNK: usize = 32;

/// Ids that the core keeps for itself. The first five have no WebGL object, so the executor reads them as `null`.
pub(crate) mod reserved {
    use crate::calls::Id;

    pub const CANVAS: Id = 1;
    pub const CANVAS_DEPTH: Id = 2;
    pub const DEFAULT_FRAMEBUFFER: Id = 3;
    pub const DEFAULT_VERTEX_ARRAY: Id = 4;
    pub const DEFAULT_FEEDBACK: Id = 5;
    pub const SCRATCH_FRAMEBUFFER: Id = 6;
    pub const SCRATCH_COPY_FRAMEBUFFER: Id = 7;
    pub const SCRATCH_TEXTURE: Id = 8;
    pub const SCRATCH_RENDERBUFFER: Id = 9;
    pub const SCRATCH_COPY_RENDERBUFFER: Id = 10;
    pub const SCRATCH_BUFFER: Id = 11;
    pub const SCRATCH_VERTEX_ARRAY: Id = 12;
    pub const SCRATCH_FEEDBACK: Id = 13;
    pub const SCRATCH_PROGRAM: Id = 14;
    pub const SCRATCH_SHADER: Id = 15;
    pub const SCRATCH_FENCE: Id = 16;
    /// The first id of an app's object.
    pub const FIRST: Id = 17;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Alive,
    /// Deleted, but something may still hold it.
    Deleted,
    /// The app has no handle to it, but something may still hold it.
    Abandoned,
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub life: Life,
    /// Whether it was ever bound, which is what `is…` answers.
    pub bound: bool,
    /// Its owner remakes its content.
    pub volatile: bool,
    /// Its content is not kept, because the budget ran out.
    pub forfeited: bool,
    /// Its content cannot be read back on this GPU.
    pub unreadable: bool,
    pub images: Vec<Option<Image>>,
    pub body: Body,
}

impl Object {
    pub fn new(body: Body) -> Object {
        let (life, images) = (Life::Alive, Vec::new());
        Object { life, bound: false, volatile: false, forfeited: false, unreadable: false, images, body }
    }

    #[inline(never)]
    pub fn image(&self, index: u32) -> Option<&Image> {
        self.images.get(index as usize)?.as_ref()
    }

    pub fn define(&mut self, index: u32, image: Image) {
        let index = index as usize;
        if self.images.len() <= index {
            self.images.resize_with(index + 1, || None);
        }
        if let Some(slot) = self.images.get_mut(index) {
            *slot = Some(image);
        }
    }

    pub fn each_image(&self) -> impl Iterator<Item = (u32, &Image)> {
        (0..).zip(&self.images).filter_map(|(index, image)| Some((index, image.as_ref()?)))
    }

    pub fn each_content<'a>(&'a self, id: Id, visit: &mut dyn FnMut(Place, &'a Image, &'a Content)) {
        for (index, image) in self.each_image() {
            for (place, content) in image.contents(Place { image: index, ..Place::of(id) }) {
                visit(place, image, content);
            }
        }
    }

    pub fn any_content(&self, test: &dyn Fn(&Content) -> bool) -> bool {
        let mut found = false;
        self.each_content(0, &mut |_, _, content| found |= test(content));
        found
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.each_image().map(|(_, image)| image.gpu_bytes()).sum()
    }

    /// `None` for a uniform location.
    pub fn kind(&self) -> Option<Kind> {
        Some(match self.body {
            Body::Buffer(_) => Kind::Buffer,
            Body::Framebuffer(_) => Kind::Framebuffer,
            Body::Program(_) => Kind::Program,
            Body::Query(_) => Kind::Query,
            Body::Renderbuffer => Kind::Renderbuffer,
            Body::Sampler(_) => Kind::Sampler,
            Body::Shader(_) => Kind::Shader,
            Body::Sync => Kind::Sync,
            Body::Texture(_) => Kind::Texture,
            Body::Feedback(_) => Kind::TransformFeedback,
            Body::VertexArray(_) => Kind::VertexArray,
            Body::Location(_) => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Buffer(Buffer),
    Framebuffer(Framebuffer),
    Program(Program),
    /// The target of its first use, or zero.
    Query(u32),
    Renderbuffer,
    Sampler(Settings),
    Shader(Shader),
    Sync,
    Texture(Texture),
    Feedback(Feedback),
    VertexArray(VertexArray),
    Location(UniformLocation),
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    slots: [Option<Rc<Object>>; CHUNK],
    /// A bit for each slot that has been changed since it was last found at rest. It means nothing in a snapshot.
    restless: Cell<u32>,
    /// Likewise, since [`Objects::take_changed`].
    changed: Cell<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Objects {
    chunks: Vec<Rc<Chunk>>,
}

impl Objects {
    #[inline(never)]
    pub fn get(&self, id: Id) -> Option<&Object> {
        self.peek(id)
    }

    /// As [`Objects::get`], for a hot loop.
    #[inline(always)]
    pub fn peek(&self, id: Id) -> Option<&Object> {
        self.chunks.get(id as usize / CHUNK)?.slots[id as usize % CHUNK].as_deref()
    }

    /// An object that calls may still name.
    #[inline(never)]
    pub fn usable(&self, id: Id) -> Option<&Object> {
        self.peek_usable(id)
    }

    /// As [`Objects::usable`], for a hot loop.
    #[inline(always)]
    pub fn peek_usable(&self, id: Id) -> Option<&Object> {
        self.peek(id).filter(|object| object.life != Life::Deleted)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Object> {
        self.peek(id)?;
        self.slot(id)?.as_mut().map(Rc::make_mut)
    }

    pub fn insert(&mut self, id: Id, object: Object) {
        while self.chunks.len() <= id as usize / CHUNK {
            self.chunks.push(Rc::default());
        }
        if let Some(slot) = self.slot(id) {
            *slot = Some(Rc::new(object));
        }
    }

    pub fn remove(&mut self, id: Id) -> Option<Rc<Object>> {
        self.slot(id)?.take()
    }

    fn slot(&mut self, id: Id) -> Option<&mut Option<Rc<Object>>> {
        let chunk = Rc::make_mut(self.chunks.get_mut(id as usize / CHUNK)?);
        let bit = 1 << (id as usize % CHUNK);
        *chunk.restless.get_mut() |= bit;
        *chunk.changed.get_mut() |= bit;
        Some(&mut chunk.slots[id as usize % CHUNK])
    }

    /// The objects that upkeep has to look at, which in a large scene are few.
    pub fn restless(&self) -> impl Iterator<Item = (Id, &Object)> {
        let ids = (0..).step_by(CHUNK).zip(&self.chunks).flat_map(|(first, chunk): (Id, _)| {
            let bits = chunk.restless.get();
            (0..bits.bit_width()).filter(move |bit| bits >> bit & 1 != 0).map(move |bit| first + bit)
        });
        ids.filter_map(|id| Some((id, self.get(id)?)))
    }

    /// Takes those whose every content `is_at_rest` out of [`Objects::restless`], until they are next changed.
    pub fn let_rest(&self, is_at_rest: &dyn Fn(&Content) -> bool) {
        for Chunk { slots, restless, .. } in
            self.chunks.iter().map(|chunk| &**chunk).filter(|it| it.restless.get() != 0)
        {
            let stirs = |object: &Rc<Object>| object.any_content(&|content| !is_at_rest(content));
            let bits = (0..)
                .zip(slots)
                .filter(|(bit, slot)| restless.get() >> bit & 1 != 0 && slot.as_ref().is_some_and(stirs));
            restless.set(bits.fold(0, |all, (bit, _): (u32, _)| all | 1 << bit));
        }
    }

    /// Visits the ids whose objects have been made, changed or removed since the last time.
    pub fn take_changed(&self, visit: &mut dyn FnMut(Id, Option<&Rc<Object>>)) {
        for (first, chunk) in (0..).step_by(CHUNK).zip(&self.chunks) {
            let mut bits = chunk.changed.take();
            while let Some(slot) = chunk.slots.get(bits.trailing_zeros() as usize) {
                visit(first + bits.trailing_zeros(), slot.as_ref());
                bits &= bits - 1;
            }
        }
    }

    /// Visits the ids whose objects are not those of an earlier snapshot.
    pub fn each_unlike(&self, snapshot: &Objects, visit: &mut dyn FnMut(Id)) {
        for (index, chunk) in self.chunks.iter().enumerate() {
            if !snapshot.chunks.get(index).is_some_and(|old| Rc::ptr_eq(old, chunk)) {
                let address = |objects: &Objects, id| objects.get(id).map(std::ptr::from_ref);
                let ids = (index * CHUNK) as Id..((index + 1) * CHUNK) as Id;
                ids.filter(|&id| address(self, id) != address(snapshot, id)).for_each(&mut *visit);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Object)> {
        (0..(self.chunks.len() * CHUNK) as Id).filter_map(|id| Some((id, self.get(id)?)))
    }

    #[inline(never)]
    pub fn image(&self, place: Place) -> Option<&Image> {
        self.get(place.id)?.image(place.image)
    }

    #[inline(never)]
    pub fn content(&self, place: Place) -> Option<&Content> {
        self.image(place)?.content(place)
    }

    #[inline(never)]
    pub fn content_mut(&mut self, place: Place) -> Option<&mut Content> {
        self.get_mut(place.id)?.images.get_mut(place.image as usize)?.as_mut()?.content_mut(place)
    }
}

macro_rules! bodies {
    ($($variant:ident($type:ty): $get:ident $($get_mut:ident)?;)*) => {
        impl Objects {
            $(
                #[inline(never)]
                pub fn $get(&self, id: Id) -> Option<&$type> {
                    if let Body::$variant(body) = &self.get(id)?.body { Some(body) } else { None }
                }

                $(#[inline(never)] pub fn $get_mut(&mut self, id: Id) -> Option<&mut $type> {
                    if let Body::$variant(body) = &mut self.get_mut(id)?.body { Some(body) } else { None }
                })?
            )*
        }
    };
}

bodies! {
    Buffer(Buffer): buffer buffer_mut;
    Framebuffer(Framebuffer): framebuffer framebuffer_mut;
    Program(Program): program program_mut;
    Query(u32): query query_mut;
    Sampler(Settings): sampler sampler_mut;
    Shader(Shader): shader shader_mut;
    Texture(Texture): texture texture_mut;
    Feedback(Feedback): feedback feedback_mut;
    VertexArray(VertexArray): vertex_array vertex_array_mut;
    Location(UniformLocation): location;
}

/// A set of ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct IdSet {
    bits: Vec<u32>,
    count: usize,
}

impl IdSet {
    #[inline(never)]
    pub fn contains(&self, id: Id) -> bool {
        self.bits.get(id as usize / 32).is_some_and(|word| word >> (id % 32) & 1 != 0)
    }

    /// Whether it is new.
    pub fn insert(&mut self, id: Id) -> bool {
        if self.bits.len() <= id as usize / 32 {
            self.bits.resize(id as usize / 32 + 1, 0);
        }
        !self.contains(id) && self.toggle(id, 1)
    }

    /// Whether it was there.
    pub fn remove(&mut self, id: Id) -> bool {
        self.contains(id) && self.toggle(id, -1)
    }

    fn toggle(&mut self, id: Id, change: isize) -> bool {
        self.count = self.count.wrapping_add_signed(change);
        self.bits.get_mut(id as usize / 32).map(|word| *word ^= 1 << (id % 32)).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn first(&self) -> Option<Id> {
        (0..)
            .zip(&self.bits)
            .find(|(_, word)| **word != 0)
            .map(|(index, word): (Id, _)| index * 32 + word.trailing_zeros())
    }
}
