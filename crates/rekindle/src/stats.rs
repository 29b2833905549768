//! Frame statistics.

const WINDOW: usize = 120;

/// Milliseconds over the last 120 frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// The median.
    pub p50: f32,
    /// The 95th percentile.
    pub p95: f32,
}

/// The work of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// WebGL draw calls, after merging.
    pub draws: u32,
    /// Instances drawn by them.
    pub instances: u64,
    /// Bytes sent to buffers and textures.
    pub uploaded_bytes: u64,
    /// Times that calls were handed from wasm to JavaScript during it.
    pub crossings: u32,
}

/// How the last frames went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    /// Time in [`App::step`](crate::App::step).
    pub simulation: Timing,
    /// Time in [`App::draw`](crate::App::draw), and in handing its calls to WebGL.
    pub gl: Timing,
    /// Time from one frame to the next, while they follow each other.
    pub frame: Timing,
    /// The work of the last frame.
    pub last: Counts,
    /// Frames so far.
    pub frames: u32,
}

/// The latest samples of one timing.
pub(crate) struct Window {
    ring: [f32; WINDOW],
    /// How many there have been, less any whole turns of the ring after its first.
    pushed: usize,
}

impl Default for Window {
    fn default() -> Window {
        Window { ring: [0.0; WINDOW], pushed: 0 }
    }
}

impl Window {
    pub fn push(&mut self, milliseconds: f64) {
        self.ring[self.pushed % WINDOW] = milliseconds as f32;
        self.pushed = if self.pushed == 2 * WINDOW - 1 { WINDOW } else { self.pushed + 1 };
    }

    pub fn timing(&self) -> Timing {
        Timing { p50: self.percentile(50), p95: self.percentile(95) }
    }

    /// By counting: at this size it costs microseconds, and spares every app a sort routine.
    fn percentile(&self, percent: usize) -> f32 {
        let samples = &self.ring[..self.pushed.min(WINDOW)];
        let rank = (samples.len() * percent).div_ceil(100);
        let reaches_rank = |limit: &f32| samples.iter().filter(|sample| *sample <= limit).count() >= rank;
        samples.iter().copied().filter(reaches_rank).reduce(f32::min).unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_cover_the_latest_frames_only() {
        let mut window = Window::default();
        assert_eq!(window.timing(), Timing::default());
        (0..500).for_each(|_| window.push(1000.0));
        (1..=120).rev().for_each(|sample| window.push(sample.into()));
        assert_eq!(window.timing(), Timing { p50: 60.0, p95: 114.0 });
    }
}
