use crate::support::{Build, page};

const DRAWING_WORKER: &str = "'use strict'\nimportScripts('../app.js'); onmessage = ({ data }) => startApp(data);";

/// A page and two workers that draw, under a policy that forbids WebAssembly, and a worker that does not draw.
fn build_with_workers() -> Build {
    let main = "
        startApp(c);
        const workers = [new Worker('js/classic.js'), new Worker(new URL('js/module.js', location), { type: 'module' })];
        for (const worker of workers) {
            const canvas = Object.assign(document.createElement('canvas'), { width: 80, height: 60 });
            const offscreen = document.body.appendChild(canvas).transferControlToOffscreen();
            worker.postMessage(offscreen, [offscreen]);
        }
        new Worker('js/sums.js');";
    let html = "\u{feff}<!DOCTYPE HTML>\r\n<META HTTP-EQUIV=Content-Security-Policy CONTENT=\"script-src 'self'\">\r\n\
                <BODY STYLE=margin:0><CANVAS ID=c WIDTH=160 HEIGHT=120></CANVAS><SCRIPT SRC=app.js></SCRIPT><SCRIPT SRC=main.js></SCRIPT>";
    Build::new(&[
        ("index.html", html),
        ("main.js", main),
        ("js/classic.js", DRAWING_WORKER),
        ("js/module.js", "import '../app.js'; onmessage = ({ data }) => startApp(data);"),
        ("js/sums.js", "onmessage = () => postMessage(1 + 1);"),
        ("help/index.html", "<script src=../app.js></script>"),
        ("credits.html", "<p>Thanks"),
    ])
}

#[test]
fn a_protected_build_survives_a_crash() {
    let build = build_with_workers();
    build.run(&["protect", "build"]).exits(0).says("add 'wasm-unsafe-eval' to script-src");
    let run = build.check(&["--loss", "crash"]);
    run.exits(0).reads(0, "guard guard pass pass pass guard guard skipped skipped guard");
    assert_eq!(run.app["contexts"], 3);
}

#[test]
fn protecting_changes_little_once_and_can_be_undone() {
    let build = build_with_workers();
    let original = build.snapshot("build");
    build.run(&["protect", "build"]).exits(0);
    let protected = build.snapshot("build");
    let changed: Vec<_> =
        protected.iter().filter(|file| !original.contains(file)).map(|(name, _)| name.to_str().unwrap()).collect();
    assert_eq!(changed, ["help/index.html", "index.html", "js/classic.js", "js/module.js", "rekindle.js"]);
    assert!(build.read("help/index.html").starts_with("<script src=\"../rekindle.js\""));

    build.run(&["protect", "build"]).exits(0).says("nothing to change");
    build.write("rekindle.js", "/*! rekindle 0.0.1 abc */");
    build.run(&["protect", "build"]).exits(0).says("upgraded");
    assert!(build.snapshot("build") == protected);

    build.run(&["protect", "build", "--undo"]).exits(0);
    assert!(build.snapshot("build") == original);

    for _ in 0..2 {
        build.run(&["protect", "build", "--out", "copy"]).exits(0);
        assert!(build.snapshot("build") == original && build.snapshot("copy") == protected);
    }
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let build = Build::new(&[("index.html", &page("")), ("../other/notes.txt", "mine")]);
    build.run(&["protect", "build", "--out", "other"]).exits(2).says("has other files in it");
    build.run(&["protect", "build", "--out", "build/copy"]).exits(2).says("must lie outside the build");
    build.write("rekindle.js", "mine");
    let original = build.snapshot("build");
    build.run(&["protect", "build"]).exits(2).says("this file is not the guard");
    build.run(&["protect", "build", "--undo"]).exits(0);
    assert!(build.snapshot("build") == original);
}

#[test]
fn what_would_defeat_the_guard_is_named() {
    let build = Build::new(&[
        ("index.html", &(page("new Worker('js/draw.js')") + "<link rel=preload href=js/draw.js integrity=sha256-abc>")),
        ("index.html.gz", ""),
        ("js/draw.js", DRAWING_WORKER),
        ("sw.js", "addEventListener('install', () => caches.open('v1'))"),
        ("_headers", "/*\n  Content-Security-Policy: default-src 'self'\n"),
    ]);
    let run = build.run(&["protect", "build"]);
    run.exits(0).says("js/draw.js: this worker draws, but a page pins it").says("sw.js: this service worker's cache");
    run.says("_headers: this Content-Security-Policy")
        .says("add 'wasm-unsafe-eval' to default-src")
        .says("index.html.gz: ");
    assert_eq!(build.read("js/draw.js"), DRAWING_WORKER);
}

#[test]
fn a_worker_with_a_computed_address_can_be_named() {
    let build = Build::new(&[
        ("index.html", &page("new Worker(url); c.transferControlToOffscreen()")),
        ("js/7.js", DRAWING_WORKER),
    ]);
    build.run(&["protect", "build"]).exits(0).says("name it with --worker");
    build.run(&["protect", "build", "--worker", "js/8.js"]).exits(2).says("no such script");
    build.run(&["protect", "build", "--worker", "js/7.js"]).exits(0).says("guarded   js/7.js");
}
