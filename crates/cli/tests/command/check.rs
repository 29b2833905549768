use std::fs;

use crate::support::{Build, page};

const SIMULATED: [&str; 2] = ["--loss", "simulated"];
const CRASH: [&str; 2] = ["--loss", "crash"];

/// Plays a tone, and tells a portal that play has begun.
const SOUND_AND_PORTAL: &str = "
    const audio = new AudioContext(), tone = audio.createOscillator();
    tone.connect(audio.destination);
    tone.start();
    window.PokiSDK = { gameplayStart() {}, gameplayStop() {} };
    requestAnimationFrame(() => PokiSDK.gameplayStart());";

#[test]
fn an_animated_app_that_does_everything_right_survives_both_losses() {
    let build = Build::running(&format!(
        "{SOUND_AND_PORTAL}
        const notice = document.body.appendChild(document.createElement('p'));
        c.addEventListener('webglcontextlost', () => {{ audio.suspend(); PokiSDK.gameplayStop(); notice.append('Back soon'); }});
        c.addEventListener('webglcontextrestored', () => {{ audio.resume(); PokiSDK.gameplayStart(); notice.remove(); }});
        startApp(c, {{ recovers: true }});"
    ));
    let run = build.check(&["--until", "audio.state === 'running'"]);
    let all_well = ["pass"; 10].join(" ");
    run.exits(0).reads(0, &all_well).reads(1, &all_well);
    assert_eq!(run.app["exact"], true);
    assert_eq!(run.app["warnings"], serde_json::json!([]));
}

#[test]
fn a_careless_app_fails_every_line_and_its_words_stay_text() {
    let build = Build::running(&format!(
        r"{SOUND_AND_PORTAL}
        c.addEventListener('webglcontextlost', () => alert('<img src=x>]]>&\x1b[2J\ud800 Reload'));
        startApp(c);"
    ));
    let run = build.check(
        &[&CRASH[..], &["--until", "audio.state === 'running'", "--html", "r.html", "--junit", "r.xml"]].concat(),
    );
    run.exits(1).reads(0, "fail fail fail fail fail skipped warn warn warn warn");
    run.says(r"a dialog said: <img src=x>]]>&\u{1b}[2J").says("rekindle protect");

    let [html, junit] = ["r.html", "r.xml"].map(|name| fs::read_to_string(build.beside(name)).unwrap());
    for report in [&html, &junit] {
        assert!(report.contains("&lt;img src=x&gt;") && !report.contains("<img src=x") && !report.contains('\x1b'));
    }
    assert_eq!(html.matches("src=\"data:image/png;base64,iVBOR").count(), 4);
    assert_eq!(junit.matches("<failure").count(), 5);
}

#[test]
fn a_slow_loop_whose_frame_falls_in_the_outage_still_draws() {
    let build = Build::running(
        "const request = requestAnimationFrame;
        requestAnimationFrame = (frame) => setTimeout(() => request(frame), 340);
        startApp(c);",
    );
    build.run(&["protect", "build"]).exits(0);
    build.check(&CRASH).exits(0).reads(0, "guard guard pass pass pass guard guard skipped skipped guard");
}

#[test]
fn a_reload_is_no_recovery() {
    let build = Build::running(
        "onbeforeunload = (event) => event.preventDefault();
        c.addEventListener('webglcontextlost', () => location.reload());
        startApp(c);",
    );
    let run = build.check(&[&SIMULATED[..], &["--step", "click 20 20"]].concat());
    run.exits(1).says("the page reloaded itself");
}

#[test]
fn a_texture_that_is_not_uploaded_again_is_seen() {
    let run = Build::running("startApp(c, { recovers: true, reuploads: false })").check(&SIMULATED);
    run.exits(1).reads(0, "pass pass fail pass pass warn pass skipped skipped warn").says("went to bindTexture");
}

#[test]
fn the_guard_saves_a_frame_and_a_worker_side_by_side() {
    let start = "const canvas = c.transferControlToOffscreen(); new Worker('worker.js').postMessage(canvas, [canvas]);";
    // The sandbox gives the frame a process of its own.
    let build = Build::new(&[
        (
            "index.html",
            &(page(start)
                + "<iframe sandbox=allow-scripts src=inner.html width=160 height=60 style='border:0'></iframe>"),
        ),
        ("inner.html", &page("startApp(c)")),
        ("worker.js", "importScripts('app.js'); onmessage = ({ data }) => startApp(data);"),
    ]);
    let run = build.check(&[&CRASH[..], &["--guard", "--junit", "r.xml"]].concat());
    run.exits(0).says("survives with the guard");
    run.reads(0, "fail fail fail fail pass skipped warn skipped skipped warn");
    run.reads(1, "guard guard pass pass pass guard guard skipped skipped guard");
    assert_eq!(run.app["contexts"], 2);
    assert!(!fs::read_to_string(build.beside("r.xml")).unwrap().contains("<failure"));
}

#[test]
fn a_script_gets_past_a_menu_and_goes_on_after_the_loss() {
    let build = Build::running(
        "const play = document.body.appendChild(document.createElement('button'));
        play.onclick = () => addEventListener('keydown', (event) => {
            if (event.code === 'Enter') startApp(c, { recovers: true });
        });
        c.addEventListener('webglcontextrestored', () => c.addEventListener('mouseup', () => { throw new Error('late'); }));",
    );
    fs::write(
        build.beside("steps.txt"),
        "\u{feff}click button\r\neval play.remove()\r\nkey enter\r\nlose\r\nclick 20 20\r\n",
    )
    .unwrap();
    let run = build.check(&[&SIMULATED[..], &["--script", "steps.txt"]].concat());
    run.exits(1).reads(0, "pass pass pass pass fail pass pass skipped skipped warn").says("it threw Error: late");
}

/// Grows from each run to the next: the page's origin in time is real, and its date is not.
const RUN_AGE: &str = "const age = Math.log((performance.timeOrigin - Date.now()) / 100);";

#[test]
fn an_app_that_cannot_be_repeated_gets_the_weaker_test() {
    let build = Build::running(&format!("{RUN_AGE} startApp(c, {{ recovers: true, offset: () => (age - 3) / 15 }})"));
    let run = build.check(&SIMULATED);
    run.exits(0).says("by a weaker test");
    assert_eq!(run.app["exact"], false);
}

#[test]
fn an_unstable_baseline_is_inconclusive() {
    let app = "startApp(c, { recovers: true, onFrame: (gl) => gl.clearColor(age / 7, (age / 3) % 1, age % 1, 1) })";
    Build::running(&format!("{RUN_AGE} {app}")).check(&SIMULATED).exits(3).says("the baseline is unstable");
}

#[test]
fn an_app_that_opens_a_pop_up_and_waits_for_the_clock_is_not_stuck() {
    let build = Build::running(
        "open('about:blank');
        const since = Date.now();
        const splash = setInterval(() => {
            if (Date.now() - since < 100) return;
            clearInterval(splash);
            startApp(c, { recovers: true, onFrame() { for (const end = performance.now() + 2; performance.now() < end;); } });
        }, 20);",
    );
    build.check(&SIMULATED).exits(0);
}

#[test]
fn a_blank_baseline_is_inconclusive() {
    let build =
        Build::running("const gl = c.getContext('webgl'); gl.clearColor(0, 0, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT)");
    build.check(&["--timeout", "5"]).exits(3).says("the baseline is blank");
}

#[test]
fn a_picture_that_fades_for_good_proves_nothing() {
    let fade =
        "let frames = 0; startApp(c, { recovers: true, reuploads: false, offset: () => (++frames > 25 ? 9 : 0) })";
    Build::running(fade).check(&["--timeout", "5"]).exits(3).says("the baseline is blank");
}

#[test]
fn bad_habits_are_named() {
    let build = Build::running(
        "window.spare = Array.from({ length: 12 }, () => new OffscreenCanvas(1, 1).getContext('webgl'));
        startApp(c, { onFrame(gl) {
            gl.getError();
            gl.finish();
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
            gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
            gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
            gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, 4096, gl.STATIC_DRAW);
            for (let i = 0; i < 1100; i++) gl.drawArrays(gl.TRIANGLES, 0, 0);
        } })",
    );
    let run = build.check(&SIMULATED);
    let ids: Vec<_> =
        run.app["warnings"].as_array().unwrap().iter().map(|warning| warning["id"].as_str().unwrap()).collect();
    assert_eq!(
        ids.join(" "),
        "context-cap memory-growth get-error read-pixels finish buffer-reallocation mergeable-draws"
    );
}
