//! Iterates between two float textures, a step a frame, and tells the page the hash of the end.

use rekindle::*;

use crate::common::*;

const SIDE: u32 = 64;

pub struct Simulation {
    advance: Pipeline,
    states: [(Texture, Target); 2],
    steps: usize,
    /// It stops here until the page lets it go on.
    last_step: usize,
}

impl Simulation {
    pub async fn new(device: &Device) -> Result<Simulation> {
        let next = "fract(texture(t, uv).yzwx * 1.37 + texture(t, uv + 0.02) * 0.61 + push)";
        let advance = fill(device, "uniform sampler2D t; uniform float push;", next).await?;
        let seed: Vec<_> = (0..SIDE * SIDE * 4).map(|at| at as f32 * 0.001).collect();
        let state = || -> Result<_> {
            let desc = TextureDesc { format: Format::RGBA32F, sampler: Sampler::NEAREST, ..[SIDE; 2].into() };
            let texture = device.texture(desc, &seed)?;
            Ok((texture.clone(), texture.target()?))
        };
        Ok(Simulation { advance, states: [state()?, state()?], steps: 0, last_step: 0 })
    }
}

impl App for Simulation {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        if let Event::Message { value, .. } = event {
            self.last_step = value.as_f64().unwrap_or(0.0) as usize;
            device.request_redraw();
        }
        Ok(())
    }

    fn step(&mut self, device: &Device, _: f32) -> Result {
        if self.steps == self.last_step {
            return Ok(());
        }
        let (from, to) = (&self.states[self.steps % 2], &self.states[1 - self.steps % 2]);
        self.steps += 1;
        device.pass(PassDesc::default().to(&to.1), |pass| {
            pass.pipeline(&self.advance).texture("t", &from.0).uniform("push", self.steps as f32 * 0.01).draw(0..3);
        })?;
        device.emit("step", self.steps);
        device.request_redraw();
        if self.steps == self.last_step {
            let read = to.0.read();
            spawn(device, async |device| {
                device.emit("end", outcome(read.await));
                Ok(())
            });
        }
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        device.emit("drawn", true);
        idle(device)
    }
}
