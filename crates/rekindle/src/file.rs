//! Files that are dropped on an app, or fetched by it.

use wasm_bindgen::JsValue;

use crate::error::{Error, Result};

/// A file or other `Blob`, whose bytes stay with the browser until they are asked for.
#[derive(Clone, Debug)]
pub struct File {
    name: String,
    blob: JsValue,
}

impl File {
    /// Wraps a JavaScript `Blob`.
    pub fn new(name: impl Into<String>, blob: JsValue) -> File {
        File { name: name.into(), blob }
    }

    /// Its name, without a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The JavaScript `Blob`.
    pub fn blob(&self) -> &JsValue {
        &self.blob
    }

    /// Reads it into memory.
    pub async fn bytes(&self) -> Result<Vec<u8>> {
        rekindle_host::read(&self.blob).await.map_err(|reason| Error::Load { source: self.name.clone(), reason })
    }
}

/// Fetches a URL, relative to the page, into memory.
pub async fn fetch(url: &str) -> Result<Vec<u8>> {
    File::new(url, url.into()).bytes().await
}
