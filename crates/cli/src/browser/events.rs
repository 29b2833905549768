//! Keeps up with a page: its frames and workers, its requests, and what goes wrong in it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::devtools::{DevTools, Incoming};
use crate::error::{AppFault, Result};

/// The function by which a realm's probe makes itself known.
const BINDING: &str = "__rekindleAnnounce";
/// A request that has been silent for this long is taken for a long poll, or for a body that nobody reads.
const SILENT_REQUEST: Duration = Duration::from_secs(3);
const MAX_INCIDENTS: usize = 1000;

/// The top document, a worker, or a frame that uses WebGL.
#[derive(Clone, Debug)]
pub struct Realm {
    /// Never used twice, so that a reloaded page is another realm.
    pub serial: usize,
    pub is_top: bool,
    pub is_worker: bool,
    pub uses_webgl: bool,
    pub(super) session: String,
    pub(super) context: i64,
}

/// What has gone wrong, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Incidents {
    pub exceptions: Vec<String>,
    pub dialogs: Vec<String>,
    pub failed_requests: Vec<String>,
    pub page_loads: usize,
}

pub struct Watcher {
    prelude: String,
    pub realms: Vec<Realm>,
    pub incidents: Incidents,
    pub page_status: Option<u64>,
    serials: usize,
    /// Address and last sign of life, by request id.
    requests: HashMap<String, (String, Instant)>,
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// The first line of an exception, from the protocol's `ExceptionDetails`.
pub fn describe_exception(details: &Value) -> String {
    let thrown = &details["exception"];
    let description = thrown["description"].as_str().or(thrown["value"].as_str()).or(details["text"].as_str());
    description.and_then(|text| text.lines().next()).unwrap_or("an exception").to_owned()
}

fn note(list: &mut Vec<String>, incident: String) {
    if list.len() < MAX_INCIDENTS {
        list.push(incident);
    }
}

impl Watcher {
    /// `prelude` will run before any script of every document and worker.
    pub fn new(prelude: String) -> Self {
        let (realms, incidents, requests) = Default::default();
        Self { prelude, realms, incidents, page_status: None, serials: 0, requests }
    }

    pub fn is_fetching(&mut self) -> bool {
        self.requests.retain(|_, (_, heard)| heard.elapsed() < SILENT_REQUEST);
        !self.requests.is_empty()
    }

    /// Stops waiting for the requests that are now under way.
    pub fn forget_requests(&mut self) {
        self.requests.clear();
    }

    /// Prepares a page, frame or worker that has not run yet, and lets it run.
    pub fn adopt(&self, tools: &mut DevTools, session: &str, kind: &str) -> Result<()> {
        let mut send = |method, params| tools.send(session, method, params).map(drop);
        if matches!(kind, "page" | "iframe" | "worker") {
            send("Runtime.enable", json!({}))?;
            send("Runtime.addBinding", json!({ "name": BINDING }))?;
            send("Network.enable", json!({ "maxTotalBufferSize": 0, "maxResourceBufferSize": 0 }))?;
            send(
                "Target.setAutoAttach",
                json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true }),
            )?;
            if kind == "worker" {
                // A waiting worker has no timers yet. Just before its first script, it has.
                send("Debugger.enable", json!({}))?;
                send("Debugger.setInstrumentationBreakpoint", json!({ "instrumentation": "beforeScriptExecution" }))?;
            } else {
                send("Page.enable", json!({}))?;
                send("Page.addScriptToEvaluateOnNewDocument", json!({ "source": self.prelude }))?;
            }
        }
        send("Runtime.runIfWaitingForDebugger", json!({}))
    }

    pub fn handle(&mut self, tools: &mut DevTools, event: &Incoming) -> Result<()> {
        let Incoming { session_id: session, params, .. } = event;
        match event.method.as_str() {
            "Target.attachedToTarget" if !session.is_empty() => {
                self.adopt(tools, &text(&params["sessionId"]), &text(&params["targetInfo"]["type"]))?;
            }
            "Debugger.paused" => {
                tools.send(
                    session,
                    "Runtime.evaluate",
                    json!({ "expression": self.prelude, "disableBreaks": true }),
                )?;
                tools.send(session, "Debugger.disable", json!({}))?;
            }
            "Runtime.bindingCalled" => self.meet(session, params),
            "Runtime.executionContextDestroyed" => {
                self.realms.retain(|realm| realm.session != *session || params["executionContextId"] != realm.context);
            }
            "Runtime.executionContextsCleared" => self.realms.retain(|realm| realm.session != *session),
            "Target.detachedFromTarget" => self.realms.retain(|realm| params["sessionId"] != realm.session),
            "Runtime.exceptionThrown" => {
                note(&mut self.incidents.exceptions, describe_exception(&params["exceptionDetails"]))
            }
            "Page.javascriptDialogOpening" => {
                note(&mut self.incidents.dialogs, text(&params["message"]));
                tools.send(session, "Page.handleJavaScriptDialog", json!({ "accept": false }))?;
            }
            // A worker that is stopped says the same.
            "Inspector.targetCrashed" if self.realms.iter().any(|realm| realm.is_top && realm.session == *session) => {
                return Err(AppFault::Crashed.into());
            }
            method if method.starts_with("Network.") => self.follow_request(method, params),
            _ => {}
        }
        Ok(())
    }

    fn meet(&mut self, session: &str, call: &Value) {
        let (context, role) = (call["executionContextId"].as_i64().unwrap_or_default(), &call["payload"]);
        if let Some(known) = self.realms.iter_mut().find(|realm| realm.session == session && realm.context == context) {
            known.uses_webgl |= role == "context";
            return;
        }
        self.serials += 1;
        self.incidents.page_loads += usize::from(role == "top");
        self.realms.push(Realm {
            serial: self.serials,
            is_top: role == "top",
            is_worker: role == "worker",
            uses_webgl: role == "context",
            session: session.to_owned(),
            context,
        });
    }

    fn follow_request(&mut self, method: &str, params: &Value) {
        let id = text(&params["requestId"]);
        match method {
            "Network.requestWillBeSent" if !matches!(params["type"].as_str(), Some("Media" | "EventSource")) => {
                self.requests.insert(id, (text(&params["request"]["url"]), Instant::now()));
            }
            "Network.dataReceived" => {
                self.requests.entry(id).and_modify(|(_, heard)| *heard = Instant::now());
            }
            "Network.responseReceived" => {
                let (url, status) =
                    (text(&params["response"]["url"]), params["response"]["status"].as_u64().unwrap_or(0));
                if params["type"] == "Document" {
                    self.page_status.get_or_insert(status);
                }
                if status >= 400 {
                    self.requests.remove(&id);
                    if !url.ends_with("/favicon.ico") {
                        note(&mut self.incidents.failed_requests, format!("{url} ({status})"));
                    }
                }
            }
            "Network.loadingFailed" => {
                if let Some((url, _)) = self.requests.remove(&id).filter(|_| params["canceled"] != true) {
                    note(&mut self.incidents.failed_requests, format!("{url} ({})", text(&params["errorText"])));
                }
            }
            "Network.loadingFinished" => drop(self.requests.remove(&id)),
            _ => {}
        }
    }
}
