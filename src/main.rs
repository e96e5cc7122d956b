//! The `scrywell` command.

fn main() -> std::process::ExitCode {
    scrywell::cli::main()
}
