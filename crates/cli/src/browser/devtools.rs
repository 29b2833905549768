//! The DevTools protocol's envelope, over a WebSocket.
//!
//! The crates that drive a browser resume every new worker at once, and the probe has to get in before that.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpStream};
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use crate::error::{Error, Result};

const HANDSHAKE_LIMIT: Duration = Duration::from_secs(30);
const READ_SLICE: Duration = Duration::from_millis(5);
/// The largest screenshot, with room to spare.
const MAX_MESSAGE_BYTES: usize = 256 << 20;

/// A reply, which has an `id`, or an event.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Incoming {
    pub id: Option<u64>,
    pub result: Value,
    pub error: Option<Value>,
    pub session_id: String,
    pub method: String,
    pub params: Value,
}

pub struct DevTools {
    socket: WebSocket<TcpStream>,
    last_id: u64,
}

fn broken(error: impl ToString) -> Error {
    Error::Browser(format!("the connection to it broke: {}", error.to_string()))
}

impl DevTools {
    pub fn connect(port: u16, path: &str) -> Result<Self> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).map_err(broken)?;
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(HANDSHAKE_LIMIT))).map_err(broken)?;
        let config = WebSocketConfig::default().max_frame_size(None).max_message_size(Some(MAX_MESSAGE_BYTES));
        let url = format!("ws://127.0.0.1:{port}{path}");
        let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config)).map_err(broken)?;
        socket.get_ref().set_read_timeout(Some(READ_SLICE)).map_err(broken)?;
        Ok(Self { socket, last_id: 0 })
    }

    /// Sends a command to a session, or with `""` to the browser, and gives the id that its reply will have.
    pub fn send(&mut self, session: &str, method: &str, params: Value) -> Result<u64> {
        self.last_id += 1;
        let mut command = json!({ "id": self.last_id, "method": method, "params": params });
        if !session.is_empty() {
            command["sessionId"] = session.into();
        }
        self.socket.send(Message::text(command.to_string())).map_err(broken)?;
        Ok(self.last_id)
    }

    /// The next message, if one comes within a few milliseconds.
    pub fn receive(&mut self) -> Result<Option<Incoming>> {
        match self.socket.read() {
            // A page can put half a surrogate pair in any text, and JSON parsers refuse that.
            Ok(Message::Text(text)) => {
                Ok(serde_json::from_str(&text).or_else(|_| serde_json::from_str(&without_surrogates(&text))).ok())
            }
            Ok(_) => Ok(None),
            Err(tungstenite::Error::Io(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) =>
            {
                Ok(None)
            }
            Err(error) => Err(broken(error)),
        }
    }
}

fn without_surrogates(json: &str) -> Cow<'_, str> {
    static SURROGATE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\ud[89a-f][0-9a-f]{2}").expect("valid pattern"));
    SURROGATE.replace_all(json, r"\ufffd")
}
