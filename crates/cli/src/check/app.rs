//! An app under the probe's control, run one frame at a time.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::picture::{Area, Picture};
use super::probe::{self, Facts, FrameCounts};
use crate::browser::{Evaluated, Page, Pending, Realm};
use crate::error::{AppFault, Error, Result};

const BEAT: Duration = Duration::from_millis(10);
const WORKER_FRAME_WAIT: Duration = Duration::from_millis(100);
const WORKER_FRAME_TRIES: u32 = 5;
/// A worker that is silent for this long is taken to be blocked on purpose, as idle threads are.
const BLOCKED_WORKER: Duration = Duration::from_secs(2);
/// The longest that one frame waits for an app that is forever loading something.
const ENDLESS_LOADING: Duration = Duration::from_secs(10);

pub struct App {
    pub page: Page,
    /// The question that each blocked worker has yet to answer, by serial.
    blocked: HashMap<usize, Pending>,
}

impl App {
    pub fn new(page: Page) -> Self {
        Self { page, blocked: HashMap::new() }
    }

    /// The realms whose time we control.
    fn driven(&self) -> Vec<Realm> {
        self.page.realms().into_iter().filter(|realm| realm.is_top || realm.uses_webgl).collect()
    }

    pub fn top(&self) -> Option<Realm> {
        self.page.realms().into_iter().rfind(|realm| realm.is_top)
    }

    pub fn uses_webgl(&self) -> bool {
        self.page.realms().iter().any(|realm| realm.uses_webgl)
    }

    /// A realm that has gone meanwhile gives the default.
    fn ask<T: DeserializeOwned + Default>(&mut self, realm: &Realm, call: &str) -> Result<T> {
        match self.page.evaluate(realm, &probe::order(call))? {
            Evaluated::Value(value) => serde_json::from_value(value)
                .map_err(|error| Error::Browser(format!("the probe's {call} is unreadable: {error}"))),
            Evaluated::Threw(exception) => Err(Error::Browser(format!("the probe's {call} threw {exception}"))),
            Evaluated::Gone => Ok(T::default()),
        }
    }

    /// Gives the probe an order in every realm that draws.
    pub fn tell(&mut self, call: &str) -> Result<()> {
        self.driven().iter().try_for_each(|realm| self.ask::<Value>(realm, call).map(drop))
    }

    pub fn facts(&mut self) -> Result<Facts> {
        let mut facts = Facts::default();
        for realm in self.driven() {
            facts.add(realm.serial, realm.is_worker, self.ask(&realm, "describe()")?);
        }
        Ok(facts)
    }

    /// The last frames of each realm that draws.
    pub fn recent_frames(&mut self) -> Result<Vec<Vec<FrameCounts>>> {
        self.driven().iter().map(|realm| self.ask(realm, "recentFrames()")).collect()
    }

    pub fn picture(&mut self) -> Result<Picture> {
        let areas: Vec<Area> = self.top().map(|top| self.ask(&top, "pictureAreas()")).transpose()?.unwrap_or_default();
        let mut shot = self.page.screenshot()?;
        // A screenshot waits for the page's frame, but what a worker draws from a timer can come a moment later.
        let tries = if self.driven().iter().any(|realm| realm.is_worker) { WORKER_FRAME_TRIES } else { 0 };
        for _ in 0..tries {
            self.page.idle(WORKER_FRAME_WAIT)?;
            if std::mem::replace(&mut shot, self.page.screenshot()?) == shot {
                break;
            }
        }
        Picture::decode(&shot, &areas)
    }

    /// Runs frames. Until the app has a context it runs in real time, so this only waits.
    pub fn advance(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            if self.uses_webgl() {
                self.tell("step()")?;
            } else {
                self.page.idle(BEAT)?;
            }
            self.settle()?;
        }
        Ok(())
    }

    /// Waits for the network, the workers and the browser's decoders, so that their results arrive in the same
    /// frame in every run.
    pub fn settle(&mut self) -> Result<()> {
        let started = Instant::now();
        while started.elapsed() < ENDLESS_LOADING.min(self.page.limit) {
            let mut busy = false;
            // Workers first: their answers may start more work on the page.
            for realm in self.page.realms().iter().rev() {
                busy |= if realm.is_worker && !realm.uses_webgl {
                    self.helper_is_busy(realm)?
                } else {
                    self.ask(realm, "isLoading()")?
                };
            }
            if !(self.page.finish_requests()? || busy) {
                break;
            }
            self.page.idle(Duration::from_millis(1))?;
        }
        Ok(())
    }

    /// A worker answers between its tasks, so a slow answer means that it had work.
    fn helper_is_busy(&mut self, worker: &Realm) -> Result<bool> {
        let (question, patience) = match self.blocked.remove(&worker.serial) {
            Some(question) => (question, Duration::ZERO),
            None => (self.page.begin(worker, &probe::order("isLoading()"))?, BLOCKED_WORKER),
        };
        let answer = self.page.collect(&question, patience)?;
        if answer.is_none() {
            self.blocked.insert(worker.serial, question);
        }
        Ok(matches!(answer, Some(Evaluated::Value(Value::Bool(true)))))
    }

    /// Runs frames until `found` gives something, or `limit` has passed.
    pub fn run_until<T>(
        &mut self,
        limit: Duration,
        mut found: impl FnMut(&mut Self) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let started = Instant::now();
        loop {
            self.settle()?;
            let outcome = found(self)?;
            if outcome.is_some() || started.elapsed() > limit {
                return Ok(outcome);
            }
            self.advance(1)?;
        }
    }

    /// Runs frames until the app has drawn. Says whether it has, within `limit`.
    pub fn run_until_drawn(&mut self, limit: Duration) -> Result<bool> {
        Ok(self.run_until(limit, |app| Ok((app.facts()?.draws() > 0).then_some(())))?.is_some())
    }

    /// Why an app has not drawn.
    pub fn explain_no_drawing(&mut self) -> Result<AppFault> {
        let (facts, waited, clues) = (self.facts()?, self.page.limit, self.clues());
        Ok(match facts.refusal {
            _ if !facts.contexts.is_empty() => AppFault::NeverDraws { waited, clues },
            Some(refusal) => AppFault::NoWebGl(refusal),
            None => AppFault::NoContext { waited, clues },
        })
    }

    /// The first things that went wrong in the page, to follow a message.
    pub fn clues(&self) -> String {
        let incidents = self.page.incidents();
        let mut clues = String::new();
        for (label, list) in [
            ("It threw", &incidents.exceptions),
            ("It said", &incidents.dialogs),
            ("It could not load", &incidents.failed_requests),
        ] {
            clues.extend(list.first().map(|first| format!(". {label}: {first}")));
        }
        if incidents.failed_requests.iter().any(|request| request.contains("ERR_NAME_NOT_RESOLVED")) {
            clues.push_str(". A local build reaches other hosts only with --online");
        }
        if incidents.exceptions.iter().any(|exception| exception.contains("SharedArrayBuffer")) {
            clues.push_str(". A build with threads needs --isolate");
        }
        clues
    }
}
