//! Serves one folder on loopback, as a web host that is set up for games would.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tiny_http::{Header, Request, Response};

use super::has_extension;
use crate::error::{At, Error, Result};

pub struct Server {
    listener: Arc<tiny_http::Server>,
}

impl Server {
    pub fn start(folder: &Path, isolate: bool) -> Result<Self> {
        let root: Arc<Path> = folder.canonicalize().at(folder)?.into();
        let listener =
            Arc::new(tiny_http::Server::http("127.0.0.1:0").map_err(|error| Error::Serve(error.to_string()))?);
        let accepting = Arc::clone(&listener);
        thread::spawn(move || {
            let host: Arc<str> = accepting.server_addr().to_string().into();
            for request in accepting.incoming_requests() {
                // A page may leave a large response unread, which must not hold up the others.
                let (root, host) = (Arc::clone(&root), Arc::clone(&host));
                thread::spawn(move || answer(request, &root, &host, isolate));
            }
        });
        Ok(Self { listener })
    }

    /// The address of a file at the top of the folder.
    pub fn url_of(&self, name: &str) -> String {
        let name = utf8_percent_encode(name, NON_ALPHANUMERIC).to_string();
        // Pages read their own name from the address, so the usual characters stay as they are.
        let name = name.replace("%2E", ".").replace("%2D", "-").replace("%5F", "_");
        format!("http://{}/{name}", self.listener.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}

fn answer(request: Request, root: &Path, host: &str, isolate: bool) {
    // Another site's name that resolves to loopback gets nothing.
    let is_ours = request.headers().iter().any(|header| header.field.equiv("Host") && header.value == host);
    let found = resolve(root, request.url()).filter(|_| is_ours).and_then(|path| Some((File::open(&path).ok()?, path)));
    // A browser that has stopped listening needs no answer.
    let _ = match found {
        Some((file, path)) => {
            // Loaders show progress from Content-Length, which a chunked response lacks.
            let mut response = Response::from_file(file).with_chunked_threshold(usize::MAX);
            for header in headers(&path, isolate).iter().flat_map(|(name, value)| Header::from_bytes(*name, *value)) {
                response.add_header(header);
            }
            request.respond(response)
        }
        None => request.respond(Response::empty(404)),
    };
}

/// The file that an address names, if it really lies inside `root`, whatever links lead to it.
fn resolve(root: &Path, url: &str) -> Option<PathBuf> {
    let name = percent_decode_str(url.split('?').next()?).decode_utf8().ok()?;
    let path = root.join(name.trim_start_matches('/'));
    let path = if path.is_dir() { path.join("index.html") } else { path };
    path.canonicalize().is_ok_and(|real| real.starts_with(root) && real.is_file()).then_some(path)
}

fn headers(path: &Path, isolate: bool) -> Vec<(&'static str, &'static str)> {
    let mut headers = Vec::new();
    // Unity's precompressed files. Any other archive is the app's to unpack.
    let inner = path.with_extension("");
    let is_precompressed =
        has_extension(&inner, &["js", "wasm", "data", "mem"]) || inner.to_string_lossy().ends_with(".symbols.json");
    let encoding = [("gz", "gzip"), ("br", "br")]
        .into_iter()
        .find(|(suffix, _)| is_precompressed && has_extension(path, &[suffix]));
    headers.extend(encoding.map(|(_, encoding)| ("Content-Encoding", encoding)));
    let typed = if encoding.is_some() { &inner } else { path };
    headers.push(("Content-Type", mime_guess::from_path(typed).first_raw().unwrap_or("application/octet-stream")));
    if isolate {
        headers.push(("Cross-Origin-Opener-Policy", "same-origin"));
        headers.push(("Cross-Origin-Embedder-Policy", "require-corp"));
    }
    headers
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    fn get(server: &Server, path: &str, host: Option<&str>) -> String {
        let address = server.listener.server_addr().to_string();
        let mut stream = TcpStream::connect(&address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", host.unwrap_or(&address))
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    #[test]
    fn gives_out_nothing_outside_the_folder() {
        let scratch = tempfile::tempdir().unwrap();
        let (root, outside) = (scratch.path().join("build"), scratch.path().join("outside.txt"));
        fs::create_dir(&root).unwrap();
        fs::write(root.join("a b.txt"), "inside").unwrap();
        fs::write(&outside, "outside").unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(&outside, root.join("link.txt")).unwrap();
        let server = Server::start(&root, false).unwrap();

        assert!(get(&server, "/a%20b.txt?v=2", None).ends_with("inside"));
        for path in [
            "/../outside.txt",
            "/%2e%2e/outside.txt",
            "/..%2foutside.txt",
            "/link.txt",
            &format!("/{}", outside.display()),
        ] {
            assert!(get(&server, path, None).starts_with("HTTP/1.1 404"), "{path}");
        }
        assert!(get(&server, "/a%20b.txt", Some("elsewhere.invalid")).starts_with("HTTP/1.1 404"));
    }

    #[test]
    fn labels_files_as_engines_need() {
        let of = |name: &str| headers(Path::new(name), false);
        assert_eq!(of("app.wasm"), [("Content-Type", "application/wasm")]);
        assert_eq!(of("game.wasm.br"), [("Content-Encoding", "br"), ("Content-Type", "application/wasm")]);
        assert_eq!(of("game.framework.js.gz"), [("Content-Encoding", "gzip"), ("Content-Type", "text/javascript")]);
        assert_eq!(of("level.json.gz"), [("Content-Type", "application/gzip")]);
        assert!(headers(Path::new("index.html"), true).contains(&("Cross-Origin-Opener-Policy", "same-origin")));
    }
}
