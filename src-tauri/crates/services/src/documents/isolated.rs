//! Reads PDFs, archives, workbooks and pictures in a process of their own, so that a bad file costs only itself.
//!
//! The child gets a line of JSON and then the file on its standard input, and prints the result as JSON. It ends when
//! that input closes, so it cannot outlive Footnote. It can neither write a file nor reach the network.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::process::{Output, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use footnote_process::OwnExecutable;
use footnote_protocol::library::PageImage;
use footnote_protocol::{FileProblem, Problem, ReaderProblem, Result};
use footnote_reader::{DOCUMENT_MEGABYTES, Document, DrawnPage, Origin, Passage, Recogniser, Scans};
use footnote_tables::Workbook;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;

use super::ocr::{Ocr, Tesseract};

pub const JOB: &str = "read-document";
/// The file gets this long, and each scanned page starts the count again.
const DEADLINE: Duration = Duration::from_secs(120);
const MEMORY_MEGABYTES: usize = 2048;
const OUT_OF_TIME: i32 = 3;
const OUT_OF_MEMORY: i32 = 4;

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Gives a [`Document`].
    Read { password: Option<String>, ocr: Option<Ocr>, keep_links: bool },
    /// Gives a [`PageImage`].
    Draw { page: usize, passages: Vec<Passage> },
    /// Gives a [`footnote_reader::Seen`].
    Look { number: usize, ocr: Option<Ocr> },
    /// Gives a [`Workbook`].
    Workbook,
}

#[derive(Serialize, Deserialize)]
struct Order {
    name: String,
    length: usize,
    task: Task,
}

/// Dropping the future kills the child.
pub async fn run<T: DeserializeOwned>(own: &OwnExecutable, bytes: &[u8], name: &str, task: Task) -> Result<T> {
    let finished = async {
        let mut child = own.reading_command(JOB).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let mut lifeline = child.stdin.take();
        if let Some(input) = &mut lifeline {
            input.write_all(&order(bytes, name, task)?).await?;
            input.write_all(bytes).await?;
            input.flush().await?;
        }
        child.wait_with_output().await
    };
    result_of(finished.await, bytes, name)
}

/// Only the child's own limits end this early.
pub fn run_blocking<T: DeserializeOwned>(own: &OwnExecutable, bytes: &[u8], name: &str, task: Task) -> Result<T> {
    let finished = || {
        let mut child = own.reading_command(JOB).into_std().stdout(Stdio::piped()).spawn()?;
        let mut lifeline = child.stdin.take();
        if let Some(input) = &mut lifeline {
            input.write_all(&order(bytes, name, task)?)?;
            input.write_all(bytes)?;
        }
        child.wait_with_output()
    };
    result_of(finished(), bytes, name)
}

fn order(bytes: &[u8], name: &str, task: Task) -> io::Result<Vec<u8>> {
    Ok((serde_json::to_string(&Order { name: name.into(), length: bytes.len(), task })? + "\n").into())
}

fn result_of<T: DeserializeOwned>(finished: io::Result<Output>, bytes: &[u8], name: &str) -> Result<T> {
    let output = finished.map_err(|error| Problem::Internal { detail: error.to_string() })?;
    let broken = |detail: String| {
        Problem::from(if footnote_reader::is_pdf(bytes) {
            ReaderProblem::PdfBroken { name: name.into(), detail }
        } else if footnote_reader::is_picture(bytes, name) {
            ReaderProblem::PictureBroken { name: name.into(), detail }
        } else {
            ReaderProblem::DocumentBroken { name: name.into(), detail }
        })
    };
    match output.status.code() {
        Some(OUT_OF_TIME) => Err(ReaderProblem::TooSlowToRead { name: name.into() }.into()),
        Some(OUT_OF_MEMORY) => Err(broken(format!("it needs more than {MEMORY_MEGABYTES} MB of memory"))),
        _ => serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| Err(broken(format!("the reader crashed ({})", output.status)))),
    }
}

/// Does the work in the child, and returns the status to exit with.
pub fn serve() -> i32 {
    footnote_process::confine_to_reading();
    let (progress, progressed) = channel();
    std::thread::spawn(move || keep_within_limits(&progressed));
    let served = move || {
        let (Order { name, task, .. }, bytes) = receive()?;
        std::thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            std::process::exit(1)
        });
        match task {
            Task::Read { password, ocr, keep_links } => {
                let origin = Origin { name, keep_links, ..Origin::default() };
                print(&read(bytes, &origin, password.as_deref(), ocr, &progress))
            }
            Task::Draw { page, passages } => {
                print(&footnote_reader::draw_page(bytes, &name, page, &passages).map(image))
            }
            Task::Look { number, ocr } => {
                let recogniser = ocr.map(|ocr| recogniser(ocr, &name, &progress));
                print(&footnote_reader::look_at(
                    bytes,
                    &name,
                    number,
                    recogniser.as_ref().map(|it| it as Recogniser<'_>),
                ))
            }
            Task::Workbook => print(&Workbook::read(&name, &footnote_reader::with_plain_runs(&bytes))),
        }
    };
    i32::from(footnote_process::with_large_stack(served).is_err())
}

fn receive() -> io::Result<(Order, Vec<u8>)> {
    let (mut input, mut line) = (io::stdin().lock(), String::new());
    input.read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)?;
    let mut bytes = vec![0; order.length];
    input.read_exact(&mut bytes)?;
    Ok((order, bytes))
}

fn print(result: &Result<impl Serialize>) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut output, result)?;
    output.flush()
}

fn recogniser(ocr: Ocr, name: &str, progress: &Sender<()>) -> impl Fn(&[u8]) -> Result<String> {
    let tesseract = Tesseract::new(ocr);
    move |image| {
        let _ = progress.send(());
        let failed =
            |error: io::Error| ReaderProblem::OcrFailed { name: name.into(), detail: error.to_string() }.into();
        tesseract.recognise(image).map_err(failed)
    }
}

fn read(
    bytes: Vec<u8>,
    origin: &Origin,
    password: Option<&str>,
    ocr: Option<Ocr>,
    progress: &Sender<()>,
) -> Result<Document> {
    let name = &origin.name;
    let ocr = ocr.map(|ocr| (ocr.most_pages, recogniser(ocr, name, progress)));
    let scans = ocr.as_ref().map(|(most_pages, recogniser)| Scans { recogniser, most_pages: *most_pages });
    let document = if footnote_reader::is_pdf(&bytes) {
        footnote_reader::read_pdf(bytes, name, password, scans)?
    } else {
        footnote_reader::read(&bytes, origin)?
    };
    let is_small = document.text.len() <= DOCUMENT_MEGABYTES << 20;
    is_small
        .then_some(document)
        .ok_or(FileProblem::TooLarge { name: name.clone(), megabytes: DOCUMENT_MEGABYTES }.into())
}

fn image(DrawnPage { png, width, height, marks }: DrawnPage) -> PageImage {
    PageImage { image: format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)), width, height, marks }
}

fn keep_within_limits(progressed: &Receiver<()>) {
    let mut began = Instant::now();
    while began.elapsed() < DEADLINE {
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem >> 20 > MEMORY_MEGABYTES) {
            std::process::exit(OUT_OF_MEMORY);
        }
        std::thread::sleep(Duration::from_millis(50));
        began = progressed.try_recv().map_or(began, |()| Instant::now());
    }
    std::process::exit(OUT_OF_TIME)
}
