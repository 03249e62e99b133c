//! Fits a conversation into a model's context.
//!
//! The conversation is replayed as it grew. Whenever it was too long, old results are folded down to their source
//! numbers, then old turns go, then the newest results are cut, and last the turn's first steps go. Room is made
//! generously, so that many requests in a row share a prefix. The question, and each call's result, always stay.

use std::collections::VecDeque;

use footnote_models::{PICTURE_TOKENS, tokens};
use footnote_protocol::abridged;

use super::pieces::Piece;

/// A message's role and delimiters take this many tokens.
const PIECE_TOKENS: usize = 8;
/// Older ones are left out, since providers limit the size of a request.
const MOST_PICTURES: usize = 20;
const FOLDED: &str = "(The text is left out to save room.)";
/// A result this short, such as a sum's, is worth more than the room that it takes.
const WORTH_FOLDING_BYTES: usize = 300;

pub struct Fitted {
    pub pieces: Vec<Piece>,
    pub tokens: usize,
    pub is_trimmed: bool,
}

/// Returns None if the question alone is too long.
pub fn fit(pieces: Vec<Piece>, room: usize) -> Option<Fitted> {
    let mut kept = Kept::default();
    let mut pieces = pieces.into_iter().peekable();
    while let Some(piece) = pieces.next() {
        let was_sent =
            !matches!(piece, Piece::Reply(_)) && !matches!(pieces.peek(), Some(Piece::Result(_) | Piece::Picture(_)));
        kept.push(piece);
        if kept.pictures().count() > MOST_PICTURES {
            kept.drop_first_picture(usize::MAX);
        }
        if was_sent && kept.tokens > room {
            kept.make_room(room);
        }
    }
    let Kept { pieces, tokens, is_trimmed } = kept;
    (tokens <= room).then(|| Fitted {
        pieces: pieces.into_iter().map(|(piece, _)| piece).collect(),
        tokens,
        is_trimmed,
    })
}

#[derive(Default)]
struct Kept {
    /// Each piece comes with its number of tokens.
    pieces: VecDeque<(Piece, usize)>,
    tokens: usize,
    is_trimmed: bool,
}

impl Kept {
    fn push(&mut self, piece: Piece) {
        let size = size(&piece);
        self.tokens += size;
        self.pieces.push_back((piece, size));
    }

    fn make_room(&mut self, room: usize) {
        self.is_trimmed = true;
        let ample = room * 3 / 4;
        for position in 0..self.newest() {
            if self.tokens > ample {
                self.shorten(position, 0.0);
            }
        }
        while self.tokens > ample && self.drop_first_picture(self.newest()) {}
        let is_question = |(piece, _): &(Piece, usize)| matches!(piece, Piece::Question { .. });
        let is_crowded = self.tokens > room;
        while is_crowded
            && self.tokens > ample
            && let Some(second) = self.pieces.iter().skip(1).position(is_question)
        {
            self.remove(0, second + 1);
        }
        // The turn's first steps are folded by now, and may go rather than leave the newest no room.
        let is_reply = |(piece, _): &(Piece, usize)| matches!(piece, Piece::Reply(_));
        let old_tokens = |kept: &Self| kept.pieces.iter().take(kept.newest()).map(|(_, size)| size).sum::<usize>();
        while self.tokens > room
            && old_tokens(self) > room / 2
            && let Some(second) = self.pieces.iter().skip(2).position(is_reply)
        {
            self.remove(1, second + 2);
        }
        // Pictures cannot be cut, so they get at most three quarters of the room.
        while self.tokens > room
            && self.pictures().count() * PICTURE_TOKENS > ample
            && self.drop_first_picture(usize::MAX)
        {}
        let newest: Vec<Piece> = self.pieces.iter().skip(self.newest()).map(|(piece, _)| piece.clone()).collect();
        let mut share = 1.0;
        while self.tokens > room && share > 0.0 {
            share = if share < 0.02 { 0.0 } else { share * 0.85 };
            for (piece, position) in newest.iter().zip(self.newest()..) {
                self.pieces[position].0 = piece.clone();
                self.shorten(position, share);
            }
        }
        while self.tokens > room && self.drop_first_picture(usize::MAX) {}
    }

    fn pictures(&self) -> impl Iterator<Item = usize> {
        (0..self.pieces.len()).filter(|&position| matches!(self.pieces[position].0, Piece::Picture(_)))
    }

    /// Returns whether there was one before position `end`.
    fn drop_first_picture(&mut self, end: usize) -> bool {
        let Some(position) = self.pictures().next().filter(|&position| position < end) else { return false };
        self.remove(position, position + 1);
        self.is_trimmed = true;
        true
    }

    /// Returns where what the model has not yet replied to begins.
    fn newest(&self) -> usize {
        self.pieces.iter().rposition(|(piece, _)| matches!(piece, Piece::Reply(_))).map_or(0, |position| position + 1)
    }

    fn shorten(&mut self, position: usize, share: f64) {
        let (piece, tokens) = &mut self.pieces[position];
        match piece {
            Piece::Question { sources, .. } => *sources = shortened(sources, share),
            Piece::Result(result) => result.text = shortened(&result.text, share),
            Piece::Request(_) | Piece::Reply(_) | Piece::Picture(_) => return,
        }
        self.tokens -= std::mem::replace(tokens, size(piece));
        self.tokens += *tokens;
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.tokens -= self.pieces.drain(from..to).map(|(_, size)| size).sum::<usize>();
    }
}

fn size(piece: &Piece) -> usize {
    PIECE_TOKENS
        + match piece {
            Piece::Question { before, sources, after } => tokens(before) + tokens(sources) + tokens(after),
            Piece::Request(text) => tokens(text),
            Piece::Picture(_) => PICTURE_TOKENS,
            Piece::Result(result) => PIECE_TOKENS + tokens(&result.text),
            Piece::Reply(said) => {
                let calls = said.calls.iter().map(|call| 2 * PIECE_TOKENS + tokens(&call.arguments)).sum::<usize>();
                let replayed =
                    if said.thought.is_some() && !said.calls.is_empty() { tokens(&said.reasoning) } else { 0 };
                tokens(&said.text) + calls + replayed
            }
        }
}

/// Keeps `share` of each source's quoted lines. With a share of 0, only the sources' numbers and titles are left.
fn shortened(text: &str, share: f64) -> String {
    if text.len() < WORTH_FOLDING_BYTES || text.ends_with(FOLDED) {
        return text.into();
    }
    if share == 0.0 {
        let headings = text.lines().filter(|line| line.starts_with('[') || line.starts_with("Error: "));
        return headings.map(|line| abridged(line, 80) + "\n").collect::<String>() + FOLDED;
    }
    let cut = |source: &str| {
        let quoted: usize = source.lines().filter(|line| line.starts_with('>')).map(str::len).sum();
        let mut left = (quoted as f64 * share) as usize;
        let lines = source.lines().filter_map(|line| {
            if !line.starts_with('>') {
                return Some(line.to_owned());
            }
            let kept = line.floor_char_boundary(left);
            left = left.saturating_sub(line.len());
            // Half a number would be another number.
            let start = || line[..kept].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, ',' | '.'));
            (kept > 0).then(|| if kept == line.len() { line.into() } else { format!("{}…", start()) })
        });
        lines.collect::<Vec<_>>().join("\n")
    };
    text.split("\n\n").map(cut).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use footnote_models::{Said, ToolCall, ToolResult};

    use super::*;

    fn question(text: &str) -> Piece {
        Piece::Question { before: String::new(), sources: String::new(), after: text.into() }
    }

    fn step(sources: std::ops::Range<usize>, words: usize) -> Vec<Piece> {
        let calls =
            sources.clone().map(|n| ToolCall { id: n.to_string(), name: "fetch".into(), arguments: "{}".into() });
        let results = sources.map(|n| {
            let text = format!("[{n}] Page\nhttps://a.example\n> {}", "水磨 1957 ".repeat(words));
            Piece::Result(ToolResult { call_id: n.to_string(), text, ..ToolResult::default() })
        });
        [Piece::Reply(Said { calls: calls.collect(), ..Said::default() })].into_iter().chain(results).collect()
    }

    fn texts(pieces: &[Piece]) -> Vec<&str> {
        pieces
            .iter()
            .filter_map(|piece| if let Piece::Result(result) = piece { Some(&*result.text) } else { None })
            .collect()
    }

    #[test]
    fn old_results_are_folded_before_old_turns_go_and_the_newest_are_cut_last() {
        let answer = Piece::Reply(Said::text("word ".repeat(300)));
        let pieces =
            [vec![question("First?")], step(1..2, 100), vec![answer, question("Second?")], step(2..3, 100)].concat();
        let whole = texts(&pieces)[1];
        assert_eq!(fit(pieces.clone(), 5000).unwrap().pieces, pieces);
        let folded = fit(pieces.clone(), 1400).unwrap().pieces;
        assert_eq!(texts(&folded), [&format!("[1] Page\n{FOLDED}"), whole]);
        assert_eq!(fit(pieces.clone(), 800).unwrap().pieces, pieces[4..]);
        let cut = fit(pieces.clone(), 300).unwrap().pieces;
        assert!(texts(&cut)[0].contains("1957") && texts(&cut)[0].ends_with('…') && cut[0] == question("Second?"));
        assert!(fit(vec![question(&"word ".repeat(300))], 300).is_none());
    }

    #[test]
    fn old_pictures_go_before_new_ones_and_none_crowds_out_the_question() {
        let answer = Piece::Reply(Said::text("A mill."));
        let pieces = vec![question("First?"), Piece::Picture(1), answer, question("Second?"), Piece::Picture(2)];
        let kept = |room| {
            let mut pieces = fit(pieces.clone(), room).unwrap().pieces;
            assert!(pieces.contains(&question("Second?")));
            pieces.retain(|piece| matches!(piece, Piece::Picture(_)));
            pieces
        };
        assert_eq!(
            [kept(5000), kept(3000), kept(1000)],
            [&[Piece::Picture(1), Piece::Picture(2)][..], &[Piece::Picture(2)], &[]]
        );
    }

    #[test]
    fn most_requests_of_a_long_turn_extend_the_one_before() {
        let (mut pieces, mut previous, mut extended) = (vec![question("Well?")], Vec::new(), 0);
        for n in 0..60 {
            pieces.extend(step(n..n + 1, 100));
            let fitted = fit(pieces.clone(), 12_000).unwrap().pieces;
            extended += usize::from(fitted.starts_with(&previous));
            previous = fitted;
        }
        assert!((45..60).contains(&extended), "{extended}");
    }

    #[test]
    fn whatever_the_session_it_fits_with_its_question_and_its_pairs() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..150 {
            let (mut pieces, mut source) = (Vec::new(), 0);
            for turn in (0..random.usize(1..4)).rev() {
                pieces.push(question(&format!("Question {turn}?")));
                for count in (0..random.usize(..8)).map(|_| random.usize(1..6)).collect::<Vec<_>>() {
                    pieces.extend(step(source..source + count, random.usize(..300)));
                    source += count;
                }
                pieces.extend((turn > 0).then(|| Piece::Reply(Said::text("word ".repeat(random.usize(1..900))))));
            }
            let room = random.usize(1600..9000);
            let fitted = fit(pieces, room).unwrap().pieces;
            assert!(fitted.iter().map(size).sum::<usize>() <= room && fitted.contains(&question("Question 0?")));
            assert!(matches!(fitted[0], Piece::Question { .. }));
            let (mut calls, mut results) = (Vec::new(), Vec::new());
            for piece in &fitted {
                match piece {
                    Piece::Reply(said) => calls.extend(said.calls.iter().map(|call| &call.id)),
                    Piece::Result(result) => results.push(&result.call_id),
                    _ => {}
                }
            }
            assert_eq!(calls, results);
        }
    }

    #[test]
    fn however_small_the_room_the_question_is_whole_no_number_is_halved_and_the_count_is_true() {
        let mut random = fastrand::Rng::with_seed(9);
        let mut trimmed = 0;
        for _ in 0..500 {
            let (words, sources) = ("word ".repeat(random.usize(1..200)), "1957 ".repeat(random.usize(..400)));
            let asked = Piece::Question {
                before: String::new(),
                sources: format!("[0] File\n> {sources}"),
                after: words.clone(),
            };
            let mut pieces = vec![question("Earlier?"), Piece::Reply(Said::text("Yes.")), asked];
            (0..random.usize(..4)).for_each(|n| pieces.extend(step(n..n + 1, random.usize(..200))));
            let (room, whole) = (random.usize(..2500), pieces.iter().map(size).sum::<usize>());
            let Some(fitted) = fit(pieces.clone(), room) else {
                // Beside the question, only what is too short to fold may take room.
                assert!(room < tokens(&words) + 500, "{room}");
                continue;
            };
            assert!(fitted.tokens <= room && fitted.tokens == fitted.pieces.iter().map(size).sum::<usize>());
            assert_eq!((fitted.is_trimmed, fitted.pieces != pieces), (whole > room, whole > room));
            assert!(
                fitted.pieces.iter().any(|piece| matches!(piece, Piece::Question { after, .. } if *after == words))
            );
            let kept = format!("{:?}", fitted.pieces);
            assert!(["1…", "19…", "195…"].iter().all(|half| !kept.contains(half)), "{kept}");
            trimmed += usize::from(fitted.is_trimmed);
        }
        assert!(trimmed > 100, "{trimmed}");
    }
}
