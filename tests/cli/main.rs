//! The commands, as a user runs them.

mod certificates;
mod check;
mod exports;
mod files;
mod generate;
mod grade;
mod outputs;
mod paths;
mod pictures;
mod play;
mod reasons;
mod resume;
mod review;
mod solve;
mod teaching;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tsumego");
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

    /// The output of a run that must succeed.
    #[track_caller]
    fn ok(&self, input: &str, arguments: &str) -> String {
        let run = self.pipe(input, arguments);
        assert_eq!(run.status, 0, "{}", run.err);
        run.out
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        self.run(arguments).assert_refused(cause);
    }

    /// Runs a shell script, in which `$0` is the program.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> assert_cmd::assert::Assert {
        let mut shell = Command::new("sh");
        shell.current_dir(&self.0).args(["-c", script, PROGRAM]);
        shell.assert()
    }

    fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut command = Command::new(PROGRAM);
        command
            .current_dir(&self.0)
            .args(shlex::split(arguments).unwrap());
        let searches = arguments.starts_with("solve") || arguments.starts_with("check");
        if searches && !arguments.contains("--nodes") {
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
