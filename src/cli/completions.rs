//! `tsumego completions`

use std::process::ExitCode;

use clap_complete::Shell;

use super::console;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tsumego completions bash > ~/.local/share/bash-completion/completions/tsumego
  tsumego completions zsh > ~/.zfunc/_tsumego
  tsumego completions fish > ~/.config/fish/completions/tsumego.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tsumego", &mut script);
    console::print(String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}
