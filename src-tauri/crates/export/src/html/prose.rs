//! The document tree as HTML. All of its text is escaped here.

use footnote_protocol::{Align, Block, Cite, Inline, ListItem, Row, Sentence, SentenceCheck, SourceId, Style};

use crate::marks::{Mark, split_ending};
use crate::math;
use crate::paper::Paper;
use crate::parts::Prose;
use crate::references::References;
use crate::text::{escape, set_close, web_address};

pub struct Writer<'a> {
    pub paper: &'a Paper,
    pub references: &'a References<'a>,
    pub prose: &'a Prose,
    /// Among the document's parts that are not remarks.
    pub position: usize,
}

pub fn heading_anchor(part: usize, block: usize) -> String {
    format!("section-{part}-{block}")
}

pub fn passage_anchor(source: SourceId, passage: Option<usize>) -> String {
    passage.map_or_else(|| format!("source-{source}"), |passage| format!("source-{source}-{}", passage + 1))
}

impl Writer<'_> {
    pub fn write(&self) -> String {
        let anchored =
            |(at, block)| self.block(block, &format!(" id=\"{}\"", heading_anchor(self.position, at))) + "\n";
        self.prose.blocks.iter().enumerate().map(anchored).collect()
    }

    fn blocks(&self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block, "")).collect()
    }

    fn block(&self, block: &Block, anchor: &str) -> String {
        match block {
            Block::Paragraph { sentences } => {
                format!("<p>{}</p>", sentences.iter().map(|sentence| self.sentence(sentence)).collect::<String>())
            }
            Block::Heading { index, level, content } => {
                let words = self.sentence(&Sentence { index: *index, content: content.clone() });
                format!("<h{level}{anchor}>{words}</h{level}>")
            }
            Block::List { start, items } => {
                let items: String = items.iter().map(|item| self.item(item)).collect();
                start.map_or_else(|| format!("<ul>{items}</ul>"), |start| format!("<ol start=\"{start}\">{items}</ol>"))
            }
            Block::Quote { blocks } => format!("<blockquote>{}</blockquote>", self.blocks(blocks)),
            Block::Code { text, .. } => format!("<pre><code>{}</code></pre>", escape(text)),
            Block::Formula { tex } => format!("<div class=\"formula\">{}</div>", formula(tex, true)),
            Block::Table { align, head, rows } => {
                let head = head.iter().zip(align).map(|(content, align)| cell("th", *align, &self.runs(content, None)));
                let (head, rows): (String, String) =
                    (head.collect(), rows.iter().map(|row| self.row(row, align)).collect());
                format!("<div class=\"table\"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>")
            }
            Block::Rule => "<hr>".into(),
        }
    }

    fn item(&self, item: &ListItem) -> String {
        let class = item.checked.map_or("", |checked| if checked { " class=\"done\"" } else { " class=\"to-do\"" });
        format!("<li{class}>{}</li>", self.blocks(&item.blocks))
    }

    fn check(&self, index: usize) -> (Option<&SentenceCheck>, Option<Mark>) {
        let check = self.prose.checks.get(&index);
        (check, check.and_then(|check| Mark::of(check, self.paper.language)))
    }

    fn sentence(&self, sentence: &Sentence) -> String {
        match self.check(sentence.index) {
            (check, None) => self.runs(&sentence.content, check),
            (check, Some(mark)) => {
                let (body, ending) = split_ending(&sentence.content);
                format!("{} {}{}", underlined(&self.runs(&body, check), &mark), note(&mark), self.runs(&[ending], None))
            }
        }
    }

    fn row(&self, row: &Row, align: &[Align]) -> String {
        let (check, mark) = self.check(row.index);
        let cells = row.cells.iter().zip(align).map(|(content, align)| {
            let content = self.runs(content, check);
            cell("td", *align, &mark.as_ref().map_or_else(|| content.clone(), |mark| underlined(&content, mark)))
        });
        let cells: String = cells.collect();
        let below =
            mark.map(|mark| format!("<tr class=\"noted\"><td colspan=\"{}\">{}</td></tr>", align.len(), note(&mark)));
        format!("<tr>{cells}</tr>{}", below.unwrap_or_default())
    }

    fn runs(&self, content: &[Inline], check: Option<&SentenceCheck>) -> String {
        let run = |run| match run {
            Inline::Text { text, style } => styled(&text, &style),
            Inline::Formula { tex, display } => formula(&tex, display),
            Inline::Citation { source } => self.citation(source, check),
            Inline::Break => "<br>".into(),
        };
        set_close(content).map(run).collect()
    }

    fn citation(&self, id: SourceId, check: Option<&SentenceCheck>) -> String {
        let Some(cited) = self.references.get(&id) else {
            return format!(" <em>{}</em>", escape(&self.paper.missing_source(id)));
        };
        let passage = cited.passage_of(check);
        let shown = passage.map_or_else(|| cited.description.clone(), |at| cited.passages[at].labelled());
        format!(
            "<a class=\"citation\" href=\"#{}\" title=\"{}\">[{id}]</a>",
            passage_anchor(id, passage),
            escape(&shown)
        )
    }
}

fn gravity(mark: &Mark) -> &'static str {
    if mark.is_grave { "grave" } else { "doubtful" }
}

fn underlined(content: &str, mark: &Mark) -> String {
    format!("<span class=\"marked {}\">{content}</span>", gravity(mark))
}

fn note(mark: &Mark) -> String {
    format!("<span class=\"mark {}\">[{}]</span>", gravity(mark), escape(&mark.words))
}

fn cell(tag: &str, align: Align, content: &str) -> String {
    let class = match align {
        Align::Left => "",
        Align::Center => " class=\"center\"",
        Align::Right => " class=\"right\"",
    };
    format!("<{tag}{class}>{content}</{tag}>")
}

pub fn styled(text: &str, style: &Style) -> String {
    let tags = [
        (style.code, "code"),
        (style.italic, "em"),
        (style.bold, "strong"),
        (style.strike, "s"),
        (style.cite == Some(Cite::Raised), "sup"),
    ];
    let tags = tags.into_iter().filter(|(is_set, _)| *is_set);
    let written = tags.fold(escape(text), |inside, (_, tag)| format!("<{tag}>{inside}</{tag}>"));
    match style.link.as_deref().and_then(web_address) {
        Some(url) => format!("<a href=\"{}\">{written}</a>", escape(&url)),
        None => written,
    }
}

fn formula(tex: &str, is_display: bool) -> String {
    math::parse(tex, is_display).map_or_else(|| format!("<code>{}</code>", escape(tex)), |tree| tree.mathml())
}
