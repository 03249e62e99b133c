//! The reply so far. It is parsed at most once a frame, and only the blocks that changed are sent.

use std::time::Duration;

use footnote_evidence::markdown;
use footnote_models::{Delta, leaks};
use footnote_protocol::record::{ItemId, Reply};
use footnote_protocol::{Block, Event};
use footnote_record::{Recorder, view};
use footnote_store::StreamedReply;
use tokio::time::Instant;

use crate::prompt::schema;

const FRAME: Duration = Duration::from_millis(16);

pub struct Streaming<'a> {
    recorder: &'a Recorder,
    turn: ItemId,
    is_json: bool,
    /// This is the reply as it came.
    pub raw: Delta,
    pub has_news: bool,
    pub next_frame: Instant,
    /// This is the reply without markup, and with any reasoning taken out of the text.
    pub shown: Delta,
    blocks: Vec<Block>,
    kept: Option<StreamedReply>,
}

impl<'a> Streaming<'a> {
    /// `blank` is the reply as it would be stored, without its text.
    pub fn new(recorder: &'a Recorder, blank: Reply, is_json: bool) -> Self {
        let turn = recorder.with_branch(|branch| view::last_items(branch).first().map_or(0, |question| question.id));
        let (raw, shown, blocks) = Default::default();
        let kept = recorder.begin_streamed(blank);
        Self { recorder, turn, is_json, raw, has_news: false, next_frame: Instant::now(), shown, blocks, kept }
    }

    pub fn add(&mut self, delta: &Delta) {
        self.has_news |= *delta != Delta::default();
        self.raw.add(delta);
    }

    pub fn show(&mut self) {
        let began = Instant::now();
        let mut now = leaks::so_far(&self.raw);
        if self.is_json {
            now.text = schema::answer_so_far(&leaks::apart(&self.raw).text);
        }
        self.has_news = false;
        if now != self.shown {
            let blocks = markdown::parse(&now.text);
            let keep = blocks.iter().zip(&self.blocks).take_while(|(new, old)| new == old).count();
            // Text that turns out to have been reasoning is taken back through the blocks, and the rest begins anew.
            let text = now.text.strip_prefix(&self.shown.text).map_or_else(|| format!("\n\n{}", now.text), Into::into);
            let reasoning = now.reasoning.strip_prefix(&self.shown.reasoning).unwrap_or_default().to_owned();
            if let Some(kept) = &mut self.kept {
                let stays = if now.text.starts_with(&self.shown.text) { self.shown.text.len() } else { 0 };
                kept.add(stays, &now.text[stays..], &reasoning);
            }
            let (session, turn) = (self.recorder.session.clone(), self.turn);
            self.recorder.send(Event::Draft { session, turn, keep, blocks: blocks[keep..].to_vec(), text, reasoning });
            (self.shown, self.blocks) = (now, blocks);
        }
        // A very long reply is redrawn less often, so that parsing never takes most of the time.
        self.next_frame = began + FRAME.max(began.elapsed() * 5);
    }
}
