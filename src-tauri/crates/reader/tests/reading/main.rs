//! The reader, through its public functions.

mod feeds;
mod figures;
mod main_text;
mod metadata;
mod office;
mod outlines;
mod papers;
mod pdf_pages;
mod pdf_tables;
mod rich_text;
mod structure;
mod walls;

use footnote_protocol::{Place, Result};
use footnote_reader::{Document, Origin, read};
use url::Url;

const PROSE: &str = "The tide mill turned twice a day, and ground the grain of nine villages. Its pond filled as the \
    sea came in, and the miller opened the sluice when the water had fallen far enough. He slept when the moon let \
    him, and so did his family. The wheel was of elm, which lasts well under water, and the gears were of apple wood.";

fn web() -> Origin {
    let url = Url::parse("https://mills.example/tide/").ok();
    Origin { name: "mills".into(), url, content_type: Some("text/html".into()), ..Origin::default() }
}

fn page(html: &str) -> Result<Document> {
    read(html.replace("PROSE", PROSE).as_bytes(), &web())
}

fn file(name: &str, bytes: &[u8]) -> Result<Document> {
    read(bytes, &Origin { name: name.into(), ..Origin::default() })
}

/// Each place, with the line at which it begins.
fn places(document: &Document) -> Vec<(String, &str)> {
    let name = |place: &Place| match place {
        Place::Heading { text } => text.clone(),
        Place::Slide { number } => format!("slide {number}"),
        Place::Sheet { name } => format!("sheet {name}"),
    };
    document.outline.0.iter().map(|(at, place)| (name(place), document.text[*at..].lines().next().unwrap())).collect()
}

fn whole(text: &str) -> footnote_reader::Passage {
    footnote_reader::Passage::at(footnote_protocol::Span { start: 0, end: text.len() }, text)
}
