//! The storage of a buffer, a renderbuffer, or one level of one face of a texture.

use std::rc::Rc;

use super::{Fidelity, Patch, Place, Rect, Version};
use crate::formats::{Class, Format};

/// What is in one place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Content {
    /// Uploads over zeros, oldest first. Once it is `drawn`, they are what to fall back on.
    pub patches: Vec<Patch>,
    pub drawn: Option<Rc<Version>>,
    /// When it stopped being what `patches` say.
    pub diverged: f64,
}

impl Content {
    /// The best that can be put back without a replay.
    pub fn best_patches(&self) -> &[Patch] {
        match self.drawn.as_ref().and_then(|version| version.saved.get()) {
            Some(saved) => std::slice::from_ref(saved),
            None => &self.patches,
        }
    }

    /// Its version, if only a replay can bring that back.
    pub fn unsaved(&self) -> Option<&Rc<Version>> {
        self.drawn.as_ref().filter(|version| !version.is_saved())
    }

    pub fn fidelity(&self) -> Fidelity {
        self.drawn.as_ref().map_or(Fidelity::EXACT, |version| version.fidelity.get())
    }

    /// What its uploads are worth once they have been put back.
    pub fn upload_fidelity(&self) -> Fidelity {
        self.best_patches().iter().fold(Fidelity::EXACT, |worst, patch| worst.worst(patch.fidelity()))
    }

    /// What `patches` are worth in place of an unsaved version.
    pub fn fallback_fidelity(&self) -> Fidelity {
        if self.patches.is_empty() { Fidelity::LOST } else { Fidelity(self.diverged) }
    }

    /// Adds a patch, and drops those of the last `reach` that it hides.
    pub fn add(&mut self, patch: Patch, reach: usize) {
        let mut older = self.patches.len().saturating_sub(reach);
        while let Some(other) = self.patches.get(older) {
            if patch.rect.covers(&other.rect) {
                self.patches.remove(older);
            } else {
                older += 1;
            }
        }
        self.patches.push(patch);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Image {
    pub format: &'static Format,
    pub width: u32,
    pub height: u32,
    pub depth: u32,
    pub samples: u32,
    /// One for each layer, or two if the format has both depth and stencil.
    planes: Vec<Content>,
}

impl Image {
    pub fn new(format: &'static Format, [width, height, depth]: [u32; 3]) -> Image {
        let mut image = Image { format, width, height, depth, samples: 0, planes: Vec::new() };
        image.planes.resize_with((depth * image.planes_per_layer()) as usize, Content::default);
        image
    }

    fn planes_per_layer(&self) -> u32 {
        if self.format.class == Class::DepthStencil { 2 } else { 1 }
    }

    fn index(&self, place: Place) -> usize {
        let per_layer = self.planes_per_layer();
        (place.layer as usize)
            .saturating_mul(per_layer as usize)
            .saturating_add(usize::from(place.stencil && per_layer == 2))
    }

    pub fn content(&self, place: Place) -> Option<&Content> {
        self.planes.get(self.index(place))
    }

    pub fn content_mut(&mut self, place: Place) -> Option<&mut Content> {
        let index = self.index(place);
        self.planes.get_mut(index)
    }

    /// Every plane, with `place` moved to it.
    pub fn contents(&self, place: Place) -> impl Iterator<Item = (Place, &Content)> {
        let per_layer = self.planes_per_layer();
        let only_stencil = self.format.class == Class::Stencil;
        (0..).zip(&self.planes).map(move |(index, content): (u32, _)| {
            (Place { layer: index / per_layer, stencil: only_stencil || index % per_layer == 1, ..place }, content)
        })
    }

    pub fn size(&self) -> [u32; 3] {
        [self.width, self.height, self.depth]
    }

    pub fn rect(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    pub fn layer_bytes(&self) -> u64 {
        self.format.layer_bytes(self.width, self.height)
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.layer_bytes() * u64::from(self.depth) * u64::from(self.samples.max(1))
    }
}
