//! Keeps up with a page: its frames and workers, and what goes wrong in it.

use chromiumoxide::cdp::browser_protocol::{inspector, network, page, target};
use chromiumoxide::cdp::js_protocol::{debugger, runtime};
use serde_json::Value;

use super::devtools::{BROWSER, DevTools, Event, text};
use super::requests::Requests;
use crate::error::{AppFault, Result};

/// The function by which a realm's probe makes itself known.
const BINDING: &str = "__rekindleAnnounce";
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
    pub requests: Requests,
    serials: usize,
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
        Self { prelude, realms, incidents, serials: 0, requests }
    }

    /// Prepares a page, frame or worker that has not run yet, and lets it run.
    pub fn adopt(&self, tools: &mut DevTools, session: &str, kind: &str) -> Result<()> {
        if matches!(kind, "page" | "iframe" | "worker") {
            tools.send(session, runtime::EnableParams {})?;
            tools.send(session, runtime::AddBindingParams::new(BINDING))?;
            let unbuffered = network::EnableParams::builder().max_total_buffer_size(0).max_resource_buffer_size(0);
            tools.send(session, unbuffered.build())?;
            let hold_children = target::SetAutoAttachParams::new(true, true);
            tools.send(session, target::SetAutoAttachParams { flatten: Some(true), ..hold_children })?;
            if kind == "worker" {
                // A waiting worker has no timers yet. Just before its first script, it has.
                let moment = debugger::SetInstrumentationBreakpointInstrumentation::BeforeScriptExecution;
                tools.send(session, debugger::EnableParams::default())?;
                tools.send(session, debugger::SetInstrumentationBreakpointParams::new(moment))?;
            } else {
                tools.send(session, inspector::EnableParams {})?;
                tools.send(session, page::EnableParams::default())?;
                tools.send(session, page::AddScriptToEvaluateOnNewDocumentParams::new(&self.prelude))?;
            }
        }
        tools.send(session, runtime::RunIfWaitingForDebuggerParams {}).map(drop)
    }

    pub fn handle(&mut self, tools: &mut DevTools, event: &Event) -> Result<()> {
        let Event { session_id: session, method, params } = event;
        match method.as_ref() {
            "Target.attachedToTarget" if session != BROWSER => {
                self.adopt(tools, &text(&params["sessionId"]), &text(&params["targetInfo"]["type"]))?;
            }
            "Debugger.paused" => {
                let prelude = runtime::EvaluateParams::new(&self.prelude);
                tools.send(session, runtime::EvaluateParams { disable_breaks: Some(true), ..prelude })?;
                tools.send(session, debugger::DisableParams {})?;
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
                // The app is leaving its page, which is judged as a reload.
                let is_leaving = params["type"] == "beforeunload";
                if !is_leaving {
                    note(&mut self.incidents.dialogs, text(&params["message"]));
                }
                tools.send(session, page::HandleJavaScriptDialogParams::new(is_leaving))?;
            }
            // A worker that is stopped says the same.
            "Inspector.targetCrashed" if self.realms.iter().any(|realm| realm.is_top && realm.session == *session) => {
                return Err(AppFault::Crashed.into());
            }
            method => {
                if let Some(failure) = self.requests.follow(method, params) {
                    note(&mut self.incidents.failed_requests, failure);
                }
            }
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
}
