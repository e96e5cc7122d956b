//! `cargo web`: compiles the game to WebAssembly, bundles it with the page, and serves or writes the site.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use serde_json::Value;
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the browser version and serves it on this machine.
#[derive(Parser)]
#[command(bin_name = "cargo web")]
struct Args {
    /// Write the static site to this folder, and serve nothing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write to that folder even if it is not empty
    #[arg(long, requires = "out")]
    force: bool,
    /// The first port to try
    #[arg(long, default_value_t = 8080, conflicts_with = "out")]
    port: u16,
}

fn main() -> ExitCode {
    let built = build(Args::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    if built.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn build(args: Args) -> Result<()> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("there is no `web` folder")?;
    if let Some(out) = args.out.as_deref().filter(|it| it.exists() && !args.force) {
        let mut entries =
            out.read_dir().with_context(|| format!("cannot write to {}", out.display()))?;
        ensure!(
            entries.next().is_none(),
            "{} is not empty; --force writes to it even so",
            out.display()
        );
    }
    let npm = find_tools()?;
    let npm = |args: &[&str]| run(Command::new(&npm).args(args).current_dir(web));

    bind(&compile(web)?, &web.join("generated"))?;
    if is_stale(&web.join("node_modules/.package-lock.json"), &web.join("package-lock.json")) {
        npm(&["ci", "--no-audit", "--no-fund"])?;
    }
    npm(&["run", "--silent", "build"])?;
    match args.out {
        Some(out) => {
            copy(&web.join("dist"), &out)
                .with_context(|| format!("cannot write to {}", out.display()))?;
            println!("Wrote the site to {}. Any file server can serve it.", out.display());
            Ok(())
        }
        None => npm(&["run", "--silent", "serve", "--", "--port", &args.port.to_string()]),
    }
}

/// Names every missing tool before the long build begins. Gives the path of npm.
fn find_tools() -> Result<PathBuf> {
    let libraries = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    let mut missing = String::new();
    if !Path::new(String::from_utf8_lossy(&libraries.stdout).trim()).is_dir() {
        missing += &format!("\n  Rust's WebAssembly target: rustup target add {TARGET}");
    }
    let npm = which::which("npm");
    if npm.is_err() {
        missing += "\n  Node.js 20.19 or later, with npm: https://nodejs.org";
    }
    ensure!(missing.is_empty(), "install these first:{missing}");
    Ok(npm?)
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn is_stale(made: &Path, source: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    modified(made) <= modified(source)
}

/// Compiles the game, and gives the path of its WebAssembly.
fn compile(web: &Path) -> Result<PathBuf> {
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--locked",
            "--package",
            "scrywell",
            "--bin",
            "scrywell",
            "--profile",
            "web",
        ])
        .args(["--target", TARGET, "--message-format", "json-render-diagnostics"])
        .current_dir(web)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    match messages.flatten().find_map(|it| it["executable"].as_str().map(PathBuf::from)) {
        Some(wasm) if built.status.success() => Ok(wasm),
        _ => bail!("the game did not compile"),
    }
}

/// Writes the JavaScript bindings, and the game packed with xz, which the page unpacks.
/// That is a third smaller than gzip, and as small from a server that compresses nothing.
fn bind(wasm: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    let mut options = XzOptions::with_preset(8);
    // These suit code, whose bytes are not aligned.
    (options.lzma_options.lc, options.lzma_options.pb) = (4, 0);
    options.check_type = CheckType::Crc32;
    let mut xz = XzWriter::new(Vec::new(), options)?;
    xz.write_all(&fs::read(folder.join("scrywell_bg.wasm"))?)?;
    Ok(fs::write(folder.join("scrywell.wasm.xz"), xz.finish()?)?)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?
        } else {
            _ = fs::copy(entry.path(), copy)?
        }
    }
    Ok(())
}
