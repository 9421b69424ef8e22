//! Usage: bindgen MODULE FOLDER. Writes the JavaScript that loads a wasm module in a page.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut tool = wasm_bindgen_cli_support::Bindgen::new();
    tool.input_path(module).omit_default_module_path(false);
    Ok(tool.web(true)?.generate(folder)?)
}
