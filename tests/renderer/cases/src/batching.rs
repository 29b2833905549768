//! Draws the same thousand quads in several ways, and tells the page the picture and the cost of each.

use std::cell::Cell;
use std::rc::Rc;

use rekindle::*;

use crate::common::*;

const QUAD_WAYS: [&str; 5] = ["each", "slice", "alternating", "sorted", "growing"];
const SPRITE_WAYS: [&str; 6] = ["sprites", "many textures", "particles", "a texture each", "scattered", "placed"];

pub async fn start(device: &Device) -> Result<impl App + use<>> {
    let pipeline = device.pipeline(QUADS).await?;
    let whites = (0..20).map(|_| plain(device, [255; 3])).collect::<Result<Vec<_>>>()?;
    let mut sprites = Sprites::new(device).await?;
    // 40 by 30 cells, which are 10 pixels each on the tests' canvas.
    let cells =
        || (0..1200_u16).map(|at| (f32::from(at % 40), f32::from(at / 40), [at as u8, (at / 5) as u8, 99, 255]));
    let quads: Vec<Quad> = cells()
        .map(|(x, y, tint)| [[x / 20.0 - 1.0, 1.0 - y / 15.0, 0.05, -1.0 / 15.0], tint.map(|c| f32::from(c) / 255.0)])
        .collect();

    let colored = cells().map(|(_, _, [red, green, blue, _])| Ok(Region::of(&plain(device, [red, green, blue])?)));
    let colored = colored.collect::<Result<Vec<_>>>()?;

    let way = Rc::new(Cell::new(QUAD_WAYS[0]));
    let current = way.clone();
    spawn(device, async move |device| {
        // The first frame's counts include start-up.
        device.screenshot().await?;
        for name in QUAD_WAYS.into_iter().chain(SPRITE_WAYS) {
            way.set(name);
            let picture = hash(device.screenshot().await?.bytes());
            let Counts { draws, instances, uploaded_bytes, crossings } = device.stats().last;
            let numbers = [picture.into(), draws.into(), instances as f64, uploaded_bytes as f64, crossings.into()];
            device.emit(name, numbers.to_vec());
        }
        device.emit("done", true);
        Ok(())
    });
    Ok(move |device: &Device| {
        let way = current.get();
        let sprite = |(x, y, tint): (f32, f32, _)| Sprite {
            scale: [10.0; 2],
            tint,
            ..Sprite::at([x * 10.0 + 5.0, y * 10.0 + 5.0])
        };
        if way != "placed" {
            sprites.clear();
        }
        match way {
            "particles" => {
                // Layers that have had no sprite yet, so that they grow. The later half is drawn below.
                let above = cells().map(|cell| Sprite { layer: 3, ..sprite(cell) });
                let below = above.clone().map(|above| Sprite { tint: [255; 4], layer: 2, ..above });
                sprites.extend(&Region::of(&whites[0]), above.chain(below));
            }
            "a texture each" | "scattered" => {
                for (index, (cell, region)) in cells().zip(&colored).enumerate() {
                    let white = Sprite { tint: [255; 4], ..sprite(cell) };
                    let is_astray = way == "scattered" && index < 900;
                    sprites.push(
                        region,
                        if is_astray { Sprite { position: [50.0; 2], rotation: 0.5, ..white } } else { white },
                    );
                }
            }
            "placed" => {
                // Too few poses, too many, and a layer that is not there.
                sprites.place(0, cells().take(900).map(|cell| sprite(cell).position).map(|[x, y]| [x, y, 0.0]));
                (1..10).for_each(|layer| sprites.place(layer, std::iter::repeat([50.0, 50.0, 0.5])));
            }
            _ => {
                for (index, sprite) in cells().map(sprite).enumerate() {
                    let region = Region::of(&whites[if way == "sprites" { index % 8 } else { index / 60 }]);
                    sprites.push(&region, Sprite { layer: 1, ..sprite });
                    // Pushed later, and drawn below.
                    if way == "many textures" {
                        sprites.push(&Region::of(&whites[0]), Sprite { tint: [255; 4], ..sprite });
                    }
                }
            }
        }
        device.pass(BLACK, |pass| match way {
            _ if SPRITE_WAYS.contains(&way) => sprites.draw(pass, &Camera::pixels(device.size())),
            "slice" => pass.pipeline(&pipeline).texture("t", &whites[0]).draw_objects(0..4, &quads),
            _ => {
                if way == "sorted" {
                    pass.sort();
                }
                for (index, quad) in quads.iter().enumerate() {
                    if way == "growing" && index == 600 {
                        std::mem::forget(std::hint::black_box(Vec::<u8>::with_capacity(32 << 20)));
                    }
                    let texture = &whites[if matches!(way, "alternating" | "sorted") { index % 2 } else { 0 }];
                    pass.pipeline(&pipeline).texture("t", texture).draw_object(0..4, quad);
                }
            }
        })
    })
}
