//! The citation check against people's judgements. Each figure that rests on fitted weights is also cross-validated.

use std::hash::{DefaultHasher, Hash, Hasher};

use footnote_evidence::check::score::{Entailment, with_entailment};
use footnote_evidence::check::{Checked, check_claim, verdict};
use footnote_neural::Entailer;
use footnote_protocol::{Flag, Verdict};

use crate::fit::{Example, fit, odds};
use crate::{data, percent, text};

/// The weights are fitted on all but the last, which is too noisy to learn from.
const FILES: [&str; 5] = ["wice", "lfqa", "gensearch", "citecheck-zh", "expertqa"];
const FITTED: usize = 4;
const ENGLISH: usize = 3;
const FOLDS: u64 = 5;

struct Line {
    file: usize,
    /// By source, so that claims about one page are never on both sides of a split.
    fold: u64,
    is_supported: bool,
    claim: String,
    source: String,
    checked: Checked,
    entailment: Option<Entailment>,
}

impl Line {
    /// Whether its verdict is left to the weights.
    fn is_open(&self) -> bool {
        self.checked.features.is_some() && verdict(0.0, &self.checked.sentence.flags) == Verdict::Supported
    }

    fn text_odds(&self, weights: &[f64]) -> f64 {
        self.checked.features.map_or(0.0, |features| odds(weights, &features))
    }
}

pub fn run(with_local_model: bool) {
    let mut lines = Vec::new();
    for (file, name) in FILES.iter().enumerate() {
        for line in data(&format!("claims/{name}")) {
            let (claim, source) = (text(&line, "claim").to_owned(), text(&line, "source").to_owned());
            let mut hasher = DefaultHasher::new();
            source.chars().take(100).for_each(|c| c.hash(&mut hasher));
            let (checked, is_supported) = (check_claim(&claim, &source), line["label"] == "supported");
            lines.push(Line {
                file,
                fold: hasher.finish() % FOLDS,
                is_supported,
                claim,
                source,
                checked,
                entailment: None,
            });
        }
    }
    let text_weights = |fold: u64| fit(&examples(&lines, FITTED, fold, |line| line.checked.features.map(Vec::from)));
    // The last is fitted on everything.
    let text: Vec<Vec<f64>> = (0..=FOLDS).map(text_weights).collect();
    println!("Fitted text weights: {:.2?}", text[FOLDS as usize]);
    report("Text, as shipped", &lines, FITTED, |line| line.checked.sentence.verdict == Verdict::Supported);
    report("Text, cross-validated", &lines, FITTED, |line| {
        line.is_open() && line.text_odds(&text[line.fold as usize]) >= 0.0
    });
    changed_numbers(&lines);
    if with_local_model {
        lines.retain(|line| line.file < ENGLISH);
        local(&mut lines, &text);
    }
}

fn local(lines: &mut [Line], text: &[Vec<f64>]) {
    let folder = footnote_engine::Engine::open().unwrap().checker_folder();
    let entailer = Entailer::load(&folder).expect("run `footnote setup checker` first");
    let (began, mut count) = (std::time::Instant::now(), 0);
    for line in lines.iter_mut() {
        let reading = line.checked.premise().map(|premise| entailer.read(&premise, &line.claim).unwrap());
        line.entailment = reading.map(|[entails, contradicts]| Entailment { entails, contradicts });
        count += u32::from(reading.is_some());
    }
    println!("\nThe local model took {:.2?} a sentence", began.elapsed() / count);
    let values =
        |line: &Line, fold: u64| Some(with_entailment(line.text_odds(&text[fold as usize]), line.entailment?).to_vec());
    let weights: Vec<Vec<f64>> =
        (0..=FOLDS).map(|fold| fit(&examples(lines, ENGLISH, fold, |line| values(line, fold)))).collect();
    println!("Fitted local weights: {:.2?}", weights[FOLDS as usize]);
    report("With the local model, as shipped", lines, ENGLISH, |line| {
        let mut checked = line.checked.clone();
        line.entailment.into_iter().for_each(|entailment| checked.weigh_entailment(entailment));
        checked.sentence.verdict == Verdict::Supported
    });
    report("With the local model, cross-validated", lines, ENGLISH, |line| {
        values(line, line.fold).is_some_and(|values| odds(&weights[line.fold as usize], &values) >= 0.0)
    });
}

/// The open lines of the first `files` outside `fold`, weighted so that each file's two classes count the same.
fn examples(lines: &[Line], files: usize, fold: u64, values: impl Fn(&Line) -> Option<Vec<f64>>) -> Vec<Example> {
    let mut sizes = [[0.0; 2]; FILES.len()];
    lines.iter().for_each(|line| sizes[line.file][usize::from(line.is_supported)] += 1.0);
    let training = lines.iter().filter(|line| line.file < files && line.fold != fold && line.is_open());
    let example = |line: &Line| {
        let weight = 180.0 / sizes[line.file][usize::from(line.is_supported)];
        Some(Example { values: values(line)?, is_supported: line.is_supported, weight })
    };
    training.filter_map(example).collect()
}

fn report(title: &str, lines: &[Line], averaged: usize, passes: impl Fn(&Line) -> bool) {
    println!("\n{title}\n{:14} balanced accuracy   unsupported passed   supported marked", "");
    let row = |name: &str, [passed, marked]: [f64; 2]| {
        println!("{name:14} {:17.1} {passed:20.1} {marked:18.1}", 100.0 - (passed + marked) / 2.0);
    };
    let mut mean = [0.0; 2];
    for (file, name) in FILES.iter().enumerate().filter(|(file, _)| lines.iter().any(|line| line.file == *file)) {
        let errors = [false, true].map(|label| {
            percent(
                lines
                    .iter()
                    .filter(|line| line.file == file && line.is_supported == label)
                    .map(|line| passes(line) != label),
            )
        });
        row(name, errors);
        if file < averaged {
            mean = [0, 1].map(|kind| mean[kind] + errors[kind] / averaged as f64);
        }
        if file + 1 == averaged {
            row("mean", mean);
        }
    }
}

/// Changes one digit of one number in each supported claim, five times over with different seeds.
fn changed_numbers(lines: &[Line]) {
    let supported: Vec<&Line> = lines.iter().filter(|line| line.file < FITTED && line.is_supported).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut changed = Vec::new();
    for line in supported.iter().flat_map(|line| [line; 5]) {
        let is_list_marker = |at: usize| at == 0 && line.claim[1..].starts_with(". ");
        let digits: Vec<_> =
            line.claim.match_indices(|c: char| c.is_ascii_digit()).filter(|(at, _)| !is_list_marker(*at)).collect();
        let Some(&(at, digit)) = random.choice(&digits) else { continue };
        let other = (digit.parse::<u8>().unwrap() + random.u8(1..10)) % 10;
        let claim = format!("{}{other}{}", &line.claim[..at], &line.claim[at + 1..]);
        changed.push(check_claim(&claim, &line.source).sentence);
    }
    let flagged = percent(changed.iter().map(|sentence| sentence.flags.contains(&Flag::Number)));
    let marked = percent(changed.iter().map(|sentence| sentence.verdict != Verdict::Supported));
    println!(
        "\nOf {} supported claims with one digit changed: {flagged:.1}% get a number flag, {marked:.1}% are marked",
        changed.len()
    );
    for flag in [Flag::Number, Flag::Conflict, Flag::Name, Flag::Quote] {
        let share = percent(supported.iter().map(|line| line.checked.sentence.flags.contains(&flag)));
        println!("Of {} unchanged supported claims: {share:.1}% get the flag {flag:?}", supported.len());
    }
}
