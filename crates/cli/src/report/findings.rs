//! The result of a check, as plain data. Its JSON form is the `--json` report.

use std::fmt;

use serde::Serialize;

/// The moments at which pictures are compared.
pub const MOMENTS: [&str; 3] = ["before any loss", "after the recovery", "after the script's steps"];

pub struct Report {
    pub apps: Vec<AppReport>,
}

impl Report {
    pub fn new() -> Self {
        Self { apps: Vec::new() }
    }

    /// The worst of its apps'.
    pub fn verdict(&self) -> Verdict {
        self.apps.iter().map(|app| app.verdict).max().unwrap_or(Verdict::CouldNotRun)
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Survives,
    Inconclusive,
    Fails,
    CouldNotRun,
}

impl Verdict {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Survives => 0,
            Self::Fails => 1,
            Self::CouldNotRun => 2,
            Self::Inconclusive => 3,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Survives => "survives",
            Self::Inconclusive => "inconclusive",
            Self::Fails => "fails",
            Self::CouldNotRun => "could not run",
        })
    }
}

#[derive(Serialize)]
pub struct AppReport {
    pub target: String,
    pub verdict: Verdict,
    /// Why it could not run, or is inconclusive.
    pub reason: Option<String>,
    pub seconds: f64,
    pub contexts: usize,
    /// Whether pictures were compared pixel for pixel.
    pub exact: bool,
    pub comparison: Option<String>,
    pub trials: Vec<TrialReport>,
    pub warnings: Vec<Warning>,
}

impl AppReport {
    pub fn new(target: &str) -> Self {
        Self {
            target: target.to_owned(),
            verdict: Verdict::Inconclusive,
            reason: None,
            seconds: 0.0,
            contexts: 0,
            exact: false,
            comparison: None,
            trials: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn conclude(&mut self, verdict: Verdict, reason: String) {
        self.verdict = verdict;
        self.reason = Some(reason);
    }

    /// The one thing to do next, where that is clear.
    pub fn next_step(&self) -> Option<&'static str> {
        let fails_unguarded = self.trials.iter().any(|trial| !trial.guarded && trial.verdict == Verdict::Fails);
        match (self.verdict, self.is_side_by_side()) {
            (Verdict::Survives, true) if fails_unguarded => Some("`rekindle protect` adds the guard to the build."),
            (Verdict::Fails, false) if fails_unguarded => {
                Some("Or change no code: `--guard` shows whether the guard saves it, and `rekindle protect` adds it.")
            }
            _ => None,
        }
    }

    /// Whether the guard was added for the later trials, which then decide the verdict.
    pub fn is_side_by_side(&self) -> bool {
        self.trials.iter().any(|trial| !trial.decides)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    Simulated,
    Crash,
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Simulated => "simulated loss",
            Self::Crash => "GPU crash",
        })
    }
}

#[derive(Serialize)]
pub struct TrialReport {
    pub loss: Loss,
    pub guarded: bool,
    /// False for a run that is only there to be compared with the guarded one.
    pub decides: bool,
    pub verdict: Verdict,
    pub checklist: Vec<Finding>,
    #[serde(skip)]
    pub pictures: Option<Pictures>,
}

impl TrialReport {
    pub fn title(&self) -> String {
        format!("{}{}", self.loss, if self.guarded { ", guarded" } else { "" })
    }
}

/// PNG files of the page's canvases.
pub struct Pictures {
    /// Which of [`MOMENTS`] the last three show.
    pub moment: usize,
    pub before: Vec<u8>,
    pub expected: Vec<u8>,
    pub after: Vec<u8>,
    pub difference: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Line {
    EventCancelled,
    ContextBack,
    SamePicture,
    StillDraws,
    NothingThrew,
    NoStaleHandle,
    LoopStopped,
    AudioPaused,
    PortalEventsPair,
    NoticeShowed,
}

impl Line {
    pub const ALL: [Self; 10] = [
        Self::EventCancelled,
        Self::ContextBack,
        Self::SamePicture,
        Self::StillDraws,
        Self::NothingThrew,
        Self::NoStaleHandle,
        Self::LoopStopped,
        Self::AudioPaused,
        Self::PortalEventsPair,
        Self::NoticeShowed,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::EventCancelled => "the event was cancelled",
            Self::ContextBack => "the context came back",
            Self::SamePicture => "the picture is the same",
            Self::StillDraws => "the app still draws",
            Self::NothingThrew => "nothing threw, no dialog",
            Self::NoStaleHandle => "no stale handle was used",
            Self::LoopStopped => "the loop stopped while lost",
            Self::AudioPaused => "audio paused",
            Self::PortalEventsPair => "portal events pair up",
            Self::NoticeShowed => "a notice showed",
        }
    }
}

/// Only `Fail` changes a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Pass,
    /// The guard takes this over from the app.
    Guard,
    Warn,
    Fail,
    /// There was nothing to judge.
    Skipped,
}

impl Status {
    pub fn label(self) -> &'static str {
        match self {
            Self::Pass => "ok",
            Self::Guard => "guard",
            Self::Warn => "warn",
            Self::Fail => "FAIL",
            Self::Skipped => "n/a",
        }
    }
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(rename = "id")]
    pub line: Line,
    pub title: &'static str,
    pub status: Status,
    pub evidence: String,
    pub cure: Option<String>,
}

/// A habit that invites a loss or a stall.
#[derive(Serialize)]
pub struct Warning {
    pub id: &'static str,
    pub evidence: String,
    pub cure: &'static str,
}
