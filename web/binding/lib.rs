//! The solver, for a worker's script.

use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Site(tsumego::web::Site);

#[wasm_bindgen]
impl Site {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Site {
        Site::default()
    }

    pub fn answer(&mut self, request: &str, progress: &Function) -> Result<String, String> {
        let tell = |share: f64| drop(progress.call1(&JsValue::NULL, &share.into()));
        self.0.answer(request, tell)
    }

    pub fn read(&mut self, name: &str, bytes: &[u8]) -> String {
        self.0.read(name, bytes)
    }
}
