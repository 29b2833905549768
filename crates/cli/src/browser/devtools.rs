//! chromiumoxide's connection, for a caller that waits.
//!
//! Its `Handler` and `Page` are not used: they resume every new worker at once, before the probe could get in.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use chromiumoxide::error::CdpError;
use chromiumoxide::types::{CallId, EventMessage, Message, MethodId};
use chromiumoxide::{Command, Connection, Method};
use futures_util::StreamExt;
use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::time::timeout;

use crate::error::{Error, Result};

const HANDSHAKE_LIMIT: Duration = Duration::from_secs(30);
const READ_SLICE: Duration = Duration::from_millis(5);

/// The session of the browser itself.
pub const BROWSER: &str = "";

/// An event, read loosely. A typed one would be dropped whole once a newer browser adds a value to any enum in it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub method: MethodId,
    #[serde(default)]
    pub session_id: String,
    #[serde(default)]
    pub params: Value,
}

impl Method for Event {
    fn identifier(&self) -> MethodId {
        self.method.clone()
    }
}

impl EventMessage for Event {
    fn session_id(&self) -> Option<&str> {
        Some(&self.session_id)
    }
}

/// A text field of an event; empty if it is missing.
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub struct DevTools {
    connection: Connection<Event>,
    runtime: Rc<Runtime>,
}

fn broken(error: impl ToString) -> Error {
    Error::Browser(format!("the connection to it broke: {}", error.to_string()))
}

impl DevTools {
    pub fn connect(runtime: Rc<Runtime>, url: &str) -> Result<Self> {
        let connected = runtime.block_on(async { timeout(HANDSHAKE_LIMIT, Connection::connect(url)).await });
        Ok(Self { connection: connected.map_err(broken)?.map_err(broken)?, runtime })
    }

    /// Queues a command, which leaves at the next [`Self::receive`], and gives the id that its reply will have.
    pub fn send(&mut self, session: &str, command: impl Command) -> Result<CallId> {
        let session = (session != BROWSER).then(|| session.to_owned().into());
        serde_json::to_value(&command)
            .and_then(|params| self.connection.submit_command(command.identifier(), session, params))
            .map_err(broken)
    }

    /// The next message, if one comes within a few milliseconds.
    pub fn receive(&mut self) -> Result<Option<Message<Event>>> {
        match self.runtime.block_on(async { timeout(READ_SLICE, self.connection.next()).await }) {
            Ok(Some(Ok(message))) => Ok(Some(message)),
            // A page can put half a surrogate pair in any text, and JSON parsers refuse that.
            Ok(Some(Err(CdpError::InvalidMessage(text, _)))) => {
                Ok(serde_json::from_str(&without_surrogates(&text)).ok())
            }
            Ok(Some(Err(error))) => Err(broken(error)),
            Ok(None) => Err(broken("it was closed")),
            Err(_elapsed) => Ok(None),
        }
    }
}

fn without_surrogates(json: &str) -> Cow<'_, str> {
    static SURROGATE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\ud[89a-f][0-9a-f]{2}").expect("valid pattern"));
    SURROGATE.replace_all(json, r"\ufffd")
}
