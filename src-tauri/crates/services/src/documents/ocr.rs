//! Tesseract, which reads the text of scans and pictures.

use std::cell::{Cell, OnceCell};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use footnote_evidence::is_han;
use footnote_process::{INPUT_BYTES, OwnExecutable, SUPERVISE};
use footnote_protocol::abridged;
use footnote_setup::conda::{Environment, program_folder};
use footnote_store::Home;
use serde::{Deserialize, Serialize};

const CHINESE: &str = "chi_sim";
const LANGUAGES: [&str; 2] = ["eng", CHINESE];

/// This folder of the data folder holds the Tesseract that Footnote installs.
pub const OCR_FOLDER: &str = "ocr";

/// Which Tesseract to run, and on how much.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ocr {
    program: PathBuf,
    /// The folder of its languages, where it would not find that by itself.
    data: Option<PathBuf>,
    pub most_pages: usize,
}

impl Ocr {
    /// Footnote's own comes first, since it is known to have both languages.
    pub fn find(home: &Home, most_pages: usize) -> Option<Self> {
        let own = ocr_environment(home).prefix().and_then(|prefix| {
            let program = which::which(program_folder(&prefix).join("tesseract")).ok()?;
            let mut folders =
                ["share/tessdata", "Library/share/tessdata"].into_iter().map(|folder| prefix.join(folder));
            Some(Self { program, data: folders.find(|folder| folder.is_dir()), most_pages })
        });
        own.or_else(|| Some(Self { program: system_program()?, data: None, most_pages }))
    }
}

pub fn ocr_environment(home: &Home) -> Environment {
    Environment { folder: home.path().join(OCR_FOLDER) }
}

/// An app that is started from the desktop has a bare `PATH`, and the installer for Windows adds nothing to it.
fn system_program() -> Option<PathBuf> {
    let unix = ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin", "/home/linuxbrew/.linuxbrew/bin"];
    let windows =
        [("ProgramFiles", ""), ("ProgramFiles(x86)", ""), ("LOCALAPPDATA", "Programs")].into_iter().filter_map(
            |(variable, folder)| Some(Path::new(&std::env::var_os(variable)?).join(folder).join("Tesseract-OCR")),
        );
    let mut usual = unix.into_iter().map(PathBuf::from).chain(windows);
    which::which("tesseract").ok().or_else(|| usual.find_map(|folder| which::which(folder.join("tesseract")).ok()))
}

/// Every method blocks.
pub struct Tesseract {
    ocr: Ocr,
    languages: OnceCell<String>,
    /// Whether the page before was in Chinese.
    expects_chinese: Cell<bool>,
}

impl Tesseract {
    pub fn new(ocr: Ocr) -> Self {
        Self { ocr, languages: OnceCell::new(), expects_chinese: Cell::new(true) }
    }

    /// Given both languages, Tesseract takes whole lines of Chinese for Latin letters, and given Chinese alone it reads
    /// English less well. So a page is read again if it is not in the language that was expected.
    pub fn recognise(&self, image: &[u8]) -> io::Result<String> {
        let all = self.languages()?;
        if !all.contains('+') {
            return self.read(image, all);
        }
        let read = |as_chinese| self.read(image, if as_chinese { CHINESE } else { all });
        let text = read(self.expects_chinese.get())?;
        let characters = text.chars().filter(|c| is_han(*c)).count();
        let is_chinese = characters * 6 > text.chars().filter(|c| c.is_alphabetic()).count();
        if self.expects_chinese.replace(is_chinese) == is_chinese { Ok(text) } else { read(is_chinese) }
    }

    fn read(&self, image: &[u8], languages: &str) -> io::Result<String> {
        self.run(image, &["stdin", "stdout", "-l", languages])
    }

    fn languages(&self) -> io::Result<&str> {
        if let Some(known) = self.languages.get() {
            return Ok(known);
        }
        let listed = self.run(&[], &["--list-langs"])?;
        let installed: Vec<_> = LANGUAGES.into_iter().filter(|name| listed.lines().any(|line| line == *name)).collect();
        if installed.is_empty() {
            return Err(io::Error::other(format!("it has none of the languages {}", LANGUAGES.join(", "))));
        }
        Ok(self.languages.get_or_init(|| installed.join("+")))
    }

    /// Runs Tesseract under a supervisor, which ends it even if this process is killed.
    fn run(&self, input: &[u8], arguments: &[&str]) -> io::Result<String> {
        let mut command = OwnExecutable::current().command(SUPERVISE).into_std();
        command
            .env(INPUT_BYTES, input.len().to_string())
            .arg("")
            .arg(&self.ocr.program)
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.envs(self.ocr.data.iter().map(|folder| ("TESSDATA_PREFIX", folder)));
        // Its threads spin while they wait, which on a busy machine is many times slower than having none.
        let mut supervisor = command.env("OMP_THREAD_LIMIT", "1").spawn()?;
        let mut lifeline = supervisor.stdin.take();
        lifeline.as_mut().map(|pipe| pipe.write_all(input)).transpose()?;
        let output = supervisor.wait_with_output()?;
        if !output.status.success() {
            let complaint = abridged(&String::from_utf8_lossy(&output.stderr), 200);
            return Err(io::Error::other(format!("{complaint} ({})", output.status)));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }
}
