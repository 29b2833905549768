//! What every run of a check has in common.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::script::{Script, Step};
use crate::args::CheckArgs;
use crate::error::{At, Result};
use crate::report::Loss;
use crate::{browser, guard};

pub struct Plan {
    pub browser: PathBuf,
    pub viewport: (u32, u32),
    pub isolate: bool,
    pub online: bool,
    /// The guard, if the app is to be tried with it too.
    pub guard: Option<&'static str>,
    pub losses: Vec<Loss>,
    pub conditions: Vec<Step>,
    pub script: Script,
    pub frames_before: u32,
    pub frames_after: u32,
    pub limit: Duration,
    /// The date on which every run starts.
    pub epoch_ms: u128,
    pub keep_pictures: bool,
}

impl Plan {
    pub fn from_args(args: &CheckArgs) -> Result<Self> {
        let script = match &args.script {
            Some(path) => Script::from_file(&fs::read(path).at(path)?)?,
            None => Script::parse(args.steps.iter().map(String::as_str))?,
        };
        Ok(Self {
            browser: browser::find(args.browser.as_deref())?,
            viewport: args.viewport,
            isolate: args.isolate,
            online: args.online,
            guard: args.guard.then_some(guard::SCRIPT),
            losses: args.loss.map_or(vec![Loss::Simulated, Loss::Crash], |only| vec![only]),
            conditions: args
                .wait
                .clone()
                .map(Step::Wait)
                .into_iter()
                .chain(args.until.clone().map(Step::Until))
                .collect(),
            script,
            frames_before: args.frames,
            frames_after: args.frames / 2,
            limit: Duration::from_secs(args.timeout),
            epoch_ms: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis(),
            keep_pictures: args.html.is_some(),
        })
    }
}
