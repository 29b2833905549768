//! What the Rust workloads draw. `workloads/scenes.js` gives the JavaScript ones the same numbers, and each row
//! compares the two pictures.

/// Width and height of every canvas.
pub const SIDE: u32 = 256;
/// Width and height of a sprite, and of a [`tile`].
pub const TILE: u32 = 4;
/// The draws of the mixed scene; draw `i` uses pipeline `i % PIPELINES` and texture `i % TEXTURES`.
pub const MIXED_DRAWS: usize = 5000;
/// See [`MIXED_DRAWS`].
pub const PIPELINES: usize = 12;
/// See [`MIXED_DRAWS`].
pub const TEXTURES: usize = 200;

/// A quad at `object.xy`, with its texture coordinate and `object.zw` as a tint. Declare `object` before it.
pub const QUAD_VERTEX: &str = "
out vec2 uv;
out vec2 tint;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    tint = object.zw;
    gl_Position = vec4(object.xy + uv / 64.0, 0.0, 1.0);
}";

/// The fragment shader of pipeline `index`.
pub fn mixed_fragment(index: usize) -> String {
    format!(
        "precision highp float;
        uniform sampler2D picture;
        in vec2 uv;
        in vec2 tint;
        out vec4 color;
        void main() {{ color = texture(picture, uv) * vec4(tint, {:?}, 1.0); }}",
        shade(index)
    )
}

/// How much blue pipeline `index` keeps.
pub fn shade(index: usize) -> f32 {
    (index + 5) as f32 / 16.0
}

/// Whole numbers below `bound`, the same on every run. Scenes divide them by powers of two, which is exact in `f32`.
fn random() -> impl FnMut(u32) -> f32 {
    let mut state = 1u32;
    move |bound| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((state >> 8) % bound) as f32
    }
}

/// One moving, turning sprite, in pixels from the top left.
#[derive(Clone, Copy)]
pub struct Mover {
    /// Its centre.
    pub position: [f32; 2],
    /// Pixels a frame.
    pub velocity: [f32; 2],
    /// Radians, clockwise.
    pub rotation: f32,
}

impl Mover {
    /// Moves on by one frame.
    #[inline]
    pub fn step(&mut self) {
        self.position[0] += self.velocity[0];
        self.position[1] += self.velocity[1];
        self.rotation += 1.0 / 64.0;
    }
}

/// The sprites' starting state.
pub fn movers(count: usize) -> Vec<Mover> {
    let mut below = random();
    let mover = |_| Mover {
        position: [below(4093) / 16.0, below(4093) / 16.0],
        velocity: [(below(17) - 8.0) / 64.0, (below(17) - 8.0) / 64.0],
        rotation: below(401) / 64.0,
    };
    (0..count).map(mover).collect()
}

/// Each object's place in clip space, then two colour channels.
pub fn objects(count: usize) -> Vec<[f32; 4]> {
    let mut below = random();
    (0..count)
        .map(|_| [below(251) / 128.0 - 1.0, below(251) / 128.0 - 1.0, below(251) / 256.0, below(251) / 256.0])
        .collect()
}

/// The RGBA pixels of small texture number `index`.
pub fn tile(index: usize) -> Vec<u8> {
    (0..TILE * TILE)
        .flat_map(|i| [(i % TILE * 85) as u8, (i / TILE * 85) as u8, (index * 37 + 40) as u8, 255])
        .collect()
}

/// Opaque RGBA pixels that do not compress.
pub fn noise(bytes: usize, seed: u32) -> Vec<u8> {
    (0..bytes as u32 / 4).flat_map(|i| ((i + seed).wrapping_mul(2_654_435_761) | 0xff00_0000).to_le_bytes()).collect()
}
