//! The part of the `wasm-bindgen` command that the app needs: `pegcount-bindgen MODULE FOLDER`.
//!
//! The whole command takes minutes to install. This one builds in a fraction of that, and `Cargo.lock` keeps it at
//! the version of the crate, as wasm-bindgen requires.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
