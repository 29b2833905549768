//! One page in a browser of its own.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::devtools::{DevTools, Incoming};
use super::events::{Incidents, Realm, Watcher, describe_exception};
use super::process::{Launch, Process};
use crate::error::{AppFault, Error, Result};
use crate::interrupt;

/// How long the browser itself may take over a command, however short the page's limit is.
const BROWSER_LIMIT: Duration = Duration::from_secs(30);

/// An evaluation whose result has not been collected.
pub struct Pending {
    id: u64,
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
    process: Process,
    watcher: Watcher,
    session: String,
    /// The commands that someone waits for, with their replies once they have come.
    replies: HashMap<u64, Option<Incoming>>,
    /// The longest that the page may take to answer.
    pub limit: Duration,
}

impl Page {
    /// Starts a browser and opens `url`, with `prelude` first in every document and worker.
    pub fn open(launch: Launch, url: &str, prelude: String, limit: Duration) -> Result<Self> {
        let mut process = Process::start(launch)?;
        let (port, path) = process.endpoint()?;
        let tools = DevTools::connect(port, &path)?;
        let (watcher, session, replies) = (Watcher::new(prelude), String::new(), HashMap::new());
        let mut page = Self { tools, process, watcher, session, replies, limit: BROWSER_LIMIT };

        page.command("Browser.setDownloadBehavior", json!({ "behavior": "deny" }))?;
        let target = page.command("Target.createTarget", json!({ "url": "about:blank" }))?;
        let attached =
            page.command("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }))?;
        page.session = attached["sessionId"].as_str().unwrap_or_default().to_owned();
        page.watcher.adopt(&mut page.tools, &page.session, "page")?;
        let (width, height) = launch.viewport;
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        page.command("Emulation.setDeviceMetricsOverride", metrics)?;
        page.command("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }))?;

        page.limit = limit;
        let navigation = page.command("Page.navigate", json!({ "url": url }))?;
        let refusal = page.watcher.page_status.filter(|status| *status >= 400).map(|status| format!("HTTP {status}"));
        match refusal.or(navigation["errorText"].as_str().map(str::to_owned)) {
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
        let Some(message) = self.tools.receive()? else { return Ok(()) };
        match message.id {
            Some(id) => drop(self.replies.entry(id).and_modify(|reply| *reply = Some(message))),
            None => self.watcher.handle(&mut self.tools, &message)?,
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
        let (started, were_any) = (Instant::now(), self.watcher.is_fetching());
        while self.watcher.is_fetching() && started.elapsed() < self.limit {
            self.pump()?;
        }
        self.watcher.forget_requests();
        Ok(were_any)
    }

    fn request(&mut self, session: &str, method: &str, params: Value) -> Result<u64> {
        let id = self.tools.send(session, method, params)?;
        self.replies.insert(id, None);
        Ok(id)
    }

    fn take_reply(&mut self, id: u64) -> Option<Incoming> {
        let reply = self.replies.get_mut(&id)?.take()?;
        self.replies.remove(&id);
        Some(reply)
    }

    /// Sends a command to the top document's session, and waits for its result.
    pub(super) fn command(&mut self, method: &str, params: Value) -> Result<Value> {
        let id = self.request(&self.session.clone(), method, params)?;
        let started = Instant::now();
        while started.elapsed() < self.limit {
            self.pump()?;
            match self.take_reply(id) {
                Some(Incoming { error: Some(error), .. }) => {
                    return Err(Error::Browser(format!("{method}: {}", error["message"])));
                }
                Some(reply) => return Ok(reply.result),
                None => {}
            }
        }
        Err(AppFault::Hangs(self.limit).into())
    }

    /// Starts evaluating JavaScript. If it gives a promise, that is awaited.
    pub fn begin(&mut self, realm: &Realm, expression: &str) -> Result<Pending> {
        let params = json!({ "expression": expression, "contextId": realm.context, "awaitPromise": true, "returnByValue": true });
        Ok(Pending { id: self.request(&realm.session, "Runtime.evaluate", params)?, realm: realm.serial })
    }

    /// The result of an evaluation, if it comes within `patience`.
    pub fn collect(&mut self, pending: &Pending, patience: Duration) -> Result<Option<Evaluated>> {
        let started = Instant::now();
        loop {
            if let Some(mut reply) = self.take_reply(pending.id) {
                return Ok(Some(match reply.result.get("exceptionDetails") {
                    _ if reply.error.is_some() => Evaluated::Gone,
                    Some(details) => Evaluated::Threw(describe_exception(details)),
                    None => Evaluated::Value(reply.result["result"]["value"].take()),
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
        let shot = self.command("Page.captureScreenshot", json!({ "format": "png", "optimizeForSpeed": true }))?;
        BASE64_STANDARD
            .decode(shot["data"].as_str().unwrap_or_default())
            .map_err(|error| Error::Browser(error.to_string()))
    }

    /// Crashes the GPU process of this browser, and of no other.
    pub fn crash_gpu(&mut self) -> Result<()> {
        self.tools.send("", "Browser.crashGpuProcess", json!({})).map(drop)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.tools.send("", "Browser.close", json!({}));
        self.process.closing = true;
    }
}
