//! Finds, starts and ends the browser.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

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

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-port=0",
    // Software GL gives the same pixels on every machine, and a GPU process that is safe to crash.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-domain-blocking-for-3d-apis",
    "--disable-gpu-process-crash-limit",
    // As on players' machines, 2D canvases live on the GPU, and a crash wipes them.
    "--enable-gpu-rasterization",
    // Parts of the browser's own interface, which take a third of a short run's CPU time.
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,\
     WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton,MediaRouter,OptimizationHints,Translate",
    "--autoplay-policy=no-user-gesture-required",
    "--mute-audio",
    "--hide-scrollbars",
    "--force-color-profile=srgb",
    "--no-first-run",
    "--no-startup-window",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-quic",
    "--disable-sync",
    "--password-store=basic",
    "--use-mock-keychain",
];

const LOOPBACK_ONLY: &[&str] =
    &["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE ::1"];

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

/// A running browser. Dropping it ends the process and removes its profile.
pub struct Process {
    child: Child,
    profile: TempDir,
    /// Whether it has been asked to close, and deserves a moment to do so.
    pub closing: bool,
}

impl Process {
    pub fn start(launch: Launch) -> Result<Self> {
        let profile = TempDir::with_prefix("rekindle-").at(&std::env::temp_dir())?;
        let log = profile.path().join("stderr.log");
        let child = Command::new(launch.executable)
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .args(if launch.online { &[] } else { LOOPBACK_ONLY })
            .args(launch.uncapped.then_some("--max-active-webgl-contexts=1000"))
            .args(is_root(profile.path()).then_some("--no-sandbox"))
            // The crash that we cause must not be filed among the user's own crash reports.
            .env("BREAKPAD_DUMP_LOCATION", profile.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log).at(&log)?)
            .spawn()
            .at(launch.executable)?;
        Ok(Self { child, profile, closing: false })
    }

    /// Waits until the browser listens, and gives its port and WebSocket path.
    pub fn endpoint(&mut self) -> Result<(u16, String)> {
        let started = Instant::now();
        loop {
            let written = fs::read_to_string(self.profile.path().join("DevToolsActivePort")).unwrap_or_default();
            if let Some((Ok(port), path)) = written.split_once('\n').map(|(port, path)| (port.trim().parse(), path)) {
                return Ok((port, path.trim().to_owned()));
            }
            if let Ok(Some(status)) = self.child.try_wait() {
                let log = fs::read_to_string(self.profile.path().join("stderr.log")).unwrap_or_default();
                let last_words = log.lines().last().unwrap_or("it said nothing");
                return Err(Error::Browser(format!("it ended at once ({status}): {last_words}")));
            }
            if started.elapsed() > START_LIMIT {
                return Err(Error::Browser(format!("it did not start within {} s", START_LIMIT.as_secs())));
            }
            // Even after Ctrl-C: a browser that is killed while it starts leaves files outside its profile.
            if started.elapsed() > EXIT_LIMIT {
                interrupt::check()?;
            }
            sleep(POLL);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.closing {
            retry(|| !matches!(self.child.try_wait(), Ok(None)));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
        // Its helper processes may write for a moment longer.
        retry(|| fs::remove_dir_all(self.profile.path()).is_ok());
    }
}

fn retry(mut succeeded: impl FnMut() -> bool) {
    let started = Instant::now();
    while !succeeded() && started.elapsed() < EXIT_LIMIT {
        sleep(POLL);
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
