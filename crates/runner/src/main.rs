//! The program `boolearn`.

fn main() -> std::process::ExitCode {
    runner::command::main()
}
