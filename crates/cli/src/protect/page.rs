//! Adds the guard's tag to a page, and removes it.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use lol_html::html_content::Element;
use lol_html::{AsciiCompatibleEncoding, HtmlRewriter, Settings, element, text};
use regex::bytes::Regex;

use super::build::file_name;
use super::source::Source;
use crate::guard::FILE_NAME;

/// The charset keeps the guard from being read in the page's own encoding.
fn tag(url: &str) -> String {
    format!(r#"<script src="{url}" charset="utf-8" data-rekindle></script>"#)
}

/// Our tag, also once it has been given options, or has been through a formatter.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)<script\s[^<>]*\bdata-rekindle(="")?(\s[^<>]*)?>\s*</script>"#).expect("valid pattern")
});

pub struct Page {
    source: Source,
    /// Where the guard belongs: ahead of the first script, of a `<base>` that would send its address elsewhere, and
    /// of a policy that would stop it.
    place: Option<usize>,
    /// Whether the first script is the guard already.
    is_guarded: bool,
    pub has_scripts: bool,
    pub policies: Vec<String>,
    /// Text that holds the address of each file pinned by an integrity hash.
    pub pinned: String,
}

impl Page {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let source = Source::new(bytes);
        let view = source.view();
        let page = RefCell::new(Self {
            source,
            place: None,
            is_guarded: false,
            has_scripts: false,
            policies: Vec::new(),
            pinned: String::new(),
        });
        // An element in which our tag would not run. Handlers for one element are called in the order given.
        let inert = Cell::new(None);
        let offset = |element: &Element| element.source_location().bytes().start;
        let import_map = RefCell::new(String::new());
        let handlers = [
            element!("template *, svg *", |element| {
                inert.set(Some(offset(element)));
                Ok(())
            }),
            element!("script, base[href], meta[http-equiv='content-security-policy' i]", |element| {
                if inert.get() != Some(offset(element)) {
                    page.borrow_mut().note(element, offset(element));
                }
                Ok(())
            }),
            element!("[integrity]", |element| {
                page.borrow_mut().pinned.extend(element.get_attribute("src").or(element.get_attribute("href")));
                Ok(())
            }),
            text!("script[type='importmap' i]", |text| {
                import_map.borrow_mut().push_str(text.as_str());
                Ok(())
            }),
        ];
        let latin = AsciiCompatibleEncoding::new(encoding_rs::WINDOWS_1252).unwrap_or(AsciiCompatibleEncoding::utf_8());
        let settings = handlers
            .into_iter()
            .fold(Settings::new().with_encoding(latin).with_strict(false), Settings::append_element_content_handler);
        let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
        rewriter.write(&view).and_then(|()| rewriter.end()).map_err(|error| error.to_string())?;

        let mut page = page.into_inner();
        let import_map: serde_json::Value = serde_json::from_str(&import_map.into_inner()).unwrap_or_default();
        page.pinned += &import_map["integrity"].to_string();
        Ok(page)
    }

    fn note(&mut self, element: &Element, offset: usize) {
        self.place.get_or_insert(offset);
        match element.tag_name().as_str() {
            "meta" => self.policies.extend(element.get_attribute("content")),
            "script" if !self.has_scripts => {
                self.has_scripts = true;
                let url = element.get_attribute("src").unwrap_or_default();
                let is_module = element.get_attribute("type").is_some_and(|kind| kind.eq_ignore_ascii_case("module"));
                let runs_at_once = !is_module && !["defer", "async"].iter().any(|name| element.has_attribute(name));
                self.is_guarded = runs_at_once && file_name(url.split('?').next().unwrap_or_default()) == FILE_NAME;
            }
            _ => {}
        }
    }

    /// The page with the guard first in it, unless it is so already or runs no script.
    pub fn with_guard(&self, url: &str) -> Option<Vec<u8>> {
        let place = self.place.filter(|_| self.has_scripts && !self.is_guarded)?;
        // If a script has been put ahead of our tag since, the tag moves.
        let view = self.source.view();
        let earlier = TAG.find_at(&view, place).map(|found| Source::new(self.source.splice(found.range(), "")));
        Some(earlier.as_ref().unwrap_or(&self.source).splice(place..place, &tag(url)))
    }
}

/// The page without our tag, if it has one.
pub fn without_guard(bytes: &[u8]) -> Option<Vec<u8>> {
    let source = Source::new(bytes.to_vec());
    TAG.find(&source.view()).map(|found| source.splice(found.range(), ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn protect(bytes: &[u8]) -> Option<Vec<u8>> {
        Page::parse(bytes.to_vec()).unwrap().with_guard("./rekindle.js")
    }

    fn assert_protects(original: &[u8], expected: &[u8]) {
        let protected = protect(original).unwrap();
        assert_eq!(protected.escape_ascii().to_string(), expected.escape_ascii().to_string());
        assert_eq!(protect(&protected), None);
        assert_eq!(without_guard(&protected).unwrap(), original);
    }

    #[test]
    fn puts_the_tag_at_the_bar() {
        let pages: &[&[u8]] = &[
            b"<!doctype html><html><head><meta charset=utf-8>|<script src=a.js></script></head></html>",
            b"<canvas></canvas>|<script>go()</script>",
            b"\xef\xbb\xbf<!DOCTYPE HTML>\r\n<HTML><HEAD>\r\n|<SCRIPT SRC=A.JS></SCRIPT>\r\n",
            b"<meta charset=shift_jis><title>\x83\x51\x81\x5b\x83\x80 <script></title>|<script></script>",
            b"<meta charset=iso-8859-1><p title='caf\xe9 <script>'>|<script></script>",
            b"<head>|<base href='https://cdn.invalid/'><script></script>",
            b"<base target=_blank>|<META HTTP-EQUIV=Content-Security-Policy content=\"script-src 'none'\"><script></script>",
            b"<!-- <script></script> --><noscript><script></script></noscript>|<script></script>",
            b"<template><p><script></script></p></template><textarea><script></textarea>|<script></script>",
            b"<svg><script></script></svg>|<script></script>",
            b"|<script type=module src=rekindle.js></script><script src=a.js></script>",
            b"|<script src=a.js></script><script src=rekindle.js></script>",
        ];
        for page in pages {
            let parts: Vec<_> = page.split(|byte| *byte == b'|').collect();
            assert_protects(&parts.concat(), &parts.join(tag("./rekindle.js").as_bytes()));
        }
    }

    #[test]
    fn writes_utf_16_into_utf_16() {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let page = |tag: &str| -> Vec<u8> {
                format!("\u{feff}<p>🎮 㰼</p>{tag}<script></script>").encode_utf16().flat_map(to_bytes).collect()
            };
            assert_protects(&page(""), &page(&tag("./rekindle.js")));
        }
    }

    #[test]
    fn moves_a_tag_that_is_no_longer_first() {
        let (ours, theirs) = (tag("./rekindle.js"), "<script src=sdk.js></script>");
        assert_eq!(protect(format!("{theirs}{ours}").as_bytes()).unwrap(), format!("{ours}{theirs}").as_bytes());
    }

    #[test]
    fn leaves_alone_a_page_that_needs_nothing() {
        assert_eq!(protect(b"<base href=/><p>Credits"), None);
        assert_eq!(protect(b"<script src='lib/rekindle.js?v=1'></script><script src=a.js></script>"), None);
    }
}
