//! The requests that a page has under way.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::devtools::text;

/// A request that has been silent for this long is taken for a long poll, or for a body that nobody reads.
const SILENT_REQUEST: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Requests {
    /// The HTTP status of the first document.
    pub page_status: Option<u64>,
    /// Address and last sign of life, by request id.
    open: HashMap<String, (String, Instant)>,
}

impl Requests {
    pub fn are_under_way(&mut self) -> bool {
        self.open.retain(|_, (_, heard)| heard.elapsed() < SILENT_REQUEST);
        !self.open.is_empty()
    }

    /// Stops waiting for those that are now under way.
    pub fn forget(&mut self) {
        self.open.clear();
    }

    /// Takes note of an event, and describes the failure that it reports, if any.
    pub fn follow(&mut self, method: &str, params: &Value) -> Option<String> {
        let id = text(&params["requestId"]);
        match method {
            "Network.requestWillBeSent" if !matches!(params["type"].as_str(), Some("Media" | "EventSource")) => {
                self.open.insert(id, (text(&params["request"]["url"]), Instant::now()));
            }
            "Network.dataReceived" => self.open.get_mut(&id)?.1 = Instant::now(),
            "Network.responseReceived" => {
                let (url, status) = (text(&params["response"]["url"]), params["response"]["status"].as_u64()?);
                if params["type"] == "Document" {
                    self.page_status.get_or_insert(status);
                }
                if status >= 400 {
                    self.open.remove(&id);
                    return (!url.ends_with("/favicon.ico")).then(|| format!("{url} ({status})"));
                }
            }
            "Network.loadingFailed" => {
                let (url, _) = self.open.remove(&id)?;
                return (params["canceled"] != true).then(|| format!("{url} ({})", text(&params["errorText"])));
            }
            "Network.loadingFinished" => drop(self.open.remove(&id)),
            _ => {}
        }
        None
    }
}
