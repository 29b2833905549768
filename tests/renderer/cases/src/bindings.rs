//! Sets and draws in a seeded random order, one pixel a draw, and tells the page what came out and what should have.

use std::collections::BTreeSet;

use fastrand::Rng;
use rekindle::*;

use crate::common::*;

const DRAWS: usize = 200;

/// What is set, as indices into [`Scene`] or as the values themselves.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Set {
    pipeline: usize,
    texture: usize,
    mesh: usize,
    tint: u8,
    /// One element of the array, or both.
    gains: (u8, Option<u8>),
}

struct Scene {
    /// `tint` is a `vec4` in the first two, and a `uint` in the third.
    pipelines: Vec<Pipeline>,
    textures: Vec<Texture>,
    meshes: Vec<Buffer>,
    aside: Target,
}

impl Set {
    fn color(self) -> [u8; 4] {
        let blue = self.gains.0 + self.gains.1.unwrap_or(0) + 16 * self.mesh as u8;
        [50 * self.texture as u8, self.tint, blue, self.pipeline as u8]
    }

    /// Changes one thing at random, often to what it was.
    fn change(&mut self, random: &mut Rng, scene: &Scene, pass: &mut Pass) {
        let what = random.u8(..5);
        match what {
            0 => self.pipeline = random.usize(..3),
            1 => self.texture = random.usize(..2),
            2 => self.mesh = random.usize(..2),
            3 => self.tint = random.u8(..2),
            _ => self.gains = (random.u8(1..3), random.bool().then_some(4)),
        }
        self.apply(what, scene, pass);
    }

    fn apply(self, what: u8, scene: &Scene, pass: &mut Pass) {
        match (what, self.gains) {
            (0, _) => self.apply(3, scene, pass.pipeline(&scene.pipelines[self.pipeline])),
            (1, _) => _ = pass.texture("t", &scene.textures[self.texture]),
            (2, _) => _ = pass.geometry(&[&scene.meshes[self.mesh]], None),
            (3, _) if self.pipeline == 2 => _ = pass.uniform("tint", u32::from(self.tint)),
            (3, _) => _ = pass.uniform("tint", [f32::from(self.tint); 4]),
            (_, (first, None)) => _ = pass.uniform("gains", [f32::from(first)]),
            (_, (first, Some(second))) => _ = pass.uniform("gains", [first, second].map(f32::from)),
        }
    }
}

impl Scene {
    async fn new(device: &Device) -> Result<Scene> {
        let vertex = format!(
            "in float shade, column; out float blue; void main() {{
                blue = shade; gl_PointSize = 1.0; gl_Position = vec4((column + 0.5) / {DRAWS}.0 * 2.0 - 1.0, 0, 0, 1); }}"
        );
        let mut pipelines = Vec::new();
        for (index, tint) in ["vec4", "vec4", "uint"].into_iter().enumerate() {
            let fragment = format!(
                "uniform sampler2D t; uniform {tint} tint; uniform float gains[2]; in float blue; out vec4 color;
                void main() {{
                    color = vec4(texture(t, vec2(0)).r * 255.0, float(tint), blue + gains[0] + gains[1], {index}) / 255.0; }}"
            );
            let desc = PipelineDesc {
                buffers: &[Layout::vertex(&[("shade", Attribute::Float32)])],
                object: &[("column", Attribute::Float32)],
                topology: Topology::Points,
                ..PipelineDesc::new(&vertex, &fragment)
            };
            pipelines.push(device.pipeline(desc).await?);
        }
        let textures = vec![plain(device, [0; 3])?, plain(device, [50; 3])?];
        Ok(Scene { pipelines, textures, meshes: Vec::new(), aside: device.blank_texture([1, 1])?.target()? })
    }

    /// Draws one pixel with each of the sets that it gives. With `nests`, other passes come between them.
    fn record(&self, device: &Device, random: &mut Rng, nests: bool, pass: &mut Pass) -> Vec<Set> {
        let mut set = Set { gains: (1, None), ..Set::default() };
        (0..5).for_each(|what| set.apply(what, self, pass));
        let draw = |column: usize| {
            (0..random.u8(..4)).for_each(|_| set.change(random, self, pass));
            if nests && random.u8(..10) == 0 {
                let other = Set { pipeline: random.usize(..3), tint: 9, gains: (7, Some(7)), ..set };
                let nested = device.pass(BLACK.to(&self.aside), |pass| {
                    (0..5).for_each(|what| other.apply(what, self, pass));
                    pass.draw_object(0..1, &0_f32);
                });
                nested.unwrap();
            }
            pass.draw_object(0..1, &(column as f32));
            set
        };
        (0..DRAWS).map(draw).collect()
    }
}

pub async fn start(device: &Device) -> Result<impl App + use<>> {
    let mut scene = Scene::new(device).await?;
    let row = device.blank_texture([DRAWS as u32, 1])?;
    let target = row.target()?;
    for seed in 0..24 {
        let (mut random, sorts, nests) = (Rng::with_seed(seed), seed % 2 == 1, seed % 3 == 0);
        // New buffers, so that vertex arrays come and go.
        scene.meshes = vec![device.buffer(Usage::Vertex, &[0_f32])?, device.buffer(Usage::Vertex, &[16_f32])?];
        device.present();
        let mut sets = Vec::new();
        device.pass(BLACK.to(&target), |pass| {
            sets = scene.record(device, &mut random, nests, if sorts { pass.sort() } else { pass });
        })?;
        device.present();
        let draws = device.stats().last.draws;
        let colors: Vec<u8> = sets.iter().flat_map(|set| set.color()).collect();
        sets.dedup();
        let fewest = if sorts { BTreeSet::from_iter(sets).len() } else { sets.len() } as u32;
        // The draws of the passes inside would count too.
        let counts = if nests { [0; 2] } else { [draws, fewest] };
        device.emit("pass", vec![hash(row.read().await?.bytes()), hash(&colors), counts[0], counts[1]]);
    }
    device.emit("done", true);
    Ok(idle)
}
