//! Decides whether pictures are the same, as strictly as the app's own repeatability allows.

use super::picture::{Distance, PIXEL_TOLERANCE, Picture};
use crate::text::percent;

/// Undisturbed runs whose colours are further apart than this say nothing about a disturbed one.
const UNSTABLE_COLOURS: f64 = 0.1;
/// A few runs understate how much an app varies, so a disturbed one may vary this many times more.
const MARGIN: f64 = 2.5;
const COLOUR_TOLERANCE: f64 = 0.01;

/// How far apart undisturbed runs of the app have been.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    noise: Distance,
}

impl Comparison {
    /// Takes into account two undisturbed pictures of the same moment.
    pub fn learn(&mut self, first: &Picture, second: &Picture) {
        self.noise = self.noise.max(first.distance_to(second));
    }

    pub fn is_exact(self) -> bool {
        self.noise.is_none()
    }

    /// Why no picture can be judged, if none can.
    pub fn instability(self) -> Option<String> {
        (self.noise.colours > UNSTABLE_COLOURS).then(|| {
            format!(
                "the baseline is unstable: with no loss, runs differ in {} of their pixels and {} of their colours. \
                 Use --wait, --until or a script to reach a steadier scene",
                percent(self.noise.pixels),
                percent(self.noise.colours)
            )
        })
    }

    pub fn accepts(self, expected: &Picture, seen: &Picture) -> bool {
        let distance = expected.distance_to(seen);
        let is_alike = || {
            distance.pixels <= self.noise.pixels * MARGIN + PIXEL_TOLERANCE
                && distance.colours <= self.noise.colours * MARGIN + COLOUR_TOLERANCE
        };
        // A sparse picture is within the tolerance of an empty one.
        let has_vanished = seen.is_blank() && !expected.is_blank();
        !has_vanished && (distance.is_none() || !self.is_exact() && is_alike())
    }

    /// The test, in words.
    pub fn describe(self) -> String {
        if self.is_exact() {
            return "pixel for pixel, against an undisturbed run with the same clock and random numbers".to_owned();
        }
        format!(
            "by a weaker test, because undisturbed runs differ in {} of their pixels: the picture is not blank, and its \
             pixels and mix of colours are about as close to an undisturbed run as those are to each other",
            percent(self.noise.pixels)
        )
    }
}
