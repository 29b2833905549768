//! A sprite layer, written on the public API.

use bytemuck::{Pod, Zeroable};

use crate::{Attribute, Blend, Camera, Device, List, Pass, Pipeline, PipelineDesc, Rect, Result, Texture, Topology};

/// How many textures one draw can mix.
const SLOTS: [&str; 8] = ["t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7"];
/// The lowest bits of the rotation hold the slot, and whether its texture is premultiplied.
const FLAGS: u32 = 15;
const PREMULTIPLIED: u32 = 8;

const VERTEX: &str = "\
in uvec3 motion;in vec2 size;in vec4 region,tint;uniform mat3x2 view;out vec2 uv;out vec4 color;flat out uint flags;
void main(){
vec2 corner=vec2(gl_VertexID&1,gl_VertexID>>1),p=(corner-.5)*size;
float a=uintBitsToFloat(motion.z&~15u),c=cos(a),s=sin(a);
uv=mix(region.xy,region.zw,corner);color=vec4(tint.rgb*tint.a,tint.a);flags=motion.z&15u;
gl_Position=vec4(view*vec3(uintBitsToFloat(motion.xy)+mat2(c,s,-s,c)*p,1),0,1);}";

macro_rules! fragment {
    ($samplers:literal, $sample:literal) => {
        concat!(
            "in vec2 uv;in vec4 color;flat in uint flags;out vec4 o;uniform sampler2D ",
            $samplers,
            ";void main(){vec4 t;",
            $sample,
            "if(flags<8u)t.rgb*=t.a;o=t*color;}"
        )
    };
}

const ONE_TEXTURE: &str = fragment!("t0", "t=texture(t0,uv);");
const MANY_TEXTURES: &str = fragment!(
    "t0,t1,t2,t3,t4,t5,t6,t7",
    "vec2 x=dFdx(uv),y=dFdy(uv);\n#define T(n) t=textureGrad(n,uv,x,y);break;\n\
     switch(flags&7u){case 0u:T(t0)case 1u:T(t1)case 2u:T(t2)case 3u:T(t3)\
     case 4u:T(t4)case 5u:T(t5)case 6u:T(t6)default:T(t7)}"
);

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
        let Sprite { position, scale: [scale_x, scale_y], rotation, tint, .. } = self;
        (
            Motion { position, turn: rotation.to_bits() & !FLAGS | slot | region.flags },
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

#[derive(Default)]
struct Layer {
    instances: List<Motion, Look>,
    runs: Vec<Run>,
    textures: Vec<Texture>,
    /// The identity of each texture of the last run.
    slots: [usize; SLOTS.len()],
}

/// A list of sprites. Sprites of up to eight textures, in any order, go in one draw.
pub struct Sprites {
    one_texture: Pipeline,
    many_textures: Pipeline,
    layers: Vec<Layer>,
}

impl Sprites {
    /// An empty list, whose sprites are drawn over what is there.
    pub async fn new(device: &Device) -> Result<Sprites> {
        Sprites::with_blend(device, Blend::PREMULTIPLIED).await
    }

    /// An empty list with another blend, such as [`Blend::ADDITIVE`]. Its fragments are premultiplied.
    pub async fn with_blend(device: &Device, blend: Blend) -> Result<Sprites> {
        let start = |fragment| {
            device.pipeline(PipelineDesc {
                label: "sprites",
                object: &[
                    ("motion", Attribute::Uint32x3),
                    ("size", Attribute::Float32x2),
                    ("region", Attribute::Unorm16x4),
                    ("tint", Attribute::Unorm8x4),
                ],
                topology: Topology::TriangleStrip,
                blend: Some(blend),
                ..PipelineDesc::new(VERTEX, fragment)
            })
        };
        let (one, many) = (start(ONE_TEXTURE), start(MANY_TEXTURES));
        Ok(Sprites { one_texture: one.await?, many_textures: many.await?, layers: Vec::new() })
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
            && let Some(slot) = layer.slot(&region.texture)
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

    /// All that is rare is in this one call, since a browser saves the loop's registers around each.
    /// Gives the list that the sprite went to, and the slot of its texture.
    #[cold]
    #[inline(never)]
    fn push_first(&mut self, region: &Region, sprite: Sprite) -> (&mut List<Motion, Look>, u32) {
        let index = usize::from(sprite.layer);
        self.layers.resize_with(self.layers.len().max(index + 1), Layer::default);
        let layer = &mut self.layers[index];
        let slot = layer.slot(&region.texture).unwrap_or_else(|| layer.add_texture(&region.texture));
        let (motion, look) = sprite.parts(region, slot);
        layer.instances.push(motion, look);
        (&mut layer.instances, slot)
    }

    /// Draws the sprites, which stay in the list. It changes the pass's pipeline and geometry.
    pub fn draw<'a>(&'a self, pass: &mut Pass<'a>, camera: &Camera) {
        let view = camera.matrix(pass);
        pass.uniform("view", view).geometry(&[], None);
        for Layer { instances, runs, textures, .. } in &self.layers {
            let end = Run { start: instances.len(), textures: textures.len() };
            for (run, next) in runs.iter().zip(runs.iter().skip(1).chain([&end])) {
                let textures = &textures[run.textures..next.textures];
                let (pipeline, slots) =
                    if textures.len() == 1 { (&self.one_texture, 1) } else { (&self.many_textures, 8) };
                for (name, texture) in SLOTS.iter().take(slots).zip(textures.iter().cycle()) {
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
    #[inline(always)]
    fn slot(&self, texture: &Texture) -> Option<u32> {
        let identity = texture.identity();
        if self.slots[0] == identity {
            return Some(0);
        }
        // With no branch for each slot: textures in a random order would defeat its prediction.
        let [_, a, b, c, d, e, f, g] = self.slots;
        let is = |slot, index: u32| u32::from(slot == identity) * index;
        Some(is(a, 1) | is(b, 2) | is(c, 3) | is(d, 4) | is(e, 5) | is(f, 6) | is(g, 7)).filter(|&slot| slot != 0)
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
