//! One tile of 50 pixels for each feature, each in a colour that the test knows.

use rekindle::{Attribute::*, *};

use crate::common::*;

type Tile = Box<dyn Fn(&mut Pass)>;

pub struct Features {
    tiles: Vec<Tile>,
    show: Pipeline,
    /// Redrawn in every frame.
    transient: (Texture, Target),
    steps: u8,
}

fn textured(pipeline: &Pipeline, texture: &Texture) -> Tile {
    let (pipeline, texture) = (pipeline.clone(), texture.clone());
    Box::new(move |pass| pass.pipeline(&pipeline).texture("t", &texture).draw(0..3))
}

fn sized(size: [u32; 2], format: Format) -> TextureDesc<'static> {
    TextureDesc { format, sampler: Sampler::NEAREST, ..size.into() }
}

impl Features {
    pub async fn new(device: &Device) -> Result<Features> {
        let show = show(device).await?;
        let mut tiles = uploads(device, &show).await?;
        tiles.extend(files(device, &show).await?);
        tiles.extend(drawn(device, &show).await?);
        tiles.extend(geometry(device).await?);
        let transient = device.blank_texture(TextureDesc { recovery: Recovery::Transient, ..[4, 4].into() })?;
        tiles.push(textured(&show, &transient));
        Ok(Features { tiles, show, transient: (transient.clone(), transient.target()?), steps: 0 })
    }
}

async fn uploads(device: &Device, show: &Pipeline) -> Result<Vec<Tile>> {
    let odd_rows = device.texture(sized([3, 3], Format::RGB8), &[[200_u8, 40, 10]; 9])?;
    let floats = device.texture(sized([1, 1], Format::RGBA32F), &[0.2_f32, 0.4, 0.8, 1.0])?;
    // Both of its colours are pure green, in 5:6:5.
    let compressed = device.texture(sized([4, 4], Format::BC1), &[0x07E0_u16, 0x07E0, 0, 0])?;
    let patched = device.texture(sized([5, 5], Format::RGBA8), &[[9_u8; 4]; 25])?;
    patched.view(0, 0).write(Rect::new(1, 1, 3, 3), &[[10_u8, 200, 200, 255]; 9])?;
    let mut tiles = Vec::from([odd_rows, floats, compressed, patched].map(|texture| textured(show, &texture)));

    let layers: Vec<_> = (0..6).map(|layer| [40 * layer, 100_u8, 50, 255]).collect();
    for (dimension, sampler, place) in [
        (Dimension::Array(6), "uniform sampler2DArray t;", "texture(t, vec3(uv, 1))"),
        (Dimension::Cube, "uniform samplerCube t;", "texture(t, vec3(0, -1, 0))"),
        (Dimension::D3(6), "uniform sampler3D t;", "texture(t, vec3(uv, 0.95))"),
    ] {
        let texture = device.texture(TextureDesc { dimension, ..sized([1, 1], Format::RGBA8) }, &layers)?;
        tiles.push(textured(&fill(device, sampler, place).await?, &texture));
    }
    let mipped = TextureDesc { mips: Mips::Generated, ..[2, 1].into() };
    let mipped = device.texture(mipped, &[[200_u8, 0, 100, 255], [0, 200, 100, 255]])?;
    tiles.push(textured(&fill(device, "uniform sampler2D t;", "textureLod(t, uv, 1.0)").await?, &mipped));
    let integers = device.texture(TextureDesc { format: Format::R16UI, ..[1, 1].into() }, &[51_000_u16])?;
    let unpack = fill(device, "uniform usampler2D t;", "vec4(float(texture(t, uv).r) / 65025.0, 0, 1, 1)").await?;
    tiles.push(textured(&unpack, &integers));
    Ok(tiles)
}

async fn files(device: &Device, show: &Pipeline) -> Result<Vec<Tile>> {
    let fetched = TextureDesc { recovery: Recovery::Fetched, ..Default::default() };
    let mut tiles = vec![
        textured(show, &device.load_texture("kept.png", Default::default()).await?),
        textured(show, &device.load_texture("fetched.png", fetched).await?),
        textured(show, &device.load_texture(&fetch("memory.png").await?[..], Default::default()).await?),
    ];
    let desc = BufferDesc { usage: Usage::Uniform, recovery: Recovery::Fetched, ..Default::default() };
    let block = device.load_buffer::<f32>(desc, "block.bin").await?;
    let pipeline =
        fill(device, "layout(std140) uniform Paint { vec4 paint; }; uniform int k[3];", "paint * float(k[1])").await?;
    tiles
        .push(Box::new(move |pass| pass.pipeline(&pipeline).block("Paint", &block).uniform("k", [0, 1, 0]).draw(0..3)));
    Ok(tiles)
}

async fn drawn(device: &Device, show: &Pipeline) -> Result<Vec<Tile>> {
    let two = "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;
        void main() { a = vec4(1, 0.6, 0, 1); b = vec4(0.2, 0, 0.6, 1); }";
    let two = device.pipeline(PipelineDesc { depth: Some(Depth::LESS), ..PipelineDesc::new(FILL, two) }).await?;
    let first = device.blank_texture(sized([8, 8], Format::RGBA8))?;
    let second = device.blank_texture(sized([8, 8], Format::RGBA16F))?;
    let colors = &[first.view(0, 0), second.view(0, 0)];
    let target = device.target(TargetDesc { colors, depth: DepthBuffer::Private, samples: 4, ..Default::default() })?;
    device.pass(BLACK.to(&target), |pass| pass.pipeline(&two).draw(0..3))?;

    // Each is the one before with its channels turned, so the last is right only if they come back in order.
    let turn = fill(device, "uniform sampler2D t;", "texture(t, uv).gbra").await?;
    let written = Recovery::regenerate(|_, texture: &Texture| texture.write(&[20_u8, 120, 220, 255]));
    let mut chain = device.blank_texture(TextureDesc { recovery: written, ..[1, 1].into() })?;
    for _ in 0..2 {
        let draw = textured(&turn, &chain);
        let recovery =
            Recovery::regenerate(move |device, texture: &Texture| device.pass(BLACK.to(&texture.target()?), &draw));
        chain = device.blank_texture(TextureDesc { recovery, ..[2, 2].into() })?;
    }
    Ok([first, second, chain].iter().map(|texture| textured(show, texture)).collect())
}

async fn geometry(device: &Device) -> Result<Vec<Tile>> {
    let vertex = "in vec2 position; in vec4 tint; in uvec2 shift; out vec4 v;
        void main() { v = tint + vec4(shift, 0, 0) / 255.0; gl_Position = vec4(position, 0, 1); }";
    let buffers = &[
        Layout::vertex(&[("position", Float32x2)]),
        Layout::vertex(&[("padding", Float32), ("tint", Unorm8x4)]),
        Layout::instance(&[("shift", Uint16x2)]),
    ];
    let fragment = "in vec4 v; out vec4 color; void main() { color = v; }";
    let arrays = device.pipeline(PipelineDesc { buffers, ..PipelineDesc::new(vertex, fragment) }).await?;
    let corners =
        Recovery::regenerate(|_, buffer: &Buffer| buffer.write(1, &[[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]]));
    let positions =
        device.buffer::<[f32; 2]>(BufferDesc { capacity: 4, recovery: corners, ..Default::default() }, &[])?;
    let tints = device.buffer(Usage::Vertex, &[[0_u8, 0, 0, 0, 10, 20, 30, 255]; 4])?;
    let shifts = device.buffer(Usage::Vertex, &[[0_u16, 0], [100, 200]])?;
    let indices = device.buffer(Usage::Index, &[0_u8, 1, 2, 3])?;

    let masks = PipelineDesc { stencil: Some(Stencil::write(3)), color_write: [false; 4], ..QUADS };
    let inside =
        PipelineDesc { stencil: Some(Stencil::test(Compare::Equal, 3)), blend: Some(Blend::ADDITIVE), ..QUADS };
    let outside = PipelineDesc { stencil: Some(Stencil::test(Compare::NotEqual, 3)), ..inside };
    let [masks, inside, outside] = [masks, inside, outside].map(|desc| device.pipeline(desc));
    let stencilled = [(masks.await?, 1.0), (inside.await?, 0.4), (outside.await?, 0.2)];
    let yellow = plain(device, [255, 255, 0])?;
    Ok(vec![
        Box::new(move |pass| {
            pass.pipeline(&arrays).geometry(&[&positions, &tints, &shifts], Some(&indices)).draw_instances(1..4, 1..2);
            pass.geometry(&[], None);
        }),
        Box::new(move |pass| {
            for (pipeline, shade) in &stencilled {
                pass.pipeline(pipeline)
                    .texture("t", &yellow)
                    .draw_object(0..4, &[[-1.0, -1.0, 2.0, 2.0], [*shade as f32; 4]]);
            }
        }),
    ])
}

impl App for Features {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        if let Event::Message { .. } = event {
            self.steps += 1;
            self.tiles.push(textured(&self.show, &plain(device, [255, self.steps, 255])?));
            device.request_redraw();
        }
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        device.pass(PassDesc::clear([0.6, 0.6, 0.6, 1.0]).to(&self.transient.1), |_| {})?;
        device.pass(BLACK, |pass| {
            let [width, height] = pass.size();
            for (index, tile) in (0..).zip(&self.tiles) {
                tile(pass.viewport(Rect::new(index % 8 * width / 8, index / 8 * height / 6, width / 8, height / 6)));
            }
        })?;
        device.emit("drawn", self.transient.0.is_wiped());
        Ok(())
    }
}
