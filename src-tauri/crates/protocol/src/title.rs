//! The words that the timeline shows for a tool's call. The compiler checks that they exist.

/// These files are kept small, since the compiler searches them once for each tool.
const CATALOGUES: [&str; 2] =
    [include_str!("../../../../locales/en/tools.ftl"), include_str!("../../../../locales/zh/tools.ftl")];

/// The id of a message that both `tools.ftl` files have.
#[derive(Clone, Copy, Debug)]
pub struct Title(&'static str);

impl Title {
    /// In a constant, a missing message stops the build.
    pub const fn new(message: &'static str) -> Self {
        let [english, chinese] = CATALOGUES;
        assert!(has_message(english, message), "add the tool's title to locales/en/tools.ftl");
        assert!(has_message(chinese, message), "add the tool's title to locales/zh/tools.ftl");
        Self(message)
    }

    /// A stored call has only its tool's name, so the message must be called `tool-NAME`.
    pub const fn is_of(self, tool: &str) -> bool {
        const PREFIX: &str = "tool-";
        self.0.len() == PREFIX.len() + tool.len() && is_at(self.0, 0, PREFIX) && is_at(self.0, PREFIX.len(), tool)
    }
}

const fn has_message(catalogue: &str, id: &str) -> bool {
    let mut position = 0;
    while position < catalogue.len() {
        let begins_line = position == 0 || catalogue.as_bytes()[position - 1] == b'\n';
        if begins_line && is_at(catalogue, position, id) && is_at(catalogue, position + id.len(), " =") {
            return true;
        }
        position += 1;
    }
    false
}

/// Whether `text` has `part` at the byte `start`. The methods of `str` that could tell do not work in constants.
const fn is_at(text: &str, start: usize, part: &str) -> bool {
    let (text, part) = (text.as_bytes(), part.as_bytes());
    let mut same = 0;
    while same < part.len() && start + same < text.len() && text[start + same] == part[same] {
        same += 1;
    }
    same == part.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_id_at_the_start_of_a_line_is_a_message() {
        let catalogue = "tool-read_file = Reading\n# tool-old = Gone\ntool-last = Last";
        let found =
            ["tool-read_file", "tool-last", "tool-read", "read_file", "tool-old"].map(|id| has_message(catalogue, id));
        assert_eq!(found, [true, true, false, false, false]);
    }

    #[test]
    fn a_title_belongs_to_one_tool() {
        let title = Title::new("tool-read_file");
        assert_eq!(["read_file", "read", "list_file"].map(|tool| title.is_of(tool)), [true, false, false]);
    }
}
