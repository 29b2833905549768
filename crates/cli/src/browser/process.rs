//! Finds, starts and ends the browser.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use chromiumoxide::BrowserConfig;
use chromiumoxide::async_process::Child;
use futures_util::io::{self, AsyncBufReadExt, BufReader};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;

use super::devtools::DevTools;
use crate::error::{At, Error, Result};
use crate::interrupt;

const USUAL_BROWSERS: &[&str] = &[
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];

/// In place of chromiumoxide's own, which would let a page hide itself behind a pop-up.
const FLAGS: &[&str] = &[
    // Software GL gives the same pixels on every machine, and a GPU process that is safe to crash.
    "use-angle=swiftshader",
    "enable-unsafe-swiftshader",
    "disable-domain-blocking-for-3d-apis",
    "disable-gpu-process-crash-limit",
    // As on players' machines, 2D canvases live on the GPU, and a crash wipes them.
    "enable-gpu-rasterization",
    "autoplay-policy=no-user-gesture-required",
    // Audio runs, but reaches no speaker and no sound server, whose client would leave files behind.
    "disable-audio-output",
    "force-color-profile=srgb",
    "no-first-run",
    "no-startup-window",
    "disable-background-networking",
    "disable-background-timer-throttling",
    "disable-component-update",
    "disable-dev-shm-usage",
    "disable-quic",
    "disable-sync",
    "password-store=basic",
    "use-mock-keychain",
];

/// Parts of the browser's own interface, which take a third of a short run's CPU time.
const UNWANTED_FEATURES: &str = "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,\
    WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton,MediaRouter,OptimizationHints,Translate";

const LOOPBACK_ONLY: &[&str] =
    &["no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE ::1"];

const START_LIMIT: Duration = Duration::from_secs(30);
const EXIT_LIMIT: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(10);

/// The browser that the user named, or else the first usual one.
pub fn find(named: Option<&Path>) -> Result<PathBuf> {
    match named {
        Some(name) => which::which(name).map_err(|_| Error::NoBrowser(format!("{} is not a program", name.display()))),
        None => USUAL_BROWSERS
            .iter()
            .find_map(|name| which::which(name).ok())
            .ok_or_else(|| Error::NoBrowser("none was found on PATH".to_owned())),
    }
}

/// How to start a browser.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub executable: &'a Path,
    pub viewport: (u32, u32),
    pub online: bool,
    /// Lifts the cap on WebGL contexts, to see what the app means to draw.
    pub uncapped: bool,
}

impl Launch<'_> {
    fn config(self, profile: &Path) -> Result<BrowserConfig> {
        let config = BrowserConfig::builder()
            .chrome_executable(self.executable)
            .user_data_dir(profile)
            .disable_default_args()
            .args(FLAGS.iter().chain(if self.online { &[] } else { LOOPBACK_ONLY }).copied())
            .arg(("disable-features", UNWANTED_FEATURES))
            .args(self.uncapped.then_some("max-active-webgl-contexts=1000"))
            // The crash that we cause must not be filed among the user's own crash reports.
            .env("BREAKPAD_DUMP_LOCATION", profile.to_string_lossy());
        if is_root(profile) { config.no_sandbox() } else { config }.build().map_err(Error::Browser)
    }
}

/// A running browser. Dropping it gives the process a moment to end, kills it, and removes its profile.
pub struct Process {
    child: Child,
    runtime: Rc<Runtime>,
    _profile: Profile,
}

impl Process {
    pub fn start(launch: Launch) -> Result<Self> {
        let profile = Profile(TempDir::with_prefix("rekindle-").at(&std::env::temp_dir())?);
        let config = launch.config(profile.0.path())?;
        let runtime = Rc::new(Builder::new_current_thread().enable_all().build().at(launch.executable)?);
        let child = runtime.block_on(async { config.launch() }).at(launch.executable)?;
        Ok(Self { child, runtime, _profile: profile })
    }

    /// Waits until the browser says where it listens.
    ///
    /// `Browser::launch` would then close its standard error, which stalls each GPU crash for five seconds.
    pub fn connect(&mut self) -> Result<DevTools> {
        let mut said = BufReader::new(self.child.stderr.take().ok_or(Error::Browser("it cannot be heard".to_owned()))?);
        let (started, mut words) = (Instant::now(), Vec::new());
        while started.elapsed() < START_LIMIT {
            let heard = self.runtime.block_on(async { timeout(EXIT_LIMIT, said.read_until(b'\n', &mut words)).await });
            let text = String::from_utf8_lossy(&words);
            let line = text.lines().last().unwrap_or("it said nothing");
            match (heard, line.strip_prefix("DevTools listening on ")) {
                (Ok(Ok(1..)), Some(url)) => {
                    self.runtime.spawn(async { io::copy(said, &mut io::sink()).await });
                    return DevTools::connect(Rc::clone(&self.runtime), url);
                }
                (Ok(Ok(1..)), None) => {}
                (Ok(_), _) => return Err(Error::Browser(format!("it ended at once: {line}"))),
                // Even Ctrl-C waits a moment: a browser that is killed while it starts leaves files outside its profile.
                (Err(_elapsed), _) => interrupt::check()?,
            }
        }
        Err(Error::Browser(format!("it did not start within {} s", START_LIMIT.as_secs())))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.runtime.block_on(async {
            if timeout(EXIT_LIMIT, self.child.wait()).await.is_err() {
                let _ = self.child.kill().await;
            }
        });
    }
}

struct Profile(TempDir);

impl Drop for Profile {
    /// The browser's helper processes may write for a moment after it has ended.
    fn drop(&mut self) {
        let started = Instant::now();
        while fs::remove_dir_all(self.0.path()).is_err() && started.elapsed() < EXIT_LIMIT {
            sleep(POLL);
        }
    }
}

/// Chromium refuses to start as root with its sandbox on. A folder that we have just made tells who we are.
#[cfg(unix)]
fn is_root(own_folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    own_folder.metadata().is_ok_and(|folder| folder.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}
