//! Files, fetched and decoded by the browser.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::link::base_url;

#[wasm_bindgen(module = "/js/renderer/files.js")]
extern "C" {
    /// Bytes or a decoded image, for the store.
    pub type Loaded;

    #[wasm_bindgen(js_name = loadBytes)]
    fn load_bytes(source: &JsValue, base: &JsValue, refetch: bool) -> Promise;

    #[wasm_bindgen(js_name = loadImage)]
    fn load_image(source: &JsValue, base: &JsValue, premultiply: bool, refetch: bool) -> Promise;

    fn shrink(image: &Loaded, side: u32, into: &mut [u8]);

    /// A `Blob` with a copy of `bytes`.
    #[wasm_bindgen(js_name = blobOf)]
    pub fn blob_of(bytes: &[u8]) -> JsValue;
}

#[wasm_bindgen]
extern "C" {
    type Value;

    #[wasm_bindgen(method, getter)]
    fn value(this: &Loaded) -> Value;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Value) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Value) -> u32;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Value) -> u32;
    #[wasm_bindgen(method, getter, js_name = value)]
    fn bytes(this: &Loaded) -> Vec<u8>;

    #[wasm_bindgen(js_name = String)]
    fn text_of(value: &JsValue) -> String;
}

/// The value of a promise, or what it was rejected with, as text.
pub(crate) async fn settle(promise: Promise) -> Result<JsValue, String> {
    JsFuture::from(promise).await.map_err(|error| text_of(&error))
}

/// The bytes at a URL or in a `Blob`.
pub async fn read(source: &JsValue) -> Result<Vec<u8>, String> {
    Ok(Loaded::bytes_from(source, false).await?.bytes())
}

impl Loaded {
    /// The bytes at a URL or in a `Blob`. With `refetch`, the store drops them once cold.
    pub async fn bytes_from(source: &JsValue, refetch: bool) -> Result<Loaded, String> {
        Ok(settle(load_bytes(source, &base_url(), refetch)).await?.unchecked_into())
    }

    /// The image at a URL or in a `Blob`. Without `refetch`, its encoded file is kept.
    pub async fn image_from(source: &JsValue, premultiply: bool, refetch: bool) -> Result<Loaded, String> {
        Ok(settle(load_image(source, &base_url(), premultiply, refetch)).await?.unchecked_into())
    }

    /// The number of bytes.
    pub fn length(&self) -> u32 {
        self.value().length()
    }

    /// The width and height of the image.
    pub fn size(&self) -> [u32; 2] {
        let image = self.value();
        [image.width(), image.height()]
    }

    /// Writes the RGBA texels of a square thumbnail of the image.
    pub fn shrink(&self, side: u32, into: &mut [u8]) {
        shrink(self, side, into);
    }
}
