//! One side of a match: our player with some flags, or another program.

use anyhow::Context;
use clap::Parser;

use super::options::PlayerFlags;
use crate::gtp::Client;
use crate::player::contest::Contestant;
use crate::player::{Player, Settings};

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    player: PlayerFlags,
}

pub enum Side {
    Own(Settings),
    Program(String, Vec<String>),
}

impl Side {
    /// Flags of `tsumego play`, or else a command that speaks GTP.
    pub fn parse(text: &str) -> anyhow::Result<Side> {
        let words = words(text, cfg!(windows))
            .with_context(|| format!("{text:?} has an unclosed quote"))?;
        if let Some((program, arguments)) = words.split_first().filter(|w| !w.0.starts_with('-')) {
            return Ok(Side::Program(program.clone(), arguments.into()));
        }
        let flags = Flags::try_parse_from(words).map_err(|error| {
            let message = error.to_string();
            let cause = message.lines().next().unwrap_or_default();
            anyhow::anyhow!("{text:?}: {}", cause.trim_start_matches("error: "))
        })?;
        // The games themselves keep the cores busy.
        Ok(Side::Own(Settings {
            parallel: false,
            ..flags.player.settings()?
        }))
    }

    /// A contestant for one game.
    pub fn enter(&self, seed: u64) -> Result<Box<dyn Contestant>, String> {
        Ok(match self {
            Side::Own(settings) => Box::new(Player::new(settings.clone(), seed)),
            Side::Program(program, arguments) => Box::new(Client::start(program, arguments)?),
        })
    }
}

/// As a shell would split them. On Windows a backslash is a part of a path, and escapes nothing.
fn words(text: &str, is_windows: bool) -> Option<Vec<String>> {
    let words = shlex::split(&text.replace('\\', if is_windows { "\0" } else { "\\" }))?;
    Some(words.iter().map(|it| it.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_backslash_escapes_only_where_it_parts_no_folders() {
        let windows = super::words(r#""C:\Go tools\gnugo.exe" -l \\club\a.sgf"#, true);
        assert_eq!(
            windows.unwrap(),
            [r"C:\Go tools\gnugo.exe", "-l", r"\\club\a.sgf"]
        );
        assert_eq!(
            super::words(r"go\ tools/a -l", false).unwrap(),
            ["go tools/a", "-l"]
        );
    }
}
