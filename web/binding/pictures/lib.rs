//! The reader of pictures, for a worker's script.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Pictures(tsumego::web::Pictures);

#[wasm_bindgen]
impl Pictures {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Pictures {
        Pictures::default()
    }

    pub fn open(&mut self, bytes: Vec<u8>) -> Result<String, String> {
        self.0.open(bytes)
    }

    pub fn answer(&mut self, request: &str) -> Result<String, String> {
        self.0.answer(request)
    }

    pub fn pixels(&self) -> Vec<u8> {
        self.0.pixels()
    }
}
