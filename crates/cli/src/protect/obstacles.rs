//! What would defeat the guard once the build is hosted, and the cure.

use std::path::Path;

use super::build::{Build, file_name, mentions};
use crate::error::Result;
use crate::guard::FILE_NAME;
use crate::site::is_page;

/// Files in which hosts read response headers.
const HEADER_FILES: &[&str] = &[
    "_headers",
    ".htaccess",
    "web.config",
    "vercel.json",
    "netlify.toml",
    "firebase.json",
    "staticwebapp.config.json",
];
const POLICY_HEADER: &str = "content-security-policy";

pub struct Obstacle {
    pub file: String,
    pub problem: String,
    pub cure: String,
}

fn obstacle(file: &str, problem: impl Into<String>, cure: impl Into<String>) -> Obstacle {
    Obstacle { file: file.to_owned(), problem: problem.into(), cure: cure.into() }
}

/// What to change in a Content-Security-Policy so that the guard can load and compile, if anything.
fn policy_cure(policy: &str) -> Option<String> {
    let policy = policy.to_ascii_lowercase();
    let directives: Vec<Vec<_>> = policy.split(';').map(|directive| directive.split_whitespace().collect()).collect();
    let first_of =
        |names: &[&str]| names.iter().find_map(|name| directives.iter().find(|words| words.first() == Some(name)));
    let mut cures = Vec::new();
    if let Some(words) = first_of(&["script-src-elem", "script-src", "default-src"]) {
        if words.contains(&"'strict-dynamic'") {
            cures.push("give the guard's tag the policy's nonce".to_owned());
        } else if !words.iter().any(|word| ["'self'", "*", "https:"].contains(word)) {
            cures.push(format!("add 'self' to {}", words[0]));
        }
    }
    if let Some(words) = first_of(&["script-src", "default-src"])
        && !words.iter().any(|word| ["'wasm-unsafe-eval'", "'unsafe-eval'"].contains(word))
    {
        cures.push(format!("add 'wasm-unsafe-eval' to {}", words[0]));
    }
    (!cures.is_empty()).then(|| cures.join(", and "))
}

pub fn meta_policy(page: &str, policy: &str) -> Option<Obstacle> {
    let problem = "its Content-Security-Policy would stop the guard, which therefore has to load ahead of that tag";
    policy_cure(policy)
        .map(|cure| obstacle(page, problem, format!("if the host sends the policy as a header too, {cure}")))
}

pub fn pinned_worker(worker: &str) -> Obstacle {
    obstacle(
        worker,
        "this worker draws, but a page pins it with an integrity hash, so it was left unguarded",
        "protect the build before the hashes are computed, or import the guard in the worker's source",
    )
}

pub fn hidden_worker(script: &str) -> Obstacle {
    obstacle(
        script,
        "this may hand a canvas to a worker, but no worker script that draws was found",
        "name it with --worker or --module-worker; a worker made from a blob must import the guard in its source",
    )
}

/// Headers, caches, and copies of a page that a host would serve in its place.
pub fn of_hosting<'a>(build: &'a Build, workers: impl Iterator<Item = &'a str>) -> Result<Vec<Obstacle>> {
    let mut found = Vec::new();
    for name in build.files.iter().filter(|name| HEADER_FILES.contains(&file_name(name))) {
        let text = String::from_utf8_lossy(&build.bytes(name)?).to_ascii_lowercase();
        let after_names = text.split(POLICY_HEADER).skip(1).filter(|rest| !rest.starts_with("-report-only"));
        // However the file quotes it, a policy is the first run of text after the name that has a directive in it.
        let mut policies =
            after_names.filter_map(|rest| rest.split(['"', '\n']).take(8).find(|part| part.contains("-src")));
        let cure = policies.find_map(|policy| policy_cure(policy.trim_start_matches([':', ' '])));
        found.extend(cure.map(|cure| obstacle(name, "this Content-Security-Policy header stops the guard", cure)));
    }
    for name in build.scripts() {
        let source = build.bytes(name)?;
        let installs = ["\"install\"", "'install'", "precacheAndRoute"].iter().any(|text| mentions(&source, text));
        if installs
            && ["caches.", "precacheAndRoute"].iter().any(|text| mentions(&source, text))
            && !mentions(&source, FILE_NAME)
        {
            found.push(obstacle(
                name,
                "this service worker's cache may keep serving the unguarded page, and lacks the guard when offline",
                format!(
                    "add {FILE_NAME} to its list and change its version, or generate it after protecting the build"
                ),
            ));
        }
    }
    for name in build.pages().chain(workers) {
        for copy in ["gz", "br"].map(|suffix| format!("{name}.{suffix}")).iter().filter(|copy| build.contains(copy)) {
            found.push(obstacle(
                copy,
                "a host may serve this compressed copy, which has no guard",
                format!("compress {name} again"),
            ));
        }
    }
    for link in build.links.iter().filter(|link| is_page(Path::new(link))) {
        found.push(obstacle(
            link,
            "this page is a symbolic link, so it was left alone",
            "replace it with a copy of the page",
        ));
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_policies() {
        let cure = |policy| policy_cure(policy).unwrap_or_default();
        assert_eq!(cure("img-src 'none'"), "");
        assert_eq!(cure("default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"), "");
        assert_eq!(cure("DEFAULT-SRC 'self'"), "add 'wasm-unsafe-eval' to default-src");
        assert_eq!(cure("script-src 'nonce-a' 'unsafe-eval'"), "add 'self' to script-src");
        assert_eq!(cure("script-src 'self' 'strict-dynamic' 'unsafe-eval'"), "give the guard's tag the policy's nonce");
    }
}
