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
    next: usize,
    filled: usize,
}

impl Default for Window {
    fn default() -> Window {
        Window { ring: [0.0; WINDOW], next: 0, filled: 0 }
    }
}

impl Window {
    pub fn push(&mut self, milliseconds: f64) {
        self.ring[self.next] = milliseconds as f32;
        self.next = (self.next + 1) % WINDOW;
        self.filled = (self.filled + 1).min(WINDOW);
    }

    pub fn timing(&self) -> Timing {
        Timing { p50: self.percentile(50), p95: self.percentile(95) }
    }

    /// By counting: at this size it costs microseconds, and spares every app a sort routine.
    fn percentile(&self, percent: usize) -> f32 {
        let samples = &self.ring[..self.filled];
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
