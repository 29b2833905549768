//! Tells the page what it hears and what its clock says, and reads back on request.

use rekindle::*;

use crate::common::*;

pub struct Probe {
    kept: Texture,
    transient: Texture,
    seconds: f32,
}

impl Probe {
    pub async fn new(device: &Device) -> Result<Probe> {
        let kept = device.blank_texture(TextureDesc { format: Format::RGBA32F, ..[2, 2].into() })?;
        device.pass(PassDesc::clear([0.25, -2.0, 1e6, 1.0]).to(&kept.target()?), |_| {})?;
        let transient = device.texture(TextureDesc { recovery: Recovery::Transient, ..[1, 1].into() }, &[7_u32])?;
        Ok(Probe { kept, transient, seconds: 0.0 })
    }

    fn obey(&mut self, device: &Device, order: &str, count: u32) -> Result {
        match order {
            "animate" => device.set_redraw(Redraw::Continuous),
            "devices" => spawn(device, async move |device| make_devices(device, count).await),
            _ => {
                let read = if order.contains("transient") { self.transient.read() } else { self.kept.read() };
                if order.contains("overwrite") {
                    self.kept.write(&[0.0_f32; 16])?;
                }
                if order.contains("lose") {
                    device.simulate_loss();
                }
                spawn(device, async |device| {
                    let first =
                        |pixels: Pixels| pixels.floats().iter().take(4).map(|&c| c.into()).collect::<Vec<f64>>();
                    device.emit(
                        "read",
                        read.await.map_or_else(|error| error.kind().into(), |it| JsValue::from(first(it))),
                    );
                    Ok(())
                });
            }
        }
        Ok(())
    }
}

/// Tells the page how many of them drew the right pixel.
async fn make_devices(device: &Device, count: u32) -> Result {
    let mut right = 0;
    for shade in (0..=255).cycle().take(count as usize) {
        let other = Device::open(Config { element: "#other", ..Config::default() }).await?;
        right += u32::from(plain(&other, [shade; 3])?.read().await?.bytes() == [shade, shade, shade, 255]);
    }
    device.emit("devices", right);
    Ok(())
}

impl App for Probe {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        let text = match event {
            Event::Message { name, value } => return self.obey(device, &name, value.as_f64().unwrap_or(0.0) as u32),
            Event::Resized => format!("Resized {:?} {}", device.size(), device.pixel_ratio()),
            Event::Pointer(Pointer { action, position, buttons, .. }) => format!("{action:?} {position:?} {buttons}"),
            Event::Files(files) => format!("Files {:?}", files.iter().map(File::name).collect::<Vec<_>>()),
            other => format!("{other:?}"),
        };
        device.emit("event", text);
        Ok(())
    }

    fn step(&mut self, _: &Device, seconds: f32) -> Result {
        self.seconds += seconds;
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        device.emit("drawn", self.seconds);
        device.pass(PassDesc::clear([0.0, 0.4, 0.8, 1.0]), |_| {})
    }
}
