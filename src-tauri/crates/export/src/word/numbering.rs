//! Word's lists. Each has a definition of its own, so that its numbers begin where they should.

/// In twentieths of a point.
pub const INDENT: usize = 420;
const DEEPEST: usize = 8;
const LARGEST_START: usize = 32_767;

#[derive(Default)]
pub struct Lists(Vec<String>);

impl Lists {
    /// Returns the property that puts a paragraph in the list.
    pub fn add(&mut self, start: Option<usize>, depth: usize, indent: usize) -> String {
        let (id, depth) = (self.0.len() + 1, depth.min(DEEPEST));
        let level = |level: usize| {
            let (format, text) = match start {
                Some(_) => ("decimal", format!("%{}.", level + 1)),
                None => ("bullet", ["•", "–"][level % 2].into()),
            };
            format!(
                r#"<w:lvl w:ilvl="{level}"><w:start w:val="{}"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{}" w:hanging="{INDENT}"/></w:pPr></w:lvl>"#,
                start.filter(|_| level == depth).unwrap_or(1).min(LARGEST_START),
                (indent + level * INDENT).saturating_sub(depth * INDENT),
            )
        };
        let levels: String = (0..=DEEPEST).map(level).collect();
        self.0.push(format!(r#"<w:abstractNum w:abstractNumId="{id}">{levels}</w:abstractNum>"#));
        format!(r#"<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{id}"/></w:numPr>"#)
    }

    pub fn definitions(&self) -> String {
        let uses =
            (1..=self.0.len()).map(|id| format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#));
        self.0.concat() + &uses.collect::<String>()
    }
}
