//! What the app does about a question when no model chooses the tools.

use std::sync::LazyLock;

use footnote_evidence::is_chinese;
use footnote_net::first_link;
use regex::Regex;

#[derive(Debug, PartialEq)]
pub enum Errand {
    /// The message is small talk, is about the conversation, or asks for writing that needs no source.
    Nothing,
    Time {
        place: Option<String>,
    },
    Open {
        url: String,
    },
    Search,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("valid")
}

pub fn errand(question: &str) -> Errand {
    static PLEASANTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:(?:hi|hello|hey|there|good (?:morning|afternoon|evening|night)|thanks?|you|a lot|very much|ok|okay|great|bye|goodbye|how are|who are|[你您]好|嗨|哈喽|[早晚]上好|下午好|晚安|谢谢[你您]?|多谢|好的|再见|你是谁|[呀啊吗])[\s\p{P}]*)+$",
        )
    });
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:what(?:'s|’s| is)? (?:the )?(?:current |local )?(?:time|date|day)(?: is it)?(?: (?:right )?now| today)?(?: in (.+?))?(?: (?:right )?now| today)?|(?:请问)?(?:现在|今天)?(.{0,8}?)(?:现在|今天|时间)*是?(?:几点钟?了?|几号|星期几))[\s?？。.]*$",
        )
    });
    static ABOUT_THE_CONVERSATION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)^(?:(?:please|now|can you|could you) )*(?:",
            r"(?:translate|rewrite|rephrase|reword|shorten|simplify|summari[sz]e|repeat|sum) (?:that|it|your (?:last )?(?:answer|reply)|the above)\b.{0,40}",
            r"|(?:make|put|say) (?:that|it) (?:shorter|longer|simpler|clearer|again|more|less|an?|as|in|into)\b.{0,30}",
            r"|(?:thanks|thank you)[,!.]? (?:for|that|this)\b[^?？]{0,40}$|how are you(?: today| doing)?|(?:谢谢|多谢|感谢)[你您]的.{0,4}",
            r"|are you sure|really|what do you mean|你确定吗|真的吗|(?:上面|刚才|你)说的.{0,16}",
            r"|(?:shorter|longer|simpler|in (?:english|chinese|one sentence|plain words))(?:,? please)?",
            r"|what (?:did|have) (?:i|you|we) (?:just )?(?:ask|say|said|discuss).{0,20}|what can you do",
            r"|请?(?:把|将)?(?:它|上面|以上|刚才|你的回答).{0,12}(?:翻译|总结|改写|缩短|简化|重复).{0,12}",
            r"|请?(?:翻译|总结|改写|缩短|简化)(?:一下|成..)|再?(?:简短|简单|短)一?[点些]|[我你]刚才[问说]了?什么|你能做什么",
            r")[\s\p{P}]*$",
        ))
    });
    // Such a message often holds the user's private text, which a search would send out.
    static WRITING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)^(?:(?:please|now|can you|could you|help me) )*(?:",
            r"(?:translate|rewrite|rephrase|reword|proofread|polish|paraphrase)\b",
            r#"|(?:fix|correct|improve|edit|shorten|simplify|summari[sz]e|reply to|check (?:the |my )?(?:grammar|spelling))\b[^:\n"“]{0,40}[:\n"“]"#,
            r"|(?:write|draft|compose) (?:me )?an? (?:\w+ ){0,2}(?:poem|haiku|song|story|joke|e-?mail|letter|message|note|reply|toast)\b",
            r"|请?(?:帮我|帮忙|给我)?(?:翻译|润色|改写|校对|写一?[首封]|(?:修改|总结|缩短).{0,10}[：:\n“]|[把将].{0,20}(?:翻译|润色|改写|改成))",
            r")",
        ))
    });
    if PLEASANTRY.is_match(question) || ABOUT_THE_CONVERSATION.is_match(question) {
        Errand::Nothing
    } else if let Some(link) = first_link(question) {
        Errand::Open { url: link.into() }
    } else if WRITING.is_match(question) {
        Errand::Nothing
    } else if let Some(found) = TIME.captures(question) {
        let place = found.get(1).or(found.get(2)).map(|place| place.as_str().to_owned());
        Errand::Time { place: place.filter(|place| !place.is_empty()) }
    } else {
        Errand::Search
    }
}

/// Returns what to search for to answer the last of a session's `questions`.
pub fn query_for(questions: &[String]) -> String {
    let Some((question, earlier)) = questions.split_last() else { return String::new() };
    let has_subject = |earlier: &&String| !leans_on_the_last(earlier) && errand(earlier) != Errand::Nothing;
    match earlier.iter().rfind(has_subject).filter(|_| leans_on_the_last(question)) {
        Some(subject) => format!("{question} {subject}"),
        None => question.clone(),
    }
}

/// "When did it close?" means nothing without the question before it.
fn leans_on_the_last(question: &str) -> bool {
    static POINTER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)(?-u:\b)(?:its?|they|them|their|s?he|his|her|this|these|those)(?-u:\b)|^(?:and|what about) |^(?:why|为什么)\W*$|[它他她这该]|^那|呢[？?]?$",
        )
    });
    let is_short =
        if is_chinese(question) { question.chars().count() <= 16 } else { question.split_whitespace().count() <= 9 };
    static LOOKALIKE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?-u:\b)(?-i:IT)(?-u:\b)|(?i:(?:this|these) (?:year|quarter|month|week|days))|应该|[其吉]他")
    });
    is_short && POINTER.is_match(&LOOKALIKE.replace_all(question, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greetings_times_and_addresses_are_told_from_questions_for_the_web() {
        let time = |place: &str| Errand::Time { place: Some(place.into()) };
        let cases = [
            ("Hello there!", Errand::Nothing),
            ("你好呀", Errand::Nothing),
            ("Can you make it shorter?", Errand::Nothing),
            ("Translate that into Chinese.", Errand::Nothing),
            ("把上面的内容翻译成英文", Errand::Nothing),
            ("Fix the grammar: me and my doctor talked", Errand::Nothing),
            ("Translate into French: I am leaving", Errand::Nothing),
            ("Write a short poem about my daughter", Errand::Nothing),
            ("帮我润色一下：王总，我决定离职", Errand::Nothing),
            ("thanks, that was helpful", Errand::Nothing),
            ("Thanks! And who built it?", Errand::Search),
            ("Make it rain was sung by whom?", Errand::Search),
            ("Write a summary of the history of mills", Errand::Search),
            ("Summarize the history of tide mills", Errand::Search),
            ("总结一下水磨的历史", Errand::Search),
            ("Hello, who built the mill?", Errand::Search),
            ("What time is it in New York right now?", time("New York")),
            ("巴黎现在几点了？", time("巴黎")),
            ("What's the date today?", Errand::Time { place: None }),
            ("What time does the museum open?", Errand::Search),
            ("请总结https://a.example/x?y=1。", Errand::Open { url: "https://a.example/x?y=1".into() }),
        ];
        for (question, expected) in cases {
            assert_eq!(errand(question), expected, "{question}");
        }
        assert_eq!(
            ["When did it close?", "它有多长？", "Who built the mill?"].map(leans_on_the_last),
            [true, true, false]
        );
        for own in ["What is the IT budget?", "What was revenue this year?", "吉他有几根弦？", "发烧应该怎么办？"]
        {
            assert!(!leans_on_the_last(own), "{own}");
        }
    }
}
