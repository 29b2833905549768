//! Changes a list of quads at random between frames, and tells the page the picture and the uploads of each.
//!
//! `?way=` says how they are drawn: as a `slice`, which is always uploaded whole, as `objects`, or as a `list`.
//! `?into=` puts a `kept` or `transient` target between them and the canvas. With `?losses` the context is lost too.

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;
use rekindle::*;

use crate::common::*;

const FRAMES: u32 = 22;
/// A list of more than 1,024 has a buffer of its own.
const FIRST_COUNT: usize = 1100;

fn quad(random: &mut Rng) -> Quad {
    let [x, y, red, green] = [(); 4].map(|()| random.f32());
    [[x * 1.9 - 1.0, y * 1.9 - 1.0, 0.03, 0.03], [red, green, 1.0, 1.0]]
}

fn change(quads: &mut Vec<Quad>, random: &mut Rng) {
    let (index, other) = (random.usize(..quads.len()), quad(random));
    match random.u8(..8) {
        0 | 1 => quads[index][0] = other[0],
        2 | 3 => quads[index][1] = other[1],
        4 => quads.truncate(index.max(900)),
        5 => quads.extend((0..random.u32(..900)).map(|_| quad(random))),
        _ => {}
    }
}

pub async fn start(device: &Device) -> Result<impl App + use<>> {
    let (pipeline, show, white) = (device.pipeline(QUADS).await?, show(device).await?, plain(device, [255; 3])?);
    let (way, into) = (query("way").unwrap_or_default(), query("into"));
    let recovery = if into.as_deref() == Some("transient") { Recovery::Transient } else { Recovery::Kept };
    let texture = device.blank_texture(TextureDesc { recovery, ..device.size().into() })?;
    let target = device.target(TargetDesc { colors: &[texture.view(0, 0)], ..Default::default() })?;

    let mut random = Rng::with_seed(1);
    let quads = Rc::new(RefCell::new((0..FIRST_COUNT).map(|_| quad(&mut random)).collect::<Vec<_>>()));
    let changing = quads.clone();
    spawn(device, async move |device| {
        for frame in 0..FRAMES {
            let picture = hash(device.screenshot().await?.bytes());
            device.emit("frame", vec![picture.into(), device.stats().last.uploaded_bytes as f64]);
            // The last frames are alike, so that the page finds the app with nothing left to upload.
            if frame < FRAMES - 2 {
                change(&mut changing.borrow_mut(), &mut random);
            }
            if query("losses").is_some() && frame % 10 == 5 {
                device.simulate_loss();
            }
        }
        device.emit("done", true);
        Ok(())
    });

    let mut list = List::default();
    Ok(move |device: &Device| {
        let quads = quads.borrow();
        list.clear();
        quads.iter().for_each(|&[place, tint]| list.push(place, tint));
        let target = into.is_some().then_some(&target);
        // Two passes, so that the second one's objects move when the first one's grow.
        for (desc, part) in [(BLACK, 0..quads.len() / 2), (PassDesc::default(), quads.len() / 2..quads.len())] {
            device.pass(PassDesc { target, ..desc }, |pass| {
                pass.pipeline(&pipeline).texture("t", &white);
                match way.as_str() {
                    "slice" => pass.draw_objects(0..4, &quads[part]),
                    "list" => pass.draw_list(0..4, &list, part.start as u32..part.end as u32),
                    _ => quads[part].iter().for_each(|quad| pass.draw_object(0..4, quad)),
                }
            })?;
        }
        target.map_or(Ok(()), |_| device.pass(BLACK, |pass| pass.pipeline(&show).texture("t", &texture).draw(0..3)))
    })
}
