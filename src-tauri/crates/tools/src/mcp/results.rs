//! Makes sources, pictures and files of what a server's tool answered.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_agent::{Context, Output};
use footnote_mcp::{Answer, Piece};
use footnote_protocol::{Exhibit, McpProblem, Result, SourceKind, abridged};
use footnote_services::material::Material;
use footnote_services::meaning::Meaning;
use footnote_services::web::NewFile;
use footnote_store::NewSnapshot;

/// This limits all the text of one answer together.
const TEXT_BYTES: usize = 1 << 20;
const PIECES: usize = 20;
const ERROR_CHARS: usize = 1000;

pub struct Origin<'a> {
    pub server: &'a str,
    pub tool: &'a str,
    pub arguments: String,
}

pub async fn output(answer: Answer, origin: &Origin<'_>, meaning: &Meaning, call: Context<'_>) -> Result<Output> {
    let (server, tool, arguments) = (origin.server, origin.tool, &origin.arguments);
    if answer.is_error {
        let detail = abridged(&answer.text, ERROR_CHARS);
        return Err(McpProblem::ToolFailed { server: server.into(), tool: tool.into(), detail }.into());
    }
    let (mut output, mut is_cut) = (Output::default(), answer.pieces.len() > PIECES);
    let mut texts = vec![(format!("{tool}:{arguments}"), tool.to_owned(), answer.text)];
    for piece in answer.pieces.into_iter().take(PIECES) {
        match piece {
            Piece::Text { uri, text } => texts.push((uri.clone(), uri, text)),
            Piece::Bytes { name, base64 } => {
                let Ok(bytes) = BASE64_STANDARD.decode(base64.replace(char::is_whitespace, "")) else {
                    is_cut = true;
                    continue;
                };
                match call.keep_picture(&abridged(&name, 80), &bytes)? {
                    Some(picture) => output.exhibits.push(Exhibit::Picture(picture)),
                    None => output.files.push(NewFile { name, bytes: bytes.into() }),
                }
            }
        }
    }
    let (mut snapshots, mut room) = (Vec::new(), TEXT_BYTES);
    for (identity, title, mut text) in texts {
        is_cut |= text.len() > room;
        text.truncate(text.floor_char_boundary(room));
        room -= text.len();
        // As a document it is private, and a claim is compared with its words.
        let (identity, title) = (format!("mcp:{server}:{identity}"), format!("{} ({server})", abridged(&title, 120)));
        if !text.trim().is_empty() {
            snapshots.push(NewSnapshot::new(identity, SourceKind::Document, title, text));
        }
    }
    output.materials = shown(meaning, snapshots, &format!("{} {arguments}", call.question()), call.budget).await?;
    let is_empty = output.materials.is_empty() && output.exhibits.is_empty() && output.files.is_empty();
    let remarks = [
        (is_empty, "The tool succeeded and returned nothing."),
        (!output.exhibits.is_empty(), "The tool returned pictures. The user is shown them; you cannot see them."),
        (is_cut, "Part of the result was too large or damaged, and was not kept."),
    ];
    output.remark = remarks.iter().filter(|(holds, _)| *holds).map(|(_, text)| *text).collect::<Vec<_>>().join(" ");
    Ok(output)
}

/// Shows all of the text if it fits. Otherwise it shows the passages that suit the question, or else how each text
/// begins.
async fn shown(meaning: &Meaning, snapshots: Vec<NewSnapshot>, question: &str, budget: usize) -> Result<Vec<Material>> {
    if snapshots.iter().map(|snapshot| snapshot.text.chars().count()).sum::<usize>() <= budget {
        return Ok(snapshots.into_iter().map(Material::whole).collect());
    }
    let fitting = Material::fitting(meaning, question, snapshots, budget).await?;
    if fitting.iter().any(|material| !material.spans.is_empty()) {
        return Ok(fitting);
    }
    Ok(Material::openings(fitting.into_iter().map(|material| material.snapshot).collect(), budget))
}
