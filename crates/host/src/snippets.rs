//! wasm-bindgen copies only the modules that Rust imports from, so this names one export of each that only other
//! modules import.

use wasm_bindgen::prelude::*;

macro_rules! copy {
    ($($module:literal $export:ident;)*) => {
        $(#[wasm_bindgen(module = $module)]
        extern "C" {
            #[allow(non_snake_case, dead_code)]
            fn $export();
        })*
    };
}

copy! {
    "/js/calls.generated.js" runGenerated;
    "/js/context.js" profile;
    "/js/deferred.js" Deferred;
    "/js/executor.js" arrayType;
    "/js/reflect.js" reflect;
    "/js/store.js" copyRows;
    "/js/page/dev.js" requestedLossDelay;
    "/js/page/notice.js" showNotices;
    "/js/page/overlay.js" showOverlay;
    "/js/page/pause.js" whilePaused;
    "/js/renderer/input.js" forwardInput;
    "/js/renderer/messages.js" deliver;
    "/js/renderer/mount.js" Mount;
    "/js/renderer/picture.js" LastPicture;
    "/js/renderer/programs.js" linkOutcome;
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn every_module_is_copied() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let files = |folder: &str| fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
        let rust: String = files("src").map(|path| fs::read_to_string(path).unwrap()).collect();
        let modules = ["js", "js/page", "js/renderer"].into_iter().flat_map(files);
        for path in modules.filter(|path| path.extension().is_some_and(|extension| extension == "js")) {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            assert!(rust.contains(&format!("\"/{name}\"")), "add {name} to snippets.rs");
        }
    }
}
