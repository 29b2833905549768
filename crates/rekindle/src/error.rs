//! What can go wrong, with the numbers in it.

use std::fmt;

/// The result of most calls.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A stage of building a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Compiling the vertex shader.
    Vertex,
    /// Compiling the fragment shader.
    Fragment,
    /// Linking the two.
    Link,
}

/// Why a call was refused. The call did nothing, and the device stays usable.
///
/// A lost context is not an error: calls made during an outage take effect when it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The browser has no WebGL 2.
    NoWebGl2,
    /// The browser would not give a context.
    Refused {
        /// The browser's `statusMessage`.
        status: String,
    },
    /// No usable element matches [`Config::element`](crate::Config::element).
    NoElement {
        /// The selector.
        selector: String,
    },
    /// A shader does not compile or link.
    Shader {
        /// The pipeline's label.
        label: String,
        /// Where it failed.
        stage: Stage,
        /// The first line at fault, counted from 1 in the source as given; 0 if the log names none.
        line: u32,
        /// The text of that line.
        excerpt: String,
        /// All that the compiler said.
        log: String,
    },
    /// A shader's input has nothing bound to it, or no layout provides it.
    Unbound {
        /// Its name in the shader.
        name: String,
    },
    /// Something is of the wrong type, or cannot be used this way.
    Mismatch {
        /// The input's name, or the resource's label.
        name: String,
        /// What is needed instead.
        needs: &'static str,
    },
    /// Data has the wrong length.
    Length {
        /// What was measured.
        what: &'static str,
        /// The length that fits.
        expected: u64,
        /// The length given.
        actual: u64,
    },
    /// A size, count or index is outside what the GPU or the resource allows.
    Range {
        /// What was measured.
        what: &'static str,
        /// The value given.
        value: u64,
        /// The least that is allowed.
        min: u64,
        /// The most that is allowed.
        max: u64,
    },
    /// This GPU lacks an extension.
    Unsupported {
        /// Its WebGL name.
        extension: &'static str,
    },
    /// A file could not be fetched, or an image decoded.
    Load {
        /// Its URL or file name.
        source: String,
        /// What the browser said.
        reason: String,
    },
    /// A handle belongs to another device.
    ForeignHandle {
        /// The resource's label.
        label: String,
    },
    /// The content to be read went with a lost context, or is older than what was drawn.
    ContentLost,
    /// The device was dropped, or its context will not come back.
    Closed,
    /// WebGL rejected a call. Only found with [`Config::validate`](crate::Config::validate).
    Gl {
        /// The method that was called.
        call: &'static str,
        /// The label given to it.
        label: String,
        /// The result of `getError`.
        code: u32,
    },
}

impl Error {
    /// The variant's name, which the page gets as `detail.kind`.
    pub fn kind(&self) -> &'static str {
        match self {
            Error::NoWebGl2 => "NoWebGl2",
            Error::Refused { .. } => "Refused",
            Error::NoElement { .. } => "NoElement",
            Error::Shader { .. } => "Shader",
            Error::Unbound { .. } => "Unbound",
            Error::Mismatch { .. } => "Mismatch",
            Error::Length { .. } => "Length",
            Error::Range { .. } => "Range",
            Error::Unsupported { .. } => "Unsupported",
            Error::Load { .. } => "Load",
            Error::ForeignHandle { .. } => "ForeignHandle",
            Error::ContentLost => "ContentLost",
            Error::Closed => "Closed",
            Error::Gl { .. } => "Gl",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::NoWebGl2 => f.write_str("this browser has no WebGL 2"),
            Error::Refused { status } => write!(f, "the browser refused a WebGL 2 context: {status}"),
            Error::NoElement { selector } => write!(f, "no free element matches `{selector}`"),
            Error::Shader { label, stage: Stage::Link, log, .. } => write!(f, "`{label}` does not link: {log}"),
            Error::Shader { label, stage, line, excerpt, log } => {
                let stage = if *stage == Stage::Vertex { "vertex" } else { "fragment" };
                write!(f, "the {stage} shader of `{label}` does not compile\n{line} | {excerpt}\n{log}")
            }
            Error::Unbound { name } => write!(f, "nothing provides the shader's `{name}`"),
            Error::Mismatch { name, needs } => write!(f, "`{name}` needs {needs}"),
            Error::Length { what, expected, actual } => write!(f, "{what}: expected {expected}, got {actual}"),
            Error::Range { what, value, min, max } => write!(f, "{what} is {value}, outside {min} to {max}"),
            Error::Unsupported { extension } => write!(f, "this GPU lacks {extension}"),
            Error::Load { source, reason } => write!(f, "cannot load {source}: {reason}"),
            Error::ForeignHandle { label } => write!(f, "`{label}` belongs to another device"),
            Error::ContentLost => f.write_str("the content went with a lost context"),
            Error::Closed => f.write_str("the device is closed"),
            Error::Gl { call, label, code } => write!(f, "WebGL error {code} in {call} `{label}`"),
        }
    }
}

impl std::error::Error for Error {}

#[inline(always)]
pub(crate) fn within(what: &'static str, value: u64, min: u32, max: u32) -> Result {
    let (min, max) = (min.into(), max.into());
    if (min..=max).contains(&value) { Ok(()) } else { Err(Error::Range { what, value, min, max }) }
}

#[inline(always)]
pub(crate) fn same_length(what: &'static str, expected: u64, actual: u64) -> Result {
    if expected == actual { Ok(()) } else { Err(Error::Length { what, expected, actual }) }
}

#[inline(always)]
pub(crate) fn require(holds: bool, name: &str, needs: &'static str) -> Result {
    if holds { Ok(()) } else { Err(mismatch(name, needs)) }
}

#[cold]
pub(crate) fn mismatch(name: &str, needs: &'static str) -> Error {
    Error::Mismatch { name: name.into(), needs }
}
