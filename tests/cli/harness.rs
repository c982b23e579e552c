//! Runs the program in an empty folder.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Workdir(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Workdir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies the files of a folder in the source tree into the folder `to`.
    pub fn copy_folder(&self, from: &str, to: &str) {
        for entry in fs::read_dir(project(from)).unwrap().map(Result::unwrap) {
            self.write(&format!("{to}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// The program with arguments split as a shell would, and all three streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pegcount"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("COLUMNS").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input.as_ref())
    }
}

/// Runs the program where the files that it writes do not matter.
pub fn run(arguments: &str) -> Run {
    Workdir::new().run(arguments)
}

/// The text of a file in one of the committed reports.
pub fn committed(report: &str, file: &str) -> String {
    fs::read_to_string(project("reports").join(report).join(file)).unwrap()
}

/// A path in the source tree.
pub fn project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        // The program may end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The output of a run that must have answered, with no message.
    #[track_caller]
    pub fn answer(self) -> String {
        assert!(self.status == Some(0) && self.stderr.is_empty(), "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.answer()).unwrap()
    }

    /// Asserts the status, and a message that has these words.
    #[track_caller]
    pub fn fails(self, status: i32, words: &str) {
        assert!(self.status == Some(status) && self.stderr.contains(words), "wanted {words:?} in {self:#?}");
    }
}
