//! Sixteen textures of 1 MiB, of which the page chooses how many are in view.

use std::ops::Range;

use rekindle::*;

use crate::common::*;

pub struct Heavy {
    show: Pipeline,
    textures: Vec<Texture>,
    shown: Range<usize>,
    _fetched: Buffer,
}

impl Heavy {
    pub async fn new(device: &Device) -> Result<Heavy> {
        let mut random = fastrand::Rng::with_seed(1);
        let noise = |_| {
            let texels: Vec<_> = (0..512 * 512).map(|_| random.u32(..) | 0xFF00_0000).collect();
            device.texture([512, 512], &texels)
        };
        let fetched = BufferDesc { recovery: Recovery::Fetched, ..Default::default() };
        let _fetched = device.load_buffer::<u8>(fetched, "large.bin").await?;
        let mut textures = Vec::new();
        for (url, recovery) in [("large-kept.png", Recovery::Kept), ("large-fetched.png", Recovery::Fetched)] {
            textures.push(device.load_texture(url, TextureDesc { recovery, ..Default::default() }).await?);
        }
        textures.extend((2..16).map(noise).collect::<Result<Vec<_>>>()?);
        Ok(Heavy { show: show(device).await?, textures, shown: 0..16, _fetched })
    }

    fn tiles(&self, pass: &mut Pass) {
        for (index, texture) in (0..).zip(&self.textures[self.shown.clone()]) {
            let tile = Rect::new(index % 4 * 100, index / 4 * 75, 100, 75);
            pass.viewport(tile).pipeline(&self.show).texture("t", texture).draw(0..3);
        }
    }
}

impl App for Heavy {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        match event {
            Event::Message { name, value } if name == "row" => {
                let first = value.as_f64().unwrap_or(0.0) as usize * 4;
                self.shown = first..first + 4;
                device.request_redraw();
            }
            // Right after a restore, when stand-ins are showing.
            Event::Message { .. } | Event::Restored if query("copies").is_some() => {
                let copy = device.blank_texture([400, 300])?;
                device.pass(BLACK.to(&copy.target()?), |pass| self.tiles(pass))?;
                let reads = (copy.read(), device.screenshot());
                spawn(device, async |device| {
                    device.emit("copies", vec![outcome(reads.0.await), outcome(reads.1.await)]);
                    Ok(())
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        device.pass(BLACK, |pass| self.tiles(pass))?;
        device.emit("drawn", true);
        Ok(())
    }
}
