//! One page in a browser of its own.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::browser::{
    CloseParams, CrashGpuProcessParams, SetDownloadBehaviorBehavior, SetDownloadBehaviorParams,
};
use chromiumoxide::cdp::browser_protocol::emulation::{SetDeviceMetricsOverrideParams, SetFocusEmulationEnabledParams};
use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotParams, NavigateParams};
use chromiumoxide::cdp::browser_protocol::target::{AttachToTargetParams, CreateTargetParams};
use chromiumoxide::cdp::js_protocol::runtime::{EvaluateParams, ExecutionContextId};
use chromiumoxide::types::{CallId, Message, Response};
use serde_json::Value;

use super::devtools::{BROWSER, DevTools};
use super::events::{Incidents, Realm, Watcher, describe_exception};
use super::process::{Launch, Process};
use crate::error::{AppFault, Error, Result};
use crate::interrupt;

/// How long the browser itself may take over a command, however short the page's limit is.
const BROWSER_LIMIT: Duration = Duration::from_secs(30);

/// An evaluation whose result has not been collected.
pub struct Pending {
    id: CallId,
    realm: usize,
}

/// How an evaluation ended.
pub enum Evaluated {
    Value(Value),
    Threw(String),
    /// The document or worker went away first.
    Gone,
}

pub struct Page {
    tools: DevTools,
    _process: Process,
    watcher: Watcher,
    session: String,
    /// The commands that someone waits for, with their replies once they have come.
    replies: HashMap<CallId, Option<Response>>,
    /// The longest that the page may take to answer.
    pub limit: Duration,
}

impl Page {
    /// Starts a browser and opens `url`, with `prelude` first in every document and worker.
    pub fn open(launch: Launch, url: &str, prelude: String, limit: Duration) -> Result<Self> {
        let mut process = Process::start(launch)?;
        let (tools, watcher, session) = (process.connect()?, Watcher::new(prelude), BROWSER.to_owned());
        let mut page =
            Self { tools, _process: process, watcher, session, replies: HashMap::new(), limit: BROWSER_LIMIT };

        page.command(SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::Deny))?;
        let target_id = page.command(CreateTargetParams::new("about:blank"))?.target_id;
        page.session = page.command(AttachToTargetParams { target_id, flatten: Some(true) })?.session_id.into();
        page.watcher.adopt(&mut page.tools, &page.session, "page")?;
        let (width, height) = launch.viewport;
        page.command(SetDeviceMetricsOverrideParams::new(width, height, 1.0, false))?;
        page.command(SetFocusEmulationEnabledParams::new(true))?;

        page.limit = limit;
        let navigation = page.command(NavigateParams::new(url))?;
        let refusal =
            page.watcher.requests.page_status.filter(|status| *status >= 400).map(|status| format!("HTTP {status}"));
        match refusal.or(navigation.error_text) {
            Some(detail) => Err(Error::Open { url: url.to_owned(), detail }),
            None => Ok(page),
        }
    }

    pub fn realms(&self) -> Vec<Realm> {
        self.watcher.realms.clone()
    }

    pub fn incidents(&self) -> &Incidents {
        &self.watcher.incidents
    }

    /// Handles the next message, if one comes within a few milliseconds.
    fn pump(&mut self) -> Result<()> {
        interrupt::check()?;
        match self.tools.receive()? {
            Some(Message::Response(reply)) => drop(self.replies.entry(reply.id).and_modify(|slot| *slot = Some(reply))),
            Some(Message::Event(event)) => self.watcher.handle(&mut self.tools, &event)?,
            None => {}
        }
        Ok(())
    }

    /// Lets real time pass.
    pub fn idle(&mut self, duration: Duration) -> Result<()> {
        let started = Instant::now();
        while started.elapsed() < duration {
            self.pump()?;
        }
        Ok(())
    }

    /// Waits for the requests under way, up to the page's limit. Says whether there were any.
    pub fn finish_requests(&mut self) -> Result<bool> {
        let (started, were_any) = (Instant::now(), self.watcher.requests.are_under_way());
        while self.watcher.requests.are_under_way() && started.elapsed() < self.limit {
            self.pump()?;
        }
        self.watcher.requests.forget();
        Ok(were_any)
    }

    fn request(&mut self, session: &str, command: impl Command) -> Result<CallId> {
        let id = self.tools.send(session, command)?;
        self.replies.insert(id, None);
        Ok(id)
    }

    fn take_reply(&mut self, id: CallId) -> Option<Response> {
        let reply = self.replies.get_mut(&id)?.take()?;
        self.replies.remove(&id);
        Some(reply)
    }

    /// Sends a command to the top document's session, and waits for its result.
    pub(super) fn command<C: Command>(&mut self, command: C) -> Result<C::Response> {
        let method = command.identifier();
        let failed = |detail: String| Error::Browser(format!("{method}: {detail}"));
        let id = self.request(&self.session.clone(), command)?;
        let started = Instant::now();
        while started.elapsed() < self.limit {
            self.pump()?;
            match self.take_reply(id) {
                Some(Response { error: Some(error), .. }) => return Err(failed(error.message)),
                Some(Response { result, .. }) => {
                    return C::response_from_value(result.unwrap_or_default())
                        .map_err(|error| failed(error.to_string()));
                }
                None => {}
            }
        }
        Err(AppFault::Hangs(self.limit).into())
    }

    /// Starts evaluating JavaScript. If it gives a promise, that is awaited.
    pub fn begin(&mut self, realm: &Realm, expression: &str) -> Result<Pending> {
        let evaluation = EvaluateParams {
            context_id: Some(ExecutionContextId::new(realm.context)),
            await_promise: Some(true),
            return_by_value: Some(true),
            ..EvaluateParams::new(expression)
        };
        Ok(Pending { id: self.request(&realm.session, evaluation)?, realm: realm.serial })
    }

    /// The result of an evaluation, if it comes within `patience`.
    pub fn collect(&mut self, pending: &Pending, patience: Duration) -> Result<Option<Evaluated>> {
        let started = Instant::now();
        loop {
            if let Some(Response { result, .. }) = self.take_reply(pending.id) {
                return Ok(Some(match result {
                    None => Evaluated::Gone,
                    Some(mut result) => match result.get("exceptionDetails") {
                        Some(details) => Evaluated::Threw(describe_exception(details)),
                        None => Evaluated::Value(result["result"]["value"].take()),
                    },
                }));
            }
            if !self.watcher.realms.iter().any(|realm| realm.serial == pending.realm) {
                return Ok(Some(Evaluated::Gone));
            }
            if started.elapsed() >= patience {
                return Ok(None);
            }
            self.pump()?;
        }
    }

    /// Evaluates JavaScript, within the page's limit.
    pub fn evaluate(&mut self, realm: &Realm, expression: &str) -> Result<Evaluated> {
        let pending = self.begin(realm, expression)?;
        self.collect(&pending, self.limit)?.ok_or(AppFault::Hangs(self.limit).into())
    }

    /// The window as the player sees it, as a PNG file.
    pub fn screenshot(&mut self) -> Result<Vec<u8>> {
        let shot = self.command(CaptureScreenshotParams::builder().optimize_for_speed(true).build())?;
        BASE64_STANDARD.decode(shot.data).map_err(|error| Error::Browser(error.to_string()))
    }

    /// Crashes the GPU process of this browser, and of no other.
    pub fn crash_gpu(&mut self) -> Result<()> {
        self.tools.send(BROWSER, CrashGpuProcessParams {}).map(drop)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.tools.send(BROWSER, CloseParams {}).and_then(|_| self.tools.receive());
    }
}
