use std::fs;

use crate::support::{Build, page};

const MANUAL: &str = include_str!("../../../../docs/command.md");

/// With no browser, `check` stops once it has read its options and its script.
#[test]
fn the_manuals_commands_and_script_are_understood() {
    let build = Build::new(&[("index.html", &page(""))]);
    let script = MANUAL.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    fs::write(build.beside("steps.txt"), script).unwrap();
    let commands = MANUAL.lines().filter_map(|line| line.trim_start_matches("- run: ").strip_prefix("rekindle "));
    let commands: Vec<_> = commands.chain(["check build --script steps.txt"]).collect();
    assert!(commands.len() > 1);
    for command in commands {
        let words: Vec<_> = command.split_whitespace().take_while(|word| *word != "#").collect();
        match words[0] {
            "check" => build.run(&[&words[..], &["--browser", "nowhere"]].concat()).says("no browser"),
            _ => build.run(&words).exits(0),
        };
    }
}

#[test]
fn the_manual_has_every_option() {
    let build = Build::new(&[]);
    for command in ["check", "protect"] {
        let help = build.run(&[command, "--help"]).text;
        let words = help.split(|character: char| !character.is_alphabetic() && character != '-');
        for option in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(MANUAL.contains(option), "docs/command.md lacks {option}");
        }
    }
}
