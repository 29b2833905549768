//! The record of one loss, and the evidence for its cause.

use crate::json::Json;
use crate::keeper::Outcome;

/// What was known about the page when a loss came.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// It was asked for, as a test.
    pub simulated: bool,
    /// The page was hidden.
    pub hidden: bool,
    /// The contexts that the page had.
    pub contexts: u32,
    /// The bytes that this context had on the GPU.
    pub gpu_bytes: u64,
    /// The longest wait for a frame shortly before, while the page was visible.
    pub longest_frame_ms: f64,
}

impl Evidence {
    /// The likeliest cause.
    pub fn cause(&self) -> &'static str {
        match self {
            Evidence { simulated: true, .. } => "simulated",
            Evidence { contexts: 16.., .. } => "too-many-contexts",
            Evidence { longest_frame_ms: 1000.0.., .. } => "long-draw",
            Evidence { gpu_bytes: 0x2000_0000.., .. } => "memory",
            Evidence { hidden: true, .. } => "background",
            _ => "unknown",
        }
    }
}

/// The record of one loss. Times are from the loss.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// When it came, on the caller's clock.
    pub time: f64,
    /// What was known then.
    pub evidence: Evidence,
    /// Until the browser gave the context back.
    pub outage_ms: Option<f64>,
    /// Until the app could draw again.
    pub first_frame_ms: Option<f64>,
    /// Until everything was back, and how it came back.
    pub settled: Option<(f64, Outcome)>,
}

impl Loss {
    /// Writes it as fields of an open JSON object.
    pub fn report(&self, json: &mut Json) {
        let evidence = &self.evidence;
        json.key("time").number(self.time as u64).key("cause").text(evidence.cause());
        json.key("evidence").raw("{").key("hidden").raw(if evidence.hidden { "true" } else { "false" });
        json.key("contexts").number(evidence.contexts.into()).key("gpuBytes").number(evidence.gpu_bytes);
        json.key("longestFrameMs").number(evidence.longest_frame_ms as u64).raw("}");
        for (name, time) in [
            ("outageMs", self.outage_ms),
            ("firstFrameMs", self.first_frame_ms),
            ("settledMs", self.settled.map(|(time, _)| time)),
        ] {
            time.into_iter().for_each(|time| _ = json.key(name).number(time as u64));
        }
        if let Some((_, outcome)) = self.settled {
            json.key("bytes").number(outcome.bytes).key("exact").number(outcome.exact.into());
            json.key("stale").number(outcome.stale.into()).key("lost").number(outcome.lost.into());
        }
    }
}
