fn main() -> std::process::ExitCode {
    tsumego::run_command_line()
}
