//! The trace and the local checker against people's judgements. Each figure that rests on fitted weights is also
//! cross-validated.

use std::convert::Infallible;
use std::time::Instant;

use footnote_evidence::check::score::Entailment;
use footnote_evidence::check::{Checked, check_claim, check_claims};
use footnote_neural::Entailer;
use footnote_protocol::Flag;

use crate::fit::{Example, fit, odds};
use crate::labelled::{self, CITED, CONTRAST, FOLDS, Labelled, report};
use crate::{percent, readings};

pub fn run(with_local_model: bool) {
    let items = labelled::all();
    let checks = trace(&items);
    // A copy and a sentence that a rule stands against are not left to the weights.
    let text_features = |at: usize| {
        let is_open = checks[at].brief.is_some() && !checks[at].is_refused() && !checks[at].has(&[Flag::Name]);
        checks[at].features.filter(|_| is_open).map(Vec::from)
    };
    let passed = |at: usize| checks[at].sentence.has_passed();
    report("With no reader, as shipped", &items, passed);
    cross_validate("With no reader", &items, &CITED, text_features, passed);
    refusals(&items, &checks);
    changed_numbers(&items);
    if with_local_model {
        local(&items, &checks);
    }
}

fn trace(items: &[Labelled]) -> Vec<Checked> {
    check_claims(&items.iter().map(|item| (&*item.claim, &*item.source)).collect::<Vec<_>>())
}

fn local(items: &[Labelled], checks: &[Checked]) {
    let folder = footnote_engine::Engine::open().unwrap().turns.checker.folder;
    let entailer = Entailer::load(&folder).expect("run `footnote setup checker` first");
    let mut known = readings::Known::open();
    let mut read = checks.to_vec();
    let mut features = Vec::new();
    for (before, after) in checks.iter().zip(&mut read) {
        let mut heard = Vec::new();
        let Ok(()) = after.read_locally(|premise, statement| {
            heard.push(known.or_read(&entailer, premise, statement));
            Ok::<_, Infallible>(heard[heard.len() - 1])
        });
        features.push(heard.first().and_then(|reading| before.local_features(*reading)).map(Vec::from));
    }
    let passed = |at: usize| read[at].sentence.has_passed();
    report("With the local checker, as shipped", items, passed);
    cross_validate("With the local checker", items, &[CITED, CONTRAST].concat(), |at| features[at].clone(), passed);

    let mut sample: Vec<Checked> =
        checks.iter().filter(|checked| checked.needs_local_reading()).step_by(25).cloned().collect();
    let began = Instant::now();
    for checked in &mut sample {
        let read = |premise: &str, statement: &str| {
            entailer.read(premise, statement).map(|[entails, contradicts]| Entailment { entails, contradicts })
        };
        checked.read_locally(read).unwrap();
    }
    println!(
        "\nThe local checker took {:.2?} a sentence, over {} of them",
        began.elapsed() / sample.len() as u32,
        sample.len()
    );
    if let Ok(status) = std::fs::read_to_string("/proc/self/status") {
        println!("This process's peak memory: {}", status.lines().find(|line| line.starts_with("VmHWM")).unwrap());
    }
}

/// Fits one set of weights on `files`, in which each file's two classes count the same. A sentence with no features
/// keeps the verdict that `otherwise` gives.
fn cross_validate(
    title: &str,
    items: &[Labelled],
    files: &[&str],
    features: impl Fn(usize) -> Option<Vec<f64>>,
    otherwise: impl Fn(usize) -> bool,
) {
    let example = |(at, item): (usize, &Labelled)| {
        let size =
            items.iter().filter(|other| other.file == item.file && other.is_supported == item.is_supported).count();
        Some(Example { values: features(at)?, is_supported: item.is_supported, weight: 180.0 / size as f64 })
    };
    let without = |fold: u64| {
        let training = items.iter().enumerate().filter(|(_, item)| files.contains(&item.file) && item.fold != fold);
        fit(&training.filter_map(example).collect::<Vec<_>>())
    };
    // The last is fitted on everything.
    let weights: Vec<Vec<f64>> = (0..=FOLDS).map(without).collect();
    report(&format!("{title}, cross-validated"), items, |at| {
        features(at).map_or_else(|| otherwise(at), |values| odds(&weights[items[at].fold as usize], &values) >= 0.0)
    });
    println!("Weights fitted on all: {:.2?}", weights[FOLDS as usize]);
}

fn refusals(items: &[Labelled], checks: &[Checked]) {
    println!("\nShare of sentences with a flag {:>20} {:>12}", "supported", "unsupported");
    for flags in [
        &[Flag::Conflict][..],
        &[Flag::Number],
        &[Flag::Quote],
        &[Flag::Name],
        &[Flag::Conflict, Flag::Number, Flag::Quote],
    ] {
        let [wrongly, rightly] = [true, false].map(|label| {
            percent(
                items
                    .iter()
                    .zip(checks)
                    .filter(|(item, _)| item.is_supported == label)
                    .map(|(_, checked)| checked.has(flags)),
            )
        });
        println!("{:38} {wrongly:12.1} {rightly:12.1}", format!("{flags:?}"));
    }
    let kinds = labelled::load(&["contrast/kinds"]);
    let refused = |label: bool| {
        kinds
            .iter()
            .zip(trace(&kinds))
            .filter(|(item, checked)| item.is_supported == label && checked.is_refused())
            .count()
    };
    println!(
        "Of the {} pairs of kinds.jsonl, rules refuse {} changed and {} honest sentences",
        kinds.len() / 2,
        refused(false),
        refused(true)
    );
}

/// Changes one digit of one number in each supported claim, five times over with different seeds.
fn changed_numbers(items: &[Labelled]) {
    let supported = items.iter().filter(|item| CITED.contains(&item.file) && item.is_supported);
    let mut random = fastrand::Rng::with_seed(1);
    let mut changed = Vec::new();
    for item in supported.flat_map(|item| [item; 5]) {
        let is_list_marker = |at: usize| at == 0 && item.claim[1..].starts_with(". ");
        let digits: Vec<_> =
            item.claim.match_indices(|c: char| c.is_ascii_digit()).filter(|(at, _)| !is_list_marker(*at)).collect();
        let Some(&(at, digit)) = random.choice(&digits) else { continue };
        let other = (digit.parse::<u8>().unwrap() + random.u8(1..10)) % 10;
        changed.push(check_claim(&format!("{}{other}{}", &item.claim[..at], &item.claim[at + 1..]), &item.source));
    }
    let flagged = percent(changed.iter().map(|checked| checked.has(&[Flag::Number])));
    println!("Of {} supported claims with one digit changed, {flagged:.1}% get a number flag", changed.len());
}
