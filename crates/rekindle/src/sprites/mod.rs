//! A sprite layer, written on the public API.

mod shaders;

use bytemuck::{Pod, Zeroable};

use self::shaders::{FLAGS, PREMULTIPLIED, SLOTS, VERTEX, WIDTHS, fragment};
use crate::{Attribute, Blend, Camera, Device, List, Pass, Pipeline, PipelineDesc, Rect, Result, Texture, Topology};

/// A part of a texture, such as one picture of an atlas.
#[derive(Clone)]
pub struct Region {
    texture: Texture,
    corners: [u16; 4],
    size: [f32; 2],
    /// [`PREMULTIPLIED`], or zero.
    flags: u32,
}

impl Region {
    /// The texels of `rect`. What lies outside the texture is left out.
    pub fn new(texture: &Texture, rect: Rect) -> Region {
        let [width, height] = texture.size();
        let (right, bottom) =
            (rect.x.saturating_add(rect.width).min(width), rect.y.saturating_add(rect.height).min(height));
        let (left, top) = (rect.x.min(right), rect.y.min(bottom));
        let unorm = |at: u32, side: u32| ((u64::from(at) * 0xFFFF + u64::from(side / 2)) / u64::from(side)) as u16;
        Region {
            texture: texture.clone(),
            corners: [unorm(left, width), unorm(top, height), unorm(right, width), unorm(bottom, height)],
            size: [(right - left) as f32, (bottom - top) as f32],
            flags: if texture.is_premultiplied() { PREMULTIPLIED } else { 0 },
        }
    }

    /// A whole texture.
    pub fn of(texture: &Texture) -> Region {
        Region::new(texture, Rect::of(texture.size()))
    }

    /// Its width and height in texels.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }
}

/// Where and how a [`Region`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Its centre, in the world: `x` to the right and `y` down.
    pub position: [f32; 2],
    /// World units per texel. A negative scale mirrors it.
    pub scale: [f32; 2],
    /// Clockwise about its centre, in radians.
    pub rotation: f32,
    /// Multiplies its red, green, blue and alpha.
    pub tint: [u8; 4],
    /// Higher layers are drawn over lower ones, and within a layer later sprites over earlier ones.
    pub layer: u8,
}

impl Sprite {
    /// A plain sprite of layer 0 at `position`.
    #[inline(always)]
    pub const fn at(position: [f32; 2]) -> Sprite {
        Sprite { position, scale: [1.0; 2], rotation: 0.0, tint: [255; 4], layer: 0 }
    }

    /// Itself, made again from its numbers. Copied whole, it would be read from memory, which waits for recent writes.
    #[inline(always)]
    fn in_registers(&self) -> Sprite {
        let Sprite { position: [x, y], scale: [scale_x, scale_y], rotation, tint, layer } = *self;
        Sprite { position: [x, y], scale: [scale_x, scale_y], rotation, tint, layer }
    }

    #[inline(always)]
    fn parts(self, region: &Region, slot: u32) -> (Motion, Look) {
        let Sprite { position: [x, y], scale: [scale_x, scale_y], rotation, tint, .. } = self;
        (
            Motion::new(x, y, rotation, slot | region.flags),
            Look { size: [region.size[0] * scale_x, region.size[1] * scale_y], region: region.corners, tint },
        )
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Motion {
    position: [f32; 2],
    turn: u32,
}

impl Motion {
    #[inline(always)]
    fn new(x: f32, y: f32, rotation: f32, flags: u32) -> Motion {
        Motion { position: [x, y], turn: rotation.to_bits() & !FLAGS | flags }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Look {
    size: [f32; 2],
    region: [u16; 4],
    tint: [u8; 4],
}

/// The sprites from `start` on, until the next run, which use no more textures than one draw can.
struct Run {
    start: u32,
    /// Where its textures start in the layer's.
    textures: usize,
}

struct Layer {
    instances: List<Motion, Look>,
    runs: Vec<Run>,
    textures: Vec<Texture>,
    /// The identity of each texture of the last run.
    slots: [usize; SLOTS.len()],
    /// By [`hint_of`]: the slot that a texture probably has.
    hints: [u8; 256],
}

#[inline(always)]
fn hint_of(identity: usize) -> usize {
    ((identity as u32).wrapping_mul(0x9E37_79B1) >> 24) as usize
}

/// A list of sprites. Sprites of up to 16 textures, in any order, go in one draw.
pub struct Sprites {
    /// One for each of [`WIDTHS`].
    pipelines: Vec<Pipeline>,
    layers: Vec<Layer>,
}

impl Sprites {
    /// An empty list, whose sprites are drawn over what is there.
    pub async fn new(device: &Device) -> Result<Sprites> {
        Sprites::with_blend(device, Blend::PREMULTIPLIED).await
    }

    /// An empty list with another blend, such as [`Blend::ADDITIVE`]. Its fragments are premultiplied.
    pub async fn with_blend(device: &Device, blend: Blend) -> Result<Sprites> {
        let fragments = WIDTHS.map(fragment);
        let started = fragments.each_ref().map(|fragment| {
            device.pipeline(PipelineDesc {
                label: "sprites",
                object: &[
                    ("motion", Attribute::Uint32x3),
                    ("shape", Attribute::Uint32x4),
                    ("tint", Attribute::Unorm8x4),
                ],
                topology: Topology::TriangleStrip,
                blend: Some(blend),
                ..PipelineDesc::new(VERTEX, fragment)
            })
        });
        let mut pipelines = Vec::new();
        for pipeline in started {
            pipelines.push(pipeline.await?);
        }
        Ok(Sprites { pipelines, layers: Vec::new() })
    }

    /// Removes every sprite, and keeps the memory for the next ones.
    pub fn clear(&mut self) {
        for layer in &mut self.layers {
            layer.instances.clear();
            layer.runs.clear();
            layer.textures.clear();
            layer.slots = Default::default();
        }
    }

    /// Adds a sprite.
    #[inline(always)]
    pub fn push(&mut self, region: &Region, sprite: Sprite) {
        if let Some(layer) = self.layers.get_mut(usize::from(sprite.layer))
            && let Some(slot) = layer.guess(&region.texture)
            && let (motion, look) = sprite.in_registers().parts(region, slot)
            && layer.instances.push_within_capacity(motion, look)
        {
            return;
        }
        self.push_first(region, sprite.in_registers());
    }

    /// Adds many sprites of one region, such as particles. It is faster than [`Sprites::push`] if they share a layer.
    pub fn extend(&mut self, region: &Region, sprites: impl IntoIterator<Item = Sprite>) {
        let mut sprites = sprites.into_iter();
        let mut next = sprites.next();
        while let Some(first) = next {
            let (list, slot) = self.push_first(region, first);
            next = fill(list, region, slot, first.layer, &mut sprites);
        }
    }

    /// Gives each sprite of a layer a new `[x, y, rotation]`, in the order in which they were added, and keeps the rest
    /// of it. This is the fastest way to move them. It stops at the last sprite, or the last of `poses`.
    pub fn place(&mut self, layer: u8, poses: impl IntoIterator<Item = [f32; 3]>) {
        if let Some(Layer { instances, .. }) = self.layers.get_mut(usize::from(layer)) {
            instances.update(poses, |motion, [x, y, rotation]| {
                *motion = Motion::new(x, y, rotation, motion.turn & FLAGS);
            });
        }
    }

    /// All that is rare is in this one call, since a browser saves the loop's registers around each.
    /// Gives the list that the sprite went to, and the slot of its texture.
    #[cold]
    #[inline(never)]
    fn push_first(&mut self, region: &Region, sprite: Sprite) -> (&mut List<Motion, Look>, u32) {
        let index = usize::from(sprite.layer);
        self.layers.resize_with(self.layers.len().max(index + 1), Layer::new);
        let layer = &mut self.layers[index];
        let slot = layer.find_or_add(&region.texture);
        let (motion, look) = sprite.parts(region, slot);
        layer.instances.push(motion, look);
        (&mut layer.instances, slot)
    }

    /// Draws the sprites, which stay in the list. It changes the pass's pipeline and geometry.
    pub fn draw<'a>(&'a self, pass: &mut Pass<'a>, camera: &Camera) {
        let view = camera.matrix(pass);
        pass.uniform("view", view).geometry(&[], None);
        // The slots that a run does not use need some texture too, and keep whichever they have.
        let mut filled = 0;
        for Layer { instances, runs, textures, .. } in &self.layers {
            let end = Run { start: instances.len(), textures: textures.len() };
            for (run, next) in runs.iter().zip(runs.iter().skip(1).chain([&end])) {
                let textures = &textures[run.textures..next.textures];
                let narrowest = WIDTHS.iter().filter(|&&slots| slots < textures.len()).count();
                let (pipeline, slots) = (&self.pipelines[narrowest], WIDTHS[narrowest]);
                let count = if slots > filled { slots } else { textures.len() };
                filled = filled.max(slots);
                for (name, texture) in SLOTS[..count].iter().zip(textures.iter().cycle()) {
                    pass.texture(name, texture);
                }
                pass.pipeline(pipeline).draw_list(0..4, instances, run.start..next.start);
            }
        }
    }
}

/// Takes sprites for as long as they are of this layer and the list has room, and gives the next.
///
/// The loop calls nothing, and as parameters the list and the region overlap nothing, so they stay in registers.
#[inline(never)]
fn fill(
    list: &mut List<Motion, Look>,
    region: &Region,
    slot: u32,
    layer: u8,
    sprites: &mut impl Iterator<Item = Sprite>,
) -> Option<Sprite> {
    sprites.find_map(|sprite| {
        let (motion, look) = sprite.in_registers().parts(region, slot);
        (sprite.layer != layer || !list.push_within_capacity(motion, look)).then(|| sprite.in_registers())
    })
}

impl Layer {
    fn new() -> Layer {
        let (instances, runs, textures, slots) = Default::default();
        Layer { instances, runs, textures, slots, hints: [0; 256] }
    }

    /// A texture's slot, if it is found at once. A search would branch, and textures in a random order defeat prediction.
    #[inline(always)]
    fn guess(&self, texture: &Texture) -> Option<u32> {
        let identity = texture.identity();
        let slot = usize::from(self.hints[hint_of(identity)]) % SLOTS.len();
        (self.slots[slot] == identity).then_some(slot as u32)
    }

    fn find_or_add(&mut self, texture: &Texture) -> u32 {
        let found = self.slots.iter().position(|&identity| identity == texture.identity());
        let slot = found.map_or_else(|| self.add_texture(texture), |slot| slot as u32);
        self.hints[hint_of(texture.identity())] = slot as u8;
        slot
    }

    fn add_texture(&mut self, texture: &Texture) -> u32 {
        let slot = self.runs.last().map_or(0, |run| (self.textures.len() - run.textures) % SLOTS.len());
        if slot == 0 {
            self.runs.push(Run { start: self.instances.len(), textures: self.textures.len() });
            self.slots = Default::default();
        }
        self.slots[slot] = texture.identity();
        self.textures.push(texture.clone());
        slot as u32
    }
}
