//! What a computation can vouch for. It does not launder a number: its result is only as good as its inputs, through
//! however many files, tables and other computations they came.

use footnote_protocol::Span;

use super::constants::{is_free_input, is_power_of_ten};
use super::literals::{is_data, reads_data};
use super::source::Source;
use crate::figures::{Figure, Value, figures};

/// In the text of a program's or a query's run, what parts it from its result. Any other computation is lines of "input = result".
pub const OUTPUT_LINE: &str = "\nOutput:\n";

/// Begins a table that was read from somewhere, in place of the query that made it.
pub const ORIGIN_LEAD: &str = "From: ";

/// A file that the model made.
#[derive(Clone, Debug)]
pub struct WrittenFile {
    pub path: String,
    /// What the model wrote: the file's own text, or the program that saved it.
    pub text: String,
    pub is_by_program: bool,
}

#[derive(Clone, Default)]
pub(super) struct Working {
    pub results: Vec<Figure>,
    pub inputs: Vec<Figure>,
    /// It includes those of whatever it read, and of any earlier computation whose result it uses.
    pub assumed: Vec<Assumed>,
}

#[derive(Clone)]
pub(super) struct Assumed {
    pub written: String,
    pub figure: Figure,
}

/// How to tell which of a text's numbers need a source.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    /// Every one does.
    Values,
    Code,
}

/// For each of `sources`, which must be oldest first. Only computations have anything in theirs.
pub(super) fn workings(sources: &[Source<'_>], asked: &[Figure], files: &[WrittenFile]) -> Vec<Working> {
    let mut origins = Origins { sources, asked, files, workings: Vec::new() };
    for source in sources {
        let working = match source.output_start() {
            _ if !source.is_worked_out() => Working::default(),
            0 => origins.of_calculation(source),
            output => origins.of_run(source, output),
        };
        origins.workings.push(working);
    }
    origins.workings
}

/// Everywhere that a number may have come from, up to some point of the session.
struct Origins<'a, 'text> {
    sources: &'a [Source<'text>],
    asked: &'a [Figure],
    files: &'a [WrittenFile],
    workings: Vec<Working>,
}

impl Origins<'_, '_> {
    fn of_calculation(&self, source: &Source<'_>) -> Working {
        let text = &*source.snapshot.text;
        let mut working = Working::default();
        for line in (Span { start: 0, end: text.len() }).lines(text) {
            let (input, result) = line.of(text).rsplit_once(['=', '≈']).unwrap_or(("", line.of(text)));
            // "price = 80" states a value and works nothing out.
            let is_name = !input.is_empty() && input.trim().chars().all(|c| c.is_alphabetic() || c == '_');
            if is_name && !is_asked_for(input, &working, text) {
                self.take_in(result, Input::Values, &mut working);
            } else {
                let echoes = self.take_in(input, Input::Values, &mut working);
                add_results(source, Span { start: line.end - result.len(), ..line }, &echoes, &mut working);
            }
        }
        working
    }

    fn of_run(&self, source: &Source<'_>, output: usize) -> Working {
        let text = &*source.snapshot.text;
        let code = &text[..output - OUTPUT_LINE.len()];
        let mut working = Working::default();
        let echoes =
            if code.starts_with(ORIGIN_LEAD) { Vec::new() } else { self.take_in(code, Input::Code, &mut working) };
        for (table, earlier) in self.sources.iter().zip(&self.workings) {
            if table.is_table() && mentions(code, &table.snapshot.title) {
                working.assumed.extend_from_slice(&earlier.assumed);
            }
        }
        add_results(source, Span { start: output, end: text.len() }, &echoes, &mut working);
        for file in self.files.iter().filter(|file| file.text.trim() != code && reads_data(code)) {
            let mut written = Working::default();
            self.take_in(&file.text, if file.is_by_program { Input::Code } else { Input::Values }, &mut written);
            let name = file.path.rsplit('/').next().unwrap_or_default();
            // A program can open a file without spelling its name.
            let is_printed = |assumed: &Assumed| working.results.iter().any(|result| is_same(result, &assumed.figure));
            let searches = ["glob", "listdir", "scandir", "walk(", "iterdir"].iter().any(|call| code.contains(call));
            let is_read = searches || mentions(code, name.rsplit_once('.').map_or(name, |(stem, _)| stem));
            let taken: Vec<Assumed> =
                written.assumed.into_iter().filter(|assumed| is_read || is_printed(assumed)).collect();
            working.assumed.extend(taken);
        }
        working
    }

    /// Adds the numbers of `input` to `working`. Returns those that came from no source, which a result may only repeat.
    fn take_in(&self, input: &str, kind: Input, working: &mut Working) -> Vec<Figure> {
        let (mut echoes, mut free) = (Vec::new(), Vec::new());
        let mut has_source = kind == Input::Code && reads_data(input);
        // A question to Wolfram|Alpha reads no file either, and is no program.
        let is_closed = !has_source && input.contains('(');
        let assumed = |figure: Figure| Assumed { written: figure.span.of(input).into(), figure };
        let inputs = figures(input);
        for &figure in &inputs {
            let holds = |known: &[Figure]| known.iter().any(|known| known.bears_out(&figure).is_some());
            let is_needed = kind == Input::Values || is_data(input, &figure, is_closed);
            let is_on_a_page = || self.sources.iter().any(|page| !page.is_worked_out() && holds(page.figures()));
            let earlier = || {
                self.workings
                    .iter()
                    .filter(|earlier| holds(&earlier.results))
                    .min_by_key(|earlier| earlier.assumed.len())
            };
            if holds(self.asked) {
                has_source = true;
                echoes.push(figure);
            } else if is_free_input(&figure) {
                // A long page has most of these by chance, so they are not looked for.
                echoes.push(figure);
                free.extend(is_needed.then_some(figure));
            } else if holds(&working.results) || is_on_a_page() {
                has_source = true;
            } else if let Some(earlier) = earlier() {
                has_source = true;
                working.assumed.extend(earlier.assumed.iter().filter(|_| is_needed).cloned());
            } else {
                echoes.push(figure);
                working.assumed.extend(is_needed.then(|| assumed(figure)));
            }
        }
        // Round numbers alone can make any figure, as 8 * 1000 * 1000 does.
        let is_large = |figure: &Figure| {
            figure.amount().is_some_and(|amount| amount.value >= 100.0 && is_power_of_ten(amount.value))
        };
        if !has_source
            && working.results.is_empty()
            && working.assumed.is_empty()
            && free.iter().any(is_large)
            && !self.are_all_given(&free)
        {
            working.assumed.extend(free.into_iter().map(assumed));
        }
        working.inputs.extend(inputs);
        echoes
    }

    /// Whether a page or an earlier result has each of them, but for the 100 of a percentage.
    fn are_all_given(&self, inputs: &[Figure]) -> bool {
        let pages = self.sources.iter().filter(|source| !source.is_worked_out()).flat_map(Source::figures);
        let known: Vec<&Figure> = pages.chain(self.workings.iter().flat_map(|earlier| &earlier.results)).collect();
        let is_hundred =
            |input: &Figure| inputs.len() > 2 && input.amount().is_some_and(|amount| amount.value == 100.0);
        inputs.iter().all(|input| is_hundred(input) || known.iter().any(|known| is_same(known, input)))
    }
}

/// The figures of `source` within `span`, but for those that only repeat an unsourced input.
fn add_results(source: &Source<'_>, span: Span, echoes: &[Figure], working: &mut Working) {
    let is_from_data = |figure: &Figure| {
        let is_small = figure.amount().is_some_and(|amount| amount.is_year || is_free_input(figure));
        is_small && span.start == source.output_start() && reads_data(&source.snapshot.text[..span.start])
    };
    let is_echo = |figure: &Figure| echoes.iter().any(|input| is_same(input, figure)) && !is_from_data(figure);
    for &figure in source.figures().iter().filter(|figure| span.contains(figure.span) && !is_echo(figure)) {
        let share = figure.amount().filter(|amount| amount.unit.is_none() && amount.value < 10.0);
        working.results.extend(share.map(|amount| Figure { value: Value::Amount(amount.as_percentage()), ..figure }));
        working.results.push(figure);
    }
}

fn is_same(one: &Figure, other: &Figure) -> bool {
    let values = one.amount().zip(other.amount());
    values.is_some_and(|(one, other)| {
        (one.value - other.value).abs() <= one.value.abs() * 1e-12
            && (one.unit == other.unit || one.unit.is_none() || other.unit.is_none())
    })
}

/// As a whole name, in any case.
fn mentions(code: &str, name: &str) -> bool {
    let (code, name) = (code.to_lowercase(), name.to_lowercase());
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    !name.is_empty()
        && code
            .match_indices(&name)
            .any(|(at, _)| !code[..at].ends_with(is_part) && !code[at + name.len()..].starts_with(is_part))
}

/// Whether a bare name before "=" asks for a variable or constant, as in "total = 300" after "total = price * 3 = 300".
fn is_asked_for(name: &str, working: &Working, text: &str) -> bool {
    let assignment = format!("{} =", name.trim());
    ["pi", "e", "π"].contains(&name.trim()) || !working.results.is_empty() && text.matches(&assignment).count() > 1
}
