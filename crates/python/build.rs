//! Writes the licence of the font that the module embeds, for maturin to pack in the wheel.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

const FONT_CRATE: &str = "epaint_default_fonts";

/// The licence's file lacks the font's copyright notice, which the licence requires.
const NOTICE: &str = "\
Cellwright embeds the font Ubuntu Light, which is under the licence below.

Copyright 2011 Canonical Ltd.
";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if !cfg!(feature = "bindings") {
        return Ok(());
    }
    let licence = fs::read_to_string(font_folder()?.join("UFL.txt"))?;
    let output = Path::new(&env::var("OUT_DIR")?).join("font-licences.txt");
    fs::write(output, format!("{NOTICE}\n{licence}"))?;
    Ok(())
}

/// Asks Cargo where it has unpacked the fonts.
fn font_folder() -> Result<PathBuf, Box<dyn Error>> {
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--format-version", "1", "--filter-platform", &env::var("TARGET")?])
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err("`cargo metadata` failed, so the font's licence cannot be found".into());
    }
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let packages = metadata["packages"].as_array().ok_or("Cargo listed no packages")?;
    let package = packages.iter().find(|package| package["name"] == FONT_CRATE);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    let manifest = manifest.ok_or(format!("{FONT_CRATE} is not among the dependencies"))?;
    Ok(Path::new(manifest).with_file_name("fonts"))
}
