//! A context, with its executor, store and timers.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

use crate::files::{Loaded, settle};
use crate::link::Page;
use crate::message::Message;
use crate::program::{Link, Reflection};

type Turn = Closure<dyn Fn(f64)>;
type Tell = Closure<dyn Fn(u32, Vec<f64>, String, JsValue)>;

#[wasm_bindgen(module = "/js/renderer/surface.js")]
extern "C" {
    /// See `js/renderer/surface.js`, which documents each method.
    #[derive(Clone)]
    pub type Surface;

    #[wasm_bindgen(constructor)]
    fn construct(page: &Page, memory: &JsValue, alpha: bool, depth: bool, stencil: bool, antialias: bool) -> Surface;
    /// How many devices this thread has.
    #[wasm_bindgen(static_method_of = Surface)]
    pub fn count() -> u32;
    #[wasm_bindgen(method, js_name = open)]
    fn start_opening(this: &Surface) -> Promise;
    #[wasm_bindgen(method, js_name = listen)]
    fn start_listening(this: &Surface, turn: &Turn, tell: &Tell);
    /// Why the browser last refused a context.
    #[wasm_bindgen(method, getter)]
    pub fn status(this: &Surface) -> String;
    /// The numbers of the first [`Message::View`].
    #[wasm_bindgen(method, getter)]
    pub fn view(this: &Surface) -> Vec<f64>;
    /// Asks for a turn at the next animation frame, and for one within `delay` milliseconds unless it is negative.
    #[wasm_bindgen(method)]
    pub fn schedule(this: &Surface, frame: bool, delay: f64);
    /// Runs a call stream.
    #[wasm_bindgen(method)]
    pub fn run(this: &Surface, address: u32, words: u32);
    /// Runs later calls on the context, and gives the words of its profile; or none, if it is not alive.
    #[wasm_bindgen(method)]
    pub fn attach(this: &Surface) -> Vec<u32>;
    /// Runs later calls on the store alone.
    #[wasm_bindgen(method)]
    pub fn detach(this: &Surface);
    /// Asks the browser for the context, or for another.
    #[wasm_bindgen(method)]
    pub fn ask(this: &Surface);
    /// What the context says, which is wrong just after a crash.
    #[wasm_bindgen(method, js_name = isLost)]
    pub fn is_lost(this: &Surface) -> bool;
    /// Whether it really works. It stalls.
    #[wasm_bindgen(method, js_name = isAlive)]
    pub fn is_alive(this: &Surface) -> bool;
    /// Whether this outage was asked for.
    #[wasm_bindgen(method, js_name = isSimulated)]
    pub fn is_simulated(this: &Surface) -> bool;
    /// Loses the context for at least this long.
    #[wasm_bindgen(method, js_name = simulateLoss)]
    pub fn simulate_loss(this: &Surface, outage_ms: f64);
    /// Whether the GPU has an extension.
    #[wasm_bindgen(method)]
    pub fn supports(this: &Surface, extension: &str) -> bool;
    /// Why the context cannot take what was run on it.
    #[wasm_bindgen(method, getter)]
    pub fn fault(this: &Surface) -> Option<String>;
    /// Whether all of the store is in memory, or as much of it as will load.
    #[wasm_bindgen(method, getter, js_name = isWarm)]
    pub fn is_warm(this: &Surface) -> bool;
    /// Whether what the core wants of it is.
    #[wasm_bindgen(method, getter, js_name = isReady)]
    pub fn is_ready(this: &Surface) -> bool;
    #[wasm_bindgen(method, js_name = ready)]
    fn start_loading(this: &Surface) -> Promise;
    /// Starts or pauses the loading of the rest.
    #[wasm_bindgen(method)]
    pub fn warm(this: &Surface, on: bool);
    /// Sets the size of the canvas, which clears it.
    #[wasm_bindgen(method)]
    pub fn resize(this: &Surface, width: u32, height: u32);
    #[wasm_bindgen(method, js_name = linkOutcome)]
    fn link_outcome(this: &Surface, program: u32) -> Option<Reflection>;
    /// Gives a store entry its value.
    #[wasm_bindgen(method)]
    pub fn put(this: &Surface, blob: u32, value: &Loaded);
    /// Copies a pixel buffer, as these rows of the picture to show during an outage.
    #[wasm_bindgen(method, js_name = keepPicture)]
    pub fn keep_picture(this: &Surface, buffer: u32, width: u32, height: u32, row: u32, rows: u32);
    /// Raises an event on the page's element.
    #[wasm_bindgen(method)]
    pub fn emit(this: &Surface, name: &str, detail: &JsValue);
    /// Raises an event whose detail is this JSON object, with the browser's status and any `reason`.
    #[wasm_bindgen(method, js_name = emitJson)]
    pub fn emit_json(this: &Surface, name: &str, json: &str, reason: &str);
    /// Raises `error`.
    #[wasm_bindgen(method, js_name = emitError)]
    pub fn emit_error(this: &Surface, kind: &str, message: &str);
    /// Releases the context, the element and every listener.
    #[wasm_bindgen(method)]
    pub fn dispose(this: &Surface);
}

/// The callbacks of a surface, which have to live until it is disposed of.
pub struct Listeners {
    _turn: Turn,
    _tell: Tell,
}

impl Surface {
    /// A surface that has no context yet. The flags are the context's attributes.
    pub fn new(page: &Page, alpha: bool, depth: bool, stencil: bool, antialias: bool) -> Surface {
        Surface::construct(page, &wasm_bindgen::memory(), alpha, depth, stencil, antialias)
    }

    /// Gets the context, and gives the words of its profile. There are none if the browser gives no context.
    pub async fn open(&self) -> Vec<u32> {
        let words = settle(self.start_opening()).await.map(|words| words.unchecked_into::<js_sys::Array>());
        words.iter().flat_map(|words| words.iter()).map(|word| word.unchecked_into_f64() as u32).collect()
    }

    /// `turn` gets the time of an animation frame, or `None` from a timer. Early messages are told at once.
    pub fn listen(&self, turn: impl Fn(Option<f64>) + 'static, tell: impl Fn(Message) + 'static) -> Listeners {
        let turn: Turn = Closure::wrap_aborting(Box::new(move |time: f64| turn((time >= 0.0).then_some(time))));
        let tell: Tell = Closure::wrap_aborting(Box::new(move |kind, numbers: Vec<f64>, text, value| {
            tell(Message::decode(kind, &numbers, text, value));
        }));
        self.start_listening(&turn, &tell);
        Listeners { _turn: turn, _tell: tell }
    }

    /// Brings what the core wants of the store back into memory.
    pub fn ready(&self) -> impl Future<Output = Result<JsValue, String>> + use<> {
        settle(self.start_loading())
    }

    /// How a program's link came out, once that is known on a context that works.
    pub fn link(&self, program: u32) -> Option<Link> {
        self.link_outcome(program).map(Reflection::into_link)
    }
}
