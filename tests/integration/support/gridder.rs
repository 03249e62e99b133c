//! A model that fills a grid, and trials for it to read.

use serde_json::Value;

use super::{App, Turn, asked, pdf, say};

/// Answers a question about the sample with the figure before "patients", says "yes" to blinding, and knows no more.
pub fn gridder(request: &Value) -> Turn {
    let lines: Vec<&str> = asked(request).lines().collect();
    let holding = |word: &str| {
        lines.iter().filter(|line| line.starts_with('P') && line.contains(word)).find_map(|line| line.split_once(": "))
    };
    let answers = lines.iter().filter_map(|line| {
        let (number, question) = line.split_once(": ")?;
        let answer = match (holding(" patients"), holding("blind")) {
            _ if number.starts_with('S') && number.contains('(') => {
                return Some(format!("{} supported {}", number.split_once(' ')?.0, number.split_once(' ')?.1));
            }
            _ if !number.starts_with('Q') => return None,
            (Some((passage, text)), _) if question.contains("ample") => {
                format!("{passage} | {} patients", text.split(" patients").next()?.rsplit(' ').next()?)
            }
            (Some((passage, _)), _) if question.contains("Invent") => format!("{passage} | 999 mg"),
            (_, Some((passage, _))) if question.contains("lind") => format!("{passage} | Yes"),
            _ => "none".into(),
        };
        Some(format!("{number} | {answer}"))
    });
    say(&answers.collect::<Vec<_>>().join("\n"))
}

/// Whether the request asks for verdicts on sentences.
pub fn is_check(request: &Value) -> bool {
    asked(request).contains("\nSentences\nS1 (")
}

/// Writes `refs.bib` and a PDF for each entry. Trial n has 100 + n patients on its second page, and even ones are blind.
pub fn trials(app: &App, count: usize) {
    let entry = |number: usize| {
        let design =
            if number.is_multiple_of(2) { "The trial was double blind." } else { "The trial had an open label." };
        let sample = format!("The sample size was {} patients in all.", 100 + number);
        app.file(&format!("files/{number}.pdf"), pdf(&[design, &sample]));
        format!(
            "@article{{t{number}, title = {{Trial {number:02}}}, author = {{Thorne, Agnes}}, year = {}, file = {{PDF:files/{number}.pdf:application/pdf}}}}\n",
            2000 + number
        )
    };
    app.file("refs.bib", (1..=count).map(entry).collect::<String>());
}
