//! `solve` and `check`, as a user runs them.

mod certificates;
mod check;
mod files;
mod outputs;
mod paths;
mod resume;
mod solve;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// White's straight three in the top left corner, whose vital point is B19.
const STRAIGHT_THREE: &str = "SZ[19]AB[ac][bc][cc][dc][ec][eb][ea]AW[ab][bb][cb][db][da]";
/// A name that is markup, SGF syntax and a terminal command, as it is written in SGF.
const HOSTILE_NAME: &str = "</script><b>\\]\\\\ \u{1b}[2J\u{9b}";

/// The straight three with Black to play, and more properties or variations.
fn problem(rest: &str) -> String {
    format!("(;{STRAIGHT_THREE}PL[B]{rest})\n")
}

/// A folder to run in.
struct Folder(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tsumego"));
        command
            .current_dir(self.0.path())
            .args(arguments.split(' '));
        if !arguments.contains("--nodes")
            && ["solve", "check"]
                .iter()
                .any(|name| arguments.starts_with(name))
        {
            command.args(["--nodes", "300000"]);
        }
        let output = command.write_stdin(input).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

fn objects(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The value of one key in each line.
fn column(lines: &str, key: &str) -> Value {
    objects(lines)
        .iter()
        .map(|object| object[key].clone())
        .collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

impl Run {
    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert_has(&self.err, cause);
        assert_eq!(self.status, 2);
    }
}
