fn main() -> std::process::ExitCode {
    ambidex::cli::main()
}
