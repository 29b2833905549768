//! Scenes of many small things, each drawn with a call of its own.

use bench_scenes as scenes;
use rekindle::*;

use crate::{Frame, cleared, number};

pub const TINT_FRAGMENT: &str = "in vec2 tint; out vec4 color; void main() { color = vec4(tint, 1.0, 1.0); }";
pub const OBJECT: &[(&str, Attribute)] = &[("object", Attribute::Float32x4)];

fn tiles(device: &Device, count: usize) -> Result<Vec<Texture>> {
    (0..count).map(|index| device.texture([scenes::TILE; 2], &scenes::tile(index))).collect()
}

fn translation(x: f32, y: f32) -> [[f32; 4]; 4] {
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [x, y, 0.0, 1.0]]
}

pub fn strip<'a>(vertex: &'a str, fragment: &'a str) -> PipelineDesc<'a> {
    PipelineDesc { topology: Topology::TriangleStrip, ..PipelineDesc::new(vertex, fragment) }
}

pub async fn sprites(device: &Device) -> Result<Frame> {
    let regions: Vec<_> = tiles(device, number("textures", 1))?.iter().map(Region::of).collect();
    let mut movers = scenes::movers(number("count", 0));
    let mut sprites = Sprites::new(device).await?;
    let (fade, mut alpha) = (number("fading", 0) as u8, 255_u8);
    let one_by_one = query("push").is_some();
    for (mover, region) in movers.iter().zip(regions.iter().cycle()) {
        sprites.push(region, Sprite::at(mover.position));
    }
    Ok(Box::new(move |device| {
        alpha = alpha.wrapping_sub(fade) | 128;
        let moved = move |mover: &mut scenes::Mover| {
            mover.step();
            Sprite { rotation: mover.rotation, tint: [255, 255, 255, alpha], ..Sprite::at(mover.position) }
        };
        if one_by_one {
            sprites.clear();
            for (mover, region) in movers.iter_mut().zip(regions.iter().cycle()) {
                sprites.push(region, moved(mover));
            }
        } else if fade > 0 {
            sprites.clear();
            sprites.extend(&regions[0], movers.iter_mut().map(moved));
        } else {
            sprites.place(
                0,
                movers.iter_mut().map(moved).map(|Sprite { position: [x, y], rotation, .. }| [x, y, rotation]),
            );
        }
        device.pass(cleared(), |pass| sprites.draw(pass, &Camera::pixels(device.size())))
    }))
}

pub async fn objects(device: &Device) -> Result<Frame> {
    let (mut objects, moving) = (scenes::objects(number("count", 0)), query("moving").is_some());
    let vertex = format!("in vec4 object;{}", scenes::QUAD_VERTEX);
    let pipeline = device.pipeline(PipelineDesc { object: OBJECT, ..strip(&vertex, TINT_FRAGMENT) }).await?;
    Ok(Box::new(move |device| {
        if moving {
            objects.iter_mut().for_each(|[x, ..]| *x += 1.0 / 1024.0);
        }
        device.pass(cleared(), |pass| {
            pass.pipeline(&pipeline);
            for object in &objects {
                pass.draw_object(0..4, object);
            }
        })
    }))
}

pub async fn meshes(device: &Device) -> Result<Frame> {
    const VERTEX: &str = "in vec3 position; in mat4 model; void main() { gl_Position = model * vec4(position, 1); }";
    const FRAGMENT: &str = "out vec4 color; void main() { color = vec4(1); }";
    let corners = [[-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|[x, y]| [x / 128.0_f32, y / 128.0, 0.0]);
    let vertices = device.buffer(Usage::Vertex, &corners)?;
    let indices = device.buffer(Usage::Index, &[0_u16, 2, 1, 2, 3, 1])?;
    let buffers = &[Layout::vertex(&[("position", Attribute::Float32x3)])];
    let object = &[("model", Attribute::Mat4)];
    let pipeline = device.pipeline(PipelineDesc { buffers, object, ..PipelineDesc::new(VERTEX, FRAGMENT) }).await?;
    let mut objects = scenes::objects(number("count", 0));
    Ok(Box::new(move |device| {
        device.pass(cleared(), |pass| {
            pass.pipeline(&pipeline).geometry(&[&vertices], Some(&indices));
            for [x, y, ..] in &mut objects {
                *x += 1.0 / 1024.0;
                pass.draw_object(0..6, &translation(*x, *y));
            }
        })
    }))
}

/// As `workloads/models-raw.js`.
pub async fn models(device: &Device) -> Result<Frame> {
    const VERTEX: &str = "in vec2 corner; uniform mat4 model; out vec2 uv; out vec2 tint;
        void main() { uv = sign(corner); tint = vec2(1); gl_Position = model * vec4(corner, 0, 1); }";
    let (buffers, fragment) = (&[Layout::vertex(&[("corner", Attribute::Float32x2)])], scenes::mixed_fragment(0));
    let pipeline = device.pipeline(PipelineDesc { buffers, ..strip(VERTEX, &fragment) }).await?;
    let quad = |side: f32| device.buffer(Usage::Vertex, &[[0.0, 0.0], [side, 0.0], [0.0, side], [side, side]]);
    let meshes = (0..number("meshes", 0)).map(|i| quad((2 + i % 3) as f32 / 128.0)).collect::<Result<Vec<_>>>()?;
    let textures = tiles(device, number("textures", 0))?;
    let mut objects = scenes::objects(number("count", 0));
    Ok(Box::new(move |device| {
        device.pass(cleared(), |pass| {
            pass.pipeline(&pipeline);
            for (i, [x, y, ..]) in objects.iter_mut().enumerate() {
                *x += 1.0 / 1024.0;
                pass.geometry(&[&meshes[i % meshes.len()]], None).texture("picture", &textures[i % textures.len()]);
                pass.uniform("model", translation(*x, *y)).draw(0..4);
            }
        })
    }))
}

pub async fn mixed(device: &Device) -> Result<Frame> {
    let vertex = format!("uniform vec4 object;{}", scenes::QUAD_VERTEX);
    let mut pipelines = Vec::new();
    for fragment in (0..scenes::PIPELINES).map(scenes::mixed_fragment) {
        pipelines.push(device.pipeline(strip(&vertex, &fragment)).await?);
    }
    let textures = tiles(device, scenes::TEXTURES)?;
    let objects = scenes::objects(scenes::MIXED_DRAWS);
    Ok(Box::new(move |device| {
        device.pass(cleared(), |pass| {
            for (i, &object) in objects.iter().enumerate() {
                pass.pipeline(&pipelines[i % scenes::PIPELINES]).texture("picture", &textures[i % scenes::TEXTURES]);
                pass.uniform("object", object).draw(0..4);
            }
        })
    }))
}
