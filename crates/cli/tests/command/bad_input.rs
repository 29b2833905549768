use std::fs::{self, File};
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Build, page};

fn write_zip(build: &Build, files: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(build.beside("game.zip")).unwrap());
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn what_cannot_start_is_named() {
    let build = Build::new(&[]);
    build.run(&["check", "nowhere"]).exits(2).says("nowhere: No such file");
    build.run(&["check", "build"]).exits(2).says("build has no page");
    build.run(&["check", "build/app.js"]).exits(2).says("name a folder, an .html file");
    build.run(&["check", "build", "--step", "dance"]).exits(2).says("script line 1, `dance`");
    build.run(&["check", "build", "--browser", "nowhere"]).exits(2).says("no browser");
    build.write("index.html", page(""));
    build.run(&["check", "--json", "build/index.html", "build"]).exits(2).says("put --json after it");
    build.run(&["check", "build", "--browser", "false"]).exits(2).says("it ended at once");
    build.run(&["protect", "nowhere"]).exits(2).says("nowhere: No such file");
}

#[test]
fn a_bad_archive_is_refused() {
    let build = Build::new(&[]);
    fs::write(build.beside("game.zip"), "not a zip").unwrap();
    build.run(&["check", "game.zip"]).exits(2).says("not a usable zip archive");

    write_zip(&build, &[("index.html", "a"), ("../escaped.txt", "b")]);
    build.run(&["check", "game.zip"]).exits(2).says("`../escaped.txt` points outside the archive");

    // The size that the archive's directory states for its one file.
    for (stated, message) in [(3u32 << 30, "the limit is 2048 MiB"), (4, "`index.html`")] {
        write_zip(&build, &[("index.html", &"a".repeat(1000))]);
        let mut bytes = fs::read(build.beside("game.zip")).unwrap();
        let entry = bytes.windows(4).position(|signature| signature == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&stated.to_le_bytes());
        fs::write(build.beside("game.zip"), bytes).unwrap();
        build.run(&["check", "game.zip"]).exits(2).says(message);
    }
}

#[test]
fn a_zipped_page_without_webgl_is_served_isolated_and_gives_its_clues() {
    let build = Build::new(&[]);
    let html = "<script src=gone.js></script><script>throw new Error('isolated: ' + crossOriginIsolated)</script>";
    write_zip(&build, &[("__MACOSX/._game", ""), ("README.txt", ""), (r"game\My Game.html", html)]);
    let run = build.check_target("game.zip", &["--isolate", "--timeout", "5"]);
    run.exits(2).says("no WebGL context within 5 s").says("isolated: true").says("gone.js (404)");
}

#[test]
fn a_page_that_never_draws_is_named() {
    Build::running("c.getContext('webgl')").check(&["--timeout", "5"]).exits(2).says("the page never draws");
}

#[test]
fn a_page_that_hangs_is_named() {
    Build::running("for (;;);").check(&["--timeout", "3"]).exits(2).says("the page hangs");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interruption_leaves_nothing_behind() {
    use std::process::{Command, Stdio};

    let _turn = crate::support::browser_turn();
    let build = Build::running("");
    let mut child = build.command(&["check", "build"]).stderr(Stdio::piped()).spawn().unwrap();
    while !build.processes().iter().any(|line| line.contains("--type=renderer")) {
        assert!(child.try_wait().unwrap().is_none(), "the command ended by itself");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    crate::support::Run::from(child.wait_with_output().unwrap()).exits(130).says("interrupted");
    build.assert_nothing_left();
}
