//! Writes `FOLDER/NAME.js`, its types and `FOLDER/NAME_bg.wasm` for a compiled module, and `FOLDER/options.d.ts`.

mod options;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else { return Err("expected MODULE FOLDER NAME".into()) };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(std::fs::write(format!("{folder}/options.d.ts"), options::declarations())?)
}
