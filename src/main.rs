fn main() -> std::process::ExitCode {
    tsumego::cli::main()
}
