//! The `queens` program.

fn main() -> std::process::ExitCode {
    queens::run_command_line()
}
