//! `glue WASM NAME FOLDER` writes the module's script and types. It needs far fewer crates than
//! wasm-bindgen's own command line.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, wasm, name, folder] = &Vec::from_iter(std::env::args())[..] else {
        bail!("expected a .wasm file, a name and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?;
    bindgen
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
