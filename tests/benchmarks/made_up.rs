//! Made-up text and histories of any size. Words are as unevenly common as real ones, and a third of the text is Chinese.

use fastrand::Rng;
use rusqlite::{Connection, params};
use serde_json::json;

use crate::support::{App, Model, Page, Site, call, say};

const SYLLABLES: [&str; 20] = [
    "ta", "ne", "ri", "so", "mu", "ka", "le", "pi", "do", "vu", "bra", "che", "sti", "gro", "flu", "an", "er", "in",
    "ot", "us",
];
const VOCABULARY: f64 = 50_000.0;
/// Each session has this many sources.
const PAGES: usize = 3;

/// The word of this rank: 1 is in nearly every text, and 40,000 in few.
pub fn word(rank: usize, is_chinese: bool) -> String {
    if is_chinese {
        let han = |number: usize| char::from_u32(0x4e00 + (number % 3000) as u32).unwrap();
        return [han(rank), han(rank * 7 + rank / 3000)].iter().collect();
    }
    std::iter::successors(Some(rank + 20), |rest| Some(rest / 20).filter(|rest| *rest > 0))
        .map(|rest| SYLLABLES[rest % 20])
        .collect()
}

pub fn prose(random: &mut Rng, sentences: usize, is_chinese: bool) -> String {
    let (space, stop) = if is_chinese { ("", "。") } else { (" ", ". ") };
    let mut sentence = |number: usize| {
        let words: Vec<_> = (0..14).map(|_| word(VOCABULARY.powf(random.f64()) as usize, is_chinese)).collect();
        words.join(space) + stop + if number % 4 == 3 { "\n\n" } else { "" }
    };
    (0..sentences).map(&mut sentence).collect()
}

/// One real session of two turns and three pages, and copies of it with other words.
pub async fn history(sessions: usize) -> App {
    let site = Site::start().await;
    let fetch = |page: usize| {
        call(
            "fetch_url",
            json!({ "url": site.put(&format!("/{page}"), Page::article("Page", &format!("Text {page}."))) }),
        )
    };
    let model = Model::start((0..PAGES).map(fetch).chain([say("ANSWER [1]."), say("ANSWER [2].")])).await;
    let app = App::with_model(&model);
    let first = app.follow_up(&app.ask("QUESTION").await, "QUESTION").await;
    let (original, mut random) = (first["session"].as_str().unwrap(), Rng::with_seed(1));
    let mut db = Connection::open(app.path("data/history.db")).unwrap();
    let copying = db.transaction().unwrap();
    let run =
        |sql: &str, values: &[&dyn rusqlite::ToSql]| copying.prepare_cached(sql).unwrap().execute(values).unwrap();
    for number in 1..sessions {
        let (id, mut text) = (format!("copy{number:06}"), |sentences| prose(&mut random, sentences, number % 3 == 0));
        let (question, answer, age) = (text(1), text(8).replace('\n', "\\n"), (sessions - number) as i64 * 3_600_000);
        run(
            "INSERT INTO sessions (id, title, created, updated) SELECT ?2, ?3, created - ?4, updated - ?4 FROM sessions WHERE id = ?1",
            params![original, id, question, age],
        );
        run(
            "INSERT INTO items SELECT ?2, id, parent, at, replace(replace(entry, 'QUESTION', ?3), 'ANSWER', ?4) FROM items WHERE session = ?1",
            params![original, id, question, answer],
        );
        run("INSERT INTO sources SELECT ?2, id, identity FROM sources WHERE session = ?1", params![original, id]);
        for page in 1..=PAGES as i64 {
            run(
                "INSERT INTO snapshots SELECT ?2, id, source, kind, title, url, published, taken, hash, links, ?4
                 FROM snapshots WHERE session = ?1 AND id = ?3",
                params![original, id, page, text(40)],
            );
        }
    }
    copying.commit().unwrap();
    app
}

/// Several paragraphs with citations, a list, a table and a formula.
pub fn answer(random: &mut Rng) -> String {
    let [opening, middle, one, two] =
        [4, 4, 1, 1].map(|sentences| prose(random, sentences, false).replace(". ", " [1]. "));
    format!(
        "{opening}{middle}- {one}\n- {two}\n\n| Year | Sacks |\n| --- | --- |\n| 1793 | 40 |\n| 1957 | 12 |\n\n$$E = \\frac{{1}}{{2}} \\rho g A h^2$$"
    )
}
