//! A tool's result, reduced to the three things that Footnote can keep.

use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use serde_json::Value;

use crate::redact::Redactor;

#[derive(Debug, PartialEq)]
pub struct Answer {
    /// Its text, its links and its structured content.
    pub text: String,
    pub pieces: Vec<Piece>,
    pub is_error: bool,
}

#[derive(Debug, PartialEq)]
pub enum Piece {
    Text { uri: String, text: String },
    Bytes { name: String, base64: String },
}

impl Answer {
    pub(crate) fn new(result: CallToolResult, redactor: &Redactor) -> Self {
        let (mut texts, mut pieces) = (Vec::new(), Vec::new());
        // "image/png" becomes "image.png".
        let media = |kind: &str, base64| Piece::Bytes { name: kind.replace('/', "."), base64 };
        for block in result.content {
            match block {
                ContentBlock::Text(block) => texts.push(block.text),
                ContentBlock::Image(block) => pieces.push(media(&block.mime_type, block.data)),
                ContentBlock::Audio(block) => pieces.push(media(&block.mime_type, block.data)),
                ContentBlock::ResourceLink(link) => {
                    texts.push(format!("{} <{}> {}", link.name, link.uri, link.description.unwrap_or_default()));
                }
                ContentBlock::Resource(block) => pieces.extend(embedded(block.resource, redactor)),
                _ => {}
            }
        }
        // Most servers repeat their structured content as text.
        let is_new =
            |data: &Value| !texts.iter().any(|text| serde_json::from_str(text).is_ok_and(|same: Value| same == *data));
        let structured = result.structured_content.filter(is_new);
        texts.extend(structured.map(|data| format!("{data:#}")));
        Self { text: redactor.apply(texts.join("\n\n").trim()), pieces, is_error: result.is_error == Some(true) }
    }
}

fn embedded(resource: ResourceContents, redactor: &Redactor) -> Option<Piece> {
    match resource {
        ResourceContents::TextResourceContents { uri, text, .. } => {
            Some(Piece::Text { uri: redactor.apply(&uri), text: redactor.apply(&text) })
        }
        ResourceContents::BlobResourceContents { uri, blob, .. } => {
            Some(Piece::Bytes { name: redactor.apply(uri.rsplit('/').next()?), base64: blob })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn structured_content_is_kept_unless_the_text_repeats_it() {
        let text_of = |text: &str| {
            let result = json!({ "content": [{ "type": "text", "text": text }], "structuredContent": { "n": 1 } });
            Answer::new(serde_json::from_value(result).unwrap(), &Redactor::default()).text
        };
        assert_eq!(text_of(r#"{"n":1}"#), r#"{"n":1}"#);
        assert_eq!(text_of("One."), "One.\n\n{\n  \"n\": 1\n}");
    }
}
