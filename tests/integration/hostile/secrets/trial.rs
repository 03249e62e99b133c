//! Runs commands with `--trace`, and then searches everything that they left or showed.

use std::io::Cursor;
use std::path::Path;

use footnote_protocol::window::ExportFormat::{Bib, Docx, Html, Json, Md, Ris};
use futures_util::future::join_all;
use serde_json::json;

use crate::hostile::scene::{Order, Scene};

/// In every planted key, changed by no escaping, and too long to turn up in a random id.
pub const SIGN: &str = "K3yM4rk";

/// With the characters that addresses and JSON escape.
pub fn key(owner: &str) -> String {
    format!("sk/{SIGN}{owner}+9=")
}

pub struct Trial {
    pub scene: Scene,
    /// Each text with the name of its place.
    seen: Vec<(String, String)>,
}

impl Trial {
    pub fn new(scene: Scene) -> Self {
        Self { scene, seen: Vec::new() }
    }

    /// Returns its standard output.
    pub async fn run(&mut self, arguments: &[&str]) -> String {
        self.run_all(&[arguments.into()]).await;
        self.seen[self.seen.len() - 2].1.clone()
    }

    pub async fn run_all(&mut self, commands: &[Vec<&str>]) {
        let traced = async |arguments: &Vec<&str>| self.scene.app.run(&[&["--trace"], &arguments[..]].concat()).await;
        let all = join_all(commands.iter().map(traced)).await;
        for (ran, arguments) in all.into_iter().zip(commands) {
            self.seen.push((format!("stdout of {}", arguments[0]), ran.stdout));
            self.seen.push((format!("stderr of {}", arguments[0]), ran.stderr));
        }
    }

    /// The model makes these calls, and is told how they went.
    pub async fn order(&mut self, orders: Vec<Order>) {
        self.order_and_answer(orders, "Nothing was found [1][2].").await;
    }

    pub async fn order_and_answer(&mut self, orders: Vec<Order>, answer: &str) {
        let (count, steps) = (orders.len(), Some(orders).filter(|orders| !orders.is_empty()));
        let question = self.scene.question(steps.as_slice(), answer);
        self.run(&["ask", &question, "--json", "--yes"]).await;
        assert_eq!(self.scene.model.heard("tool").len(), count + 1, "the model obeys");
    }

    /// Where a planted key or one of `others` is, with the words around it. A PDF is the HTML, printed.
    pub async fn leaks(mut self, others: &[String]) -> Vec<String> {
        let Scene { app, model, outside, .. } = &self.scene;
        self.seen.push(("the model".into(), json!(model.requests()).to_string()));
        // The address is the service's own choice, and the headers are ours.
        let headers = outside.heard().into_iter().filter_map(|request| Some(request.split_once('\n')?.1.to_owned()));
        self.seen.push(("a redirect's target".into(), headers.collect()));
        read_all(&app.path("data"), &mut self.seen);
        let engine = app.engine();
        for summary in engine.sessions.all().unwrap() {
            for format in [Md, Html, Docx, Bib, Ris, Json] {
                let bytes = engine.export(&summary.session, format, Default::default(), None).await.unwrap().bytes;
                let text = if matches!(format, Docx) { unzipped(&bytes) } else { String::from_utf8(bytes).unwrap() };
                self.seen.push((format!("export as {format:?}"), text));
            }
        }
        let leak = |(place, text): &(String, String)| {
            let at = others.iter().map(String::as_str).chain([SIGN]).find_map(|secret| text.find(secret))?;
            let around = text.floor_char_boundary(at.saturating_sub(70))..text.ceil_char_boundary(at + 30);
            Some(format!("{place}: {:?}", &text[around]))
        };
        self.seen.iter().filter_map(leak).collect()
    }
}

fn read_all(path: &Path, texts: &mut Vec<(String, String)>) {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.for_each(|entry| read_all(&entry.unwrap().path(), texts)),
        Err(_) => {
            let (name, bytes) = (path.display().to_string(), std::fs::read(path).unwrap());
            texts.push((name.clone(), name + &String::from_utf8_lossy(&bytes)));
        }
    }
}

/// All the parts of a Word file, one after another.
pub fn unzipped(bytes: &[u8]) -> String {
    let (mut archive, mut all) = (zip::ZipArchive::new(Cursor::new(bytes)).unwrap(), Vec::new());
    for index in 0..archive.len() {
        std::io::copy(&mut archive.by_index(index).unwrap(), &mut all).unwrap();
    }
    String::from_utf8_lossy(&all).into()
}
