//! The functions of `web/page.js`, where each is described.

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;

    pub fn fail(cause: &str);

    pub fn show(title: &str, status: &str, messages: &str, is_working: bool, is_unsaved: bool);

    pub fn fragment() -> String;

    #[wasm_bindgen(js_name = setFragment)]
    pub fn set_fragment(fragment: &str) -> String;

    #[wasm_bindgen(js_name = canCopy)]
    pub fn can_copy() -> bool;

    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files(field: &str);

    pub fn download(name: &str, bytes: &[u8]);

    pub fn schedule(id: u32, milliseconds: f64);

    #[wasm_bindgen(js_name = canSuspend)]
    pub fn can_suspend() -> bool;

    #[wasm_bindgen(suspending)]
    pub fn suspend();
}
