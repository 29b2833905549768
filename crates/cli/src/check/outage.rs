//! Takes the contexts away, and watches until they are back.

use std::time::{Duration, Instant};

use super::app::App;
use super::probe::{Context, Facts};
use crate::error::{Error, Result};
use crate::report::Loss;

const POLL: Duration = Duration::from_millis(40);
/// How long a simulated loss lasts. An app gets at least this long to react to either kind.
const SIMULATED_OUTAGE: Duration = Duration::from_millis(500);
/// Chromium needs about a second after a crash, and a loaded machine several.
pub const RETURN_LIMIT: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Outage {
    /// The page, every few milliseconds while a context was lost.
    pub during: Vec<Facts>,
    pub end: Facts,
}

pub fn cause(app: &mut App, loss: Loss, before: &Facts) -> Result<Outage> {
    app.tell("arm()")?;
    match loss {
        Loss::Simulated => app.tell("loseContexts()")?,
        Loss::Crash => app.page.crash_gpu()?,
    }
    let started = Instant::now();
    let mut noticed = None;
    let mut during = Vec::new();
    loop {
        app.page.idle(POLL)?;
        let now = app.facts()?;
        // A context that is no longer there went with its page or worker, in answer to the loss.
        let was_told =
            |context: &Context| now.context(context.id).is_none_or(|now| now.lost_events > context.lost_events);
        if before.at_stake().all(was_told) {
            noticed.get_or_insert_with(Instant::now);
        }
        let missing = now.missing_since(before);
        let can_return = |context: &&Context| now.context(context.id).is_some_and(|now| now.cancelled && !now.released);
        let is_rebuilding = now.guarded_contexts().any(|context| !context.is_well() && context.reason.is_none());
        let is_over = !missing.iter().any(can_return) && !is_rebuilding;
        let has_lasted = noticed.is_some_and(|noticed| noticed.elapsed() > SIMULATED_OUTAGE);

        if noticed.is_some() && !missing.is_empty() {
            during.push(now.clone());
        }
        if is_over && (has_lasted || noticed.is_some() && missing.is_empty()) {
            return Ok(Outage { during, end: now });
        }
        if started.elapsed() > RETURN_LIMIT {
            return match before.at_stake().any(was_told) {
                true => Ok(Outage { during, end: now }),
                false => Err(Error::Browser(format!("the {loss} took no context away"))),
            };
        }
        if has_lasted && loss == Loss::Simulated {
            app.tell("restoreContexts()")?;
        }
    }
}
