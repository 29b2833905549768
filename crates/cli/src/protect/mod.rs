//! `rekindle protect`: puts the guard first in a build's pages and drawing workers, or takes it out again.
//!
//! Each edit inserts one marked piece of text and touches no other byte, so undoing needs no backup.

mod build;
mod obstacles;
mod page;
mod source;
mod worker;
mod write;

use std::collections::BTreeMap;

use console::style;

use self::build::Build;
use self::obstacles::Obstacle;
use self::write::Change;
use crate::args::ProtectArgs;
use crate::error::{Error, Result};
use crate::guard::{self, FILE_NAME};
use crate::text::printable;

#[derive(Default)]
pub struct Outcome {
    /// What was done to which file.
    actions: Vec<(&'static str, String)>,
    obstacles: Vec<Obstacle>,
}

impl Outcome {
    /// What was done, and what may defeat it.
    pub fn describe(&self) -> String {
        let mut lines: Vec<_> = self
            .actions
            .iter()
            .map(|(action, path)| format!("{:9} {}", style(action).green(), printable(path)))
            .collect();
        if lines.is_empty() {
            lines.push("nothing to change".to_owned());
        }
        for obstacle in &self.obstacles {
            lines.push(format!(
                "{:9} {}: {}",
                style("warning").yellow(),
                printable(&obstacle.file),
                printable(&obstacle.problem)
            ));
            lines.push(format!("{:9} {}", "", style(printable(&obstacle.cure)).dim()));
        }
        lines.join("\n") + "\n"
    }
}

pub fn run(args: &ProtectArgs, guard: &str) -> Result<Outcome> {
    let build = Build::read(&args.folder)?;
    let mut outcome = Outcome::default();
    let changes = if args.undo { plan_undo(&build)? } else { plan(&build, args, guard, &mut outcome.obstacles)? };
    outcome.actions = changes.iter().map(|change| (change.action, change.name.clone())).collect();
    match &args.out {
        Some(out) => {
            write::copy(&build, &changes, out)?;
            outcome.actions.push(("wrote", out.display().to_string()));
        }
        None => write::in_place(&build.root, &changes)?,
    }
    Ok(outcome)
}

/// The guard comes first, so that no page ever names a file that is not there yet.
fn plan(build: &Build, args: &ProtectArgs, script: &str, obstacles: &mut Vec<Obstacle>) -> Result<Vec<Change>> {
    let mut edits = BTreeMap::new();
    let mut pinned = String::new();
    let mut has_scripts = false;
    for name in build.pages() {
        let page = page::Page::parse(build.bytes(name)?).map_err(|detail| build.refusal(name, detail))?;
        has_scripts |= page.has_scripts;
        pinned += &page.pinned;
        obstacles.extend(page.policies.iter().filter_map(|policy| obstacles::meta_policy(name, policy)));
        edits.extend(page.with_guard(&build::guard_url(name)).map(|bytes| (name.to_owned(), bytes)));
    }
    if !has_scripts {
        return Err(Error::NoPage { path: args.folder.clone(), detail: "no HTML file in it runs a script".to_owned() });
    }

    let workers = worker::find(build, args, obstacles)?;
    obstacles.extend(obstacles::of_hosting(build, workers.keys().map(String::as_str))?);
    for (name, kind) in workers {
        match worker::with_guard(&build.bytes(&name)?, kind, &build::guard_url(&name)) {
            Some(_) if pinned.contains(build::file_name(&name)) => obstacles.push(obstacles::pinned_worker(&name)),
            edited => edits.extend(edited.map(|bytes| (name, bytes))),
        }
    }

    let action = match build.contains(FILE_NAME).then(|| build.bytes(FILE_NAME)).transpose()? {
        None => Some("added"),
        Some(present) if present == script.as_bytes() => None,
        Some(present) if guard::is_guard(&present) => Some("upgraded"),
        Some(_) => {
            return Err(build.refusal(FILE_NAME, "this file is not the guard, and would be overwritten; rename it"));
        }
    };
    if action == Some("upgraded") && pinned.contains(FILE_NAME) {
        return Err(
            build.refusal(FILE_NAME, "a page pins this version with an integrity hash; remove the hash to upgrade")
        );
    }
    let guard = action.map(|action| Change { action, name: FILE_NAME.to_owned(), bytes: Some(script.into()) });
    let edits = edits.into_iter().map(|(name, bytes)| Change { action: "guarded", name, bytes: Some(bytes) });
    Ok(guard.into_iter().chain(edits).collect())
}

/// The guard goes last, and stays if the build loads it in some way of its own.
fn plan_undo(build: &Build) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    let mut is_wanted = false;
    let pages = build.pages().map(|name| (name, page::without_guard as fn(&[u8]) -> Option<Vec<u8>>));
    for (name, without_guard) in pages.chain(build.scripts().map(|name| (name, worker::without_guard as _))) {
        let bytes = build.bytes(name)?;
        let original = without_guard(&bytes);
        is_wanted |= build::mentions(original.as_ref().unwrap_or(&bytes), FILE_NAME);
        changes.extend(original.map(|bytes| Change { action: "restored", name: name.to_owned(), bytes: Some(bytes) }));
    }
    if !is_wanted && build.contains(FILE_NAME) && guard::is_guard(&build.bytes(FILE_NAME)?) {
        changes.push(Change { action: "removed", name: FILE_NAME.to_owned(), bytes: None });
    }
    Ok(changes)
}
