use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// A build folder with the fixture app in it, and beside it the command's own temporary folder.
pub struct Build {
    scratch: TempDir,
}

/// Browsers run one at a time, so that a small machine is not what makes a test fail.
pub fn browser_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A page with one canvas, `c`, that runs `script` after the fixture app's code.
pub fn page(script: &str) -> String {
    format!(
        "<!doctype html><body style='margin:0'><canvas id=c width=160 height=120></canvas><script src=app.js></script><script>{script}</script>"
    )
}

impl Build {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let build = Self { scratch: TempDir::new().unwrap() };
        fs::create_dir(build.beside("tmp")).unwrap();
        for (name, text) in [("app.js", include_str!("fixtures/app.js"))].iter().chain(files) {
            build.write(name, text);
        }
        build
    }

    pub fn running(script: &str) -> Self {
        Self::new(&[("index.html", &page(script))])
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.beside("build").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file of a folder beside the build, or of `build` itself.
    pub fn snapshot(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let root = self.beside(folder);
        let files = walkdir::WalkDir::new(&root)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file());
        files
            .map(|file| (file.path().strip_prefix(&root).unwrap().to_owned(), fs::read(file.path()).unwrap()))
            .collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rekindle"));
        command
            .args(args)
            .current_dir(self.scratch.path())
            .env("TMPDIR", self.beside("tmp"))
            // As for a new user, for whom libraries have yet to make their temporary folders.
            .env("XDG_CONFIG_HOME", self.beside("config"))
            .env_remove("XDG_RUNTIME_DIR")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs the command beside the build, which is then called `build`.
    pub fn run(&self, args: &[&str]) -> Run {
        let run = Run::from(self.command(args).output().unwrap());
        self.assert_nothing_left();
        run
    }

    pub fn check(&self, args: &[&str]) -> Run {
        self.check_target("build", args)
    }

    pub fn check_target(&self, target: &str, args: &[&str]) -> Run {
        let _turn = browser_turn();
        let usual = ["check", target, "--viewport", "240x200", "--frames", "20", "--json", "report.json"];
        let run = self.run(&[&usual, args].concat());
        let report: Value = serde_json::from_slice(&fs::read(self.beside("report.json")).expect(&run.text)).unwrap();
        Run { app: report["apps"][0].clone(), ..run }
    }

    /// The command lines of running processes that use this build's temporary folder.
    pub fn processes(&self) -> Vec<String> {
        let lines = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .flat_map(|process| fs::read_to_string(process.path().join("cmdline")));
        lines.filter(|line| line.contains(self.beside("tmp").to_str().unwrap())).collect()
    }

    pub fn assert_nothing_left(&self) {
        let left: Vec<_> = fs::read_dir(self.beside("tmp")).unwrap().collect();
        assert!(left.is_empty(), "temporary files were left: {left:?}");
        // The browser's helpers end just after it does.
        let started = Instant::now();
        while !self.processes().is_empty() {
            assert!(started.elapsed() < Duration::from_secs(10), "processes were left: {:?}", self.processes());
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

pub struct Run {
    pub code: i32,
    /// Standard output, and then standard error.
    pub text: String,
    /// The first app of the JSON report.
    pub app: Value,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Self { code: output.status.code().unwrap(), text, app: Value::Null }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, code, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.text.contains(text), "expected {text:?} in:\n{}", self.text);
        self
    }

    /// Asserts the statuses of a trial's checklist, in its order.
    #[track_caller]
    pub fn reads(&self, trial: usize, statuses: &str) -> &Self {
        let lines = self.app["trials"][trial]["checklist"].as_array().expect(&self.text);
        let found: Vec<_> = lines.iter().map(|line| line["status"].as_str().unwrap()).collect();
        assert_eq!(found.join(" "), statuses, "{}", self.text);
        self
    }
}
