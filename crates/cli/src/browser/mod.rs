//! A private headless Chromium, and one page in it.

mod devtools;
mod events;
mod input;
mod page;
mod process;
mod requests;

pub use self::events::{Incidents, Realm};
pub use self::input::{Key, Point, Pointer};
pub use self::page::{Evaluated, Page, Pending};
pub use self::process::{Launch, find};
