//! The way from an app to its element.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/renderer/link.js")]
extern "C" {
    /// What an app's thread knows of the page.
    pub type Page;

    fn connect(selector: &str, notice: bool, dev_tools: bool) -> Option<Page>;

    #[wasm_bindgen(js_name = startWorker)]
    fn start(selector: &str, notice: bool, dev_tools: bool, glue: &JsValue, module: &JsValue) -> bool;

    /// In a worker that rekindle started, the selector of the element that it draws to.
    #[wasm_bindgen(js_name = workerSelector)]
    pub fn worker_selector() -> Option<String>;

    /// A parameter of the page's URL, from a worker too.
    pub fn query(name: &str) -> Option<String>;

    /// What URLs are relative to.
    #[wasm_bindgen(js_name = baseUrl)]
    pub(crate) fn base_url() -> JsValue;
}

#[wasm_bindgen]
extern "C" {
    /// Evaluated in wasm-bindgen's own module, which is the one that a worker has to import.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static GLUE_URL: JsValue;
}

impl Page {
    /// Takes over the element, unless there is none or it has an app already.
    pub fn connect(selector: &str, notice: bool, dev_tools: bool) -> Option<Page> {
        connect(selector, notice, dev_tools)
    }
}

/// Takes over the element, and runs this module again in a worker for it. Says whether the element was free.
pub fn start_worker(selector: &str, notice: bool, dev_tools: bool) -> bool {
    GLUE_URL.with(|glue| start(selector, notice, dev_tools, glue, &wasm_bindgen::module()))
}
