//! The command, as a user runs it.

mod diarize;
mod saved;
mod sparing;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// A scratch folder to run the command in.
pub struct Folder(TempDir);

/// How a run ended.
pub struct Ending {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a sub-folder, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs the command with these words.
    pub fn run(&self, words: &str) -> Ending {
        let mut command = Command::new(env!("CARGO_BIN_EXE_turnscope"));
        let output = command.args(words.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ending { code: output.status.code().unwrap(), out, errors }
    }

    /// What a run that must succeed prints.
    pub fn print(&self, words: &str) -> String {
        let ending = self.run(words);
        assert_eq!(ending.code, 0, "{words}: {}", ending.errors);
        ending.out
    }

    /// Checks that a run exits with `code`, one line that has `cause`, and no output.
    pub fn assert_refuses(&self, words: &str, code: i32, cause: &str) {
        let before = self.list("");
        let Ending { code: found, out, errors } = self.run(words);
        assert_eq!((found, out.as_str(), errors.lines().count()), (code, "", 1), "{words}: {errors}");
        assert!(errors.contains(cause), "{words}: {errors}");
        assert_eq!(self.list(""), before, "{words}");
    }
}
