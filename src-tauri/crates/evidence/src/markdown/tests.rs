use footnote_protocol::{Block, Inline};

use super::*;

/// The tree in a line: `‹…›` is a sentence, `{cite 1}` a citation, `{tex …}` a formula and `{b …}` a styled run.
fn outline(blocks: &[Block]) -> String {
    let runs = |content: &[Inline]| -> String {
        let each = content.iter().map(|run| match run {
            Inline::Text { text, style } => {
                let signs = [(style.bold, "b"), (style.italic, "i"), (style.strike, "s"), (style.code, "c")];
                let mut tag: String = signs.iter().filter(|(is_set, _)| *is_set).map(|(_, sign)| *sign).collect();
                tag.extend(style.link.as_deref());
                if tag.is_empty() { text.clone() } else { format!("{{{tag} {text}}}") }
            }
            Inline::Formula { tex, display } => format!("{{{} {tex}}}", if *display { "TEX" } else { "tex" }),
            Inline::Citation { source } => format!("{{cite {source}}}"),
            Inline::Break => "⏎".into(),
        });
        each.collect()
    };
    let cells = |cells: &[Vec<Inline>]| cells.iter().map(|cell| runs(cell)).collect::<Vec<_>>().join("¦");
    let each = blocks.iter().map(|block| match block {
        Block::Paragraph { sentences } => sentences.iter().map(|s| format!("‹{}›", runs(&s.content))).collect(),
        Block::Heading { level, content, .. } => format!("h{level}({})", runs(content)),
        Block::List { items, .. } => items.iter().map(|item| format!("item({})", outline(&item.blocks))).collect(),
        Block::Quote { blocks } => format!("quote({})", outline(blocks)),
        Block::Code { language, text } => format!("code {language}({text})"),
        Block::Formula { tex } => format!("formula({tex})"),
        Block::Table { head, rows, .. } => {
            format!(
                "table({}{})",
                cells(head),
                rows.iter().map(|row| format!("‹{}›", cells(&row.cells))).collect::<String>()
            )
        }
        Block::Rule => "rule".into(),
    });
    each.collect::<Vec<String>>().join(" ")
}

#[track_caller]
fn check(markdown: &str, expected: &str) {
    assert_eq!(outline(&parse(markdown)), expected);
}

#[test]
fn prices_are_not_formulas() {
    for text in ["It costs $59 (save $100).", "From $5-$10, or US$7 and HK$8.", "售价$5，原价$ 9。", "Either 5$ or 6$."]
    {
        check(text, &format!("‹{text}›"));
    }
    check("It costs $5, and $x$ is free.", "‹It costs $5, and {tex x} is free.›");
}

#[test]
fn formulas_in_every_spelling() {
    check(r"So \(x^2\), \[a_1 * b_1\] and $$c|d$$ hold.", "‹So {tex x^2}, {TEX a_1 * b_1} and {TEX c|d} hold.›");
    check(
        "Take\n$$\n\\begin{pmatrix} 1 & 2 \\\\\n- 3 & 4 \\end{pmatrix}\n=\nA\n$$\nhere.",
        "‹Take› formula(\\begin{pmatrix} 1 & 2 \\\\\n- 3 & 4 \\end{pmatrix}\n=\nA) ‹here.›",
    );
    check("> \\[\n> x > 1\n> \\]", "quote(formula(x > 1))");
    check("\\begin{align}a&=b\\end{align}", "formula(\\begin{align}a&=b\\end{align})");
    check("| a |\n|---|\n| $|x|$ |", "table(a‹{tex |x|}›)");
}

#[test]
fn emphasis_and_formulas_beside_chinese() {
    check(r"**名称（name）**后文（\(x\)）", "‹{b 名称（name）}后文（{tex x}）›");
    check("10~20度，30~40度", "‹10~20度，30~40度›");
}

#[test]
fn citations_in_every_spelling() {
    for marks in [
        "[1,2]",
        "[1][2]",
        "[1-2]",
        "[^1][^2]",
        "【1】【2†source】",
        "[1，2]",
        "[[1]](https://a.example)[2](http://b.example)",
        &format!("[1](https://a.example/{})[2]", "%E6%B0%B4".repeat(100)),
    ] {
        check(&format!("Fact{marks}."), "‹Fact{cite 1}{cite 2}.›");
    }
    check("In [2024], [0, 1], [10-90] and `a[1]`.", "‹In [2024], [0, 1], [10-90] and {c a[1]}.›");
    check("```py\nx = a[1] * $y$\n[1]: http://a.example\n```", "code py(x = a[1] * $y$\n[1]: http://a.example)");
    check("    a[1] = $x$", "code (a[1] = $x$)");
}

#[test]
fn citations_with_a_label_or_a_place() {
    let one = "[Source 1]|(Source 1)|[citation:1]|[cite: 1]|[来源1]|【来源：1】|（來源 1）|[SOURCE #1]|[doc1]|[Ref. 1]|\
        [Source 1](https://a.example/)|[1, p. 3]|[1, pp. 3-5]|[1, pp. 3, 7–9]|[1，第3页]|【1，第 3-5 頁】|[1 p.3]|\
        (Source 1, page 12)|[1, Section 2.1]|[Source\u{202f}1]";
    for mark in one.split('|') {
        check(&format!("Fact {mark}. Next"), "‹Fact {cite 1}. ›‹Next›");
    }
    let two = "[source: 1, 2]|[Sources 1 and 2]|(Sources 1, and 2)|[Source 1; Source 2]|[Sources 1–2]|[来源1、来源2]|\
        （来源1和2）|[1, p. 3; 2, p. 9]|[Source 1, p. 3, Source 2]|[citation:1][citation:2]";
    for marks in two.split('|') {
        check(&format!("Fact.{marks} Next"), "‹Fact.{cite 1}{cite 2} ›‹Next›");
    }
    check("Fact [Source 1].\n\n[Source 1]: https://other.example", "‹Fact {cite 1}.›");
}

#[test]
fn other_brackets_stay_text() {
    let texts = "(1)|（2）|(document 2)|(Source: 2023 census)|(source 1 of the Nile)|[Source]|[sourced 1]|[1 and 2]|\
        [1, 2, pears]|[p. 3]|[Table 1]|[1, ]|[Source 1000]";
    for text in texts.split('|') {
        check(&format!("See {text}"), &format!("‹See {text}›"));
    }
    check("`[Source 1]<sup>2</sup>`", "‹{c [Source 1]<sup>2</sup>}›");
}

#[test]
fn a_raised_number_after_words_is_a_citation() {
    let texts = "in 1957|the mill|It closed.|水磨|长1670米|by 3.5%|for $25|of 1,200|was 3.10|GPT-4|CO2|the 1950s|Li's|vitamin D|\
        (in 1957)|(1914-18)|at 20 °C";
    for text in texts.split('|') {
        check(&format!("{text}<sup>2</sup>"), &format!("‹{text}{{cite 2}}›"));
    }
    check("5 km<sup>1</sup> and 42<SUP>1</SUP>", "‹5 km{cite 1} and 42{cite 1}›");
    for content in ["1,2", "1, 2", "1-2", "[1][2]", "[1], [2]", "[1,2]", "[[1]](https://a.example/)[2]", "Sources 1, 2"]
    {
        check(&format!("Of 10<sup>{content}</sup>."), "‹Of 10{cite 1}{cite 2}.›");
    }
    check("5 m<sup>2</sup><sup>[1]</sup>", "‹5 m²{cite 1}›");
}

#[test]
fn a_power_becomes_raised_text() {
    for (markdown, expected) in [
        (
            "10<sup>9</sup> or 10<sup>-3</sup> or 3x10<sup>8</sup> or 6×10<sup>23</sup>",
            "10⁹ or 10⁻³ or 3x10⁸ or 6×10²³",
        ),
        ("5 m<sup>2</sup>, 7km<sup>2</sup>, 9.8 m/s<sup>2</sup>, 2.5m<sup>3</sup>", "5 m², 7km², 9.8 m/s², 2.5m³"),
        ("x<sup>2</sup>, 2<sup>32</sup>, 2<sup>n</sup>, R<sup>2</sup>, (a+b)<sup>2</sup>", "x², 2³², 2ⁿ, R², (a+b)²"),
        ("1.05<sup>10</sup> = 1.63, 约10<sup>9</sup>个", "1.05¹⁰ = 1.63, 约10⁹个"),
        ("Ca<sup>2+</sup> and <sup>14</sup>C", "Ca²⁺ and ¹⁴C"),
        ("*x*<sup>2</sup>", "{i x}²"),
        ("A<sup>TM</sup> and 10<sup>9", "A<sup>TM</sup> and 10<sup>9"),
    ] {
        check(markdown, &format!("‹{expected}›"));
    }
}

#[test]
fn quoted_text_cannot_forge_a_citation() {
    let text = "A (Source 1) b （来源2） c 【来源：3】 d [Source 4] e<sup>5</sup> f [6, p. 3] g 【^7】";
    check(&escape(text), &format!("‹{text}›"));
}

#[test]
fn a_definition_never_redefines_a_citation() {
    check("Fact [1].\n\n[1]: https://other.example\n[^2]: Made up", "‹Fact {cite 1}.›");
}

#[test]
fn sentences_keep_their_citations_and_may_end_inside_emphasis() {
    check(
        "**One. Two.**[1] Call `a. B` now. [2] 三。[3]四。",
        "‹{b One. }›‹{b Two.}{cite 1} ›‹Call {c a. B} now. {cite 2} ›‹三。{cite 3}›‹四。›",
    );
}

#[test]
fn markup_stays_text_and_nothing_is_loaded() {
    check("<script>alert(1)</script>", "‹<script>alert(1)</script>›");
    check("A <img src=x onerror=y> b<br>C", "‹A <img src=x onerror=y> b⏎›‹C›");
    check("[run](javascript:alert(1)) ![cat](https://a.example/c.png)", "‹run {https://a.example/c.png cat}›");
    check("⸢0⸣ [1] `⸢0⸣`", "‹⸢0⸣ {cite 1} {c ⸢0⸣}›");
}

#[test]
fn bare_addresses_become_links() {
    check(
        "See https://a.example/x_y. 见https://b.example/z。",
        "‹See {https://a.example/x_y https://a.example/x_y}. ›‹见{https://b.example/z https://b.example/z}。›",
    );
}

#[test]
fn claims_are_plain_text_with_their_sources() {
    let found =
        claims(&parse("# Title\n\n- It is **long** [2][1][2].\n\n| River | km |\n|---|--:|\n| Nile | 6650 [3] |"));
    let found: Vec<_> = found.iter().map(|claim| (claim.index, &*claim.text, &*claim.sources)).collect();
    assert_eq!(found, [(0, "It is long.", &[2, 1][..]), (1, "Nile | 6650", &[3])]);
}

#[test]
fn written_markdown_parses_to_the_same_tree() {
    let tree = parse(
        "## 标题 [1]\n\nA **bold. Run** costs $5 <b>, \\(x < 1\\) and `a|b`[2].\nNext [link](https://a.example/).\n\n\
         3. one\n   - [x] two\n\n> quoted [1]\n\n$$E=mc^2$$\n\n| a | b |\n|:-:|--:|\n| 1\\|2 | 3 [2] |\n\n````md\n```\n````\n\n---",
    );
    assert_eq!(parse(&write(&tree, &|source| format!("[{source}]"))), tree);
}

#[test]
fn any_input_parses_and_escaped_text_stays_text() {
    let mut random = fastrand::Rng::with_seed(2);
    let pieces: Vec<&str> =
        r"a 中 1 . [ ] ( ) [1] 【2】 $ $$ \( \) \[ \] \ ` ``` * _ ~~ <b> &amp; # > - | ! : ⸢ \begin{ } <sup> </sup> Source 来源 【 】 ,"
            .split(' ')
            .collect();
    for _ in 0..3000 {
        let mut piece = || if random.u8(..5) == 0 { " " } else { pieces[random.usize(..pieces.len())] };
        let text: String = (0..12).map(|_| piece()).collect();
        parse(&format!("{text}\n{text}"));
        let escaped = claims(&parse(&escape(&text)));
        assert!(escaped.iter().all(|claim| claim.sources.is_empty()), "{text}");
        let kept: String = escaped.iter().map(|claim| claim.text.replace(' ', "")).collect();
        assert_eq!(kept, text.replace(' ', ""), "{}", escape(&text));
    }
}

#[test]
fn endless_nesting_keeps_its_text() {
    for markdown in [format!("{}deep", "> ".repeat(50_000)), format!("{0}deep{0}", "*".repeat(50_000))] {
        assert!(claims(&parse(&markdown)).iter().any(|claim| claim.text.contains("deep")));
    }
}

#[test]
fn any_spelling_of_a_mark_in_any_block_cites_for_its_own_sentence_and_survives_writing() {
    let mut random = fastrand::Rng::with_seed(8);
    let spellings =
        ["[A][B]", "[A,B]", "[A, B]", "[A-B]", "[^A][^B]", "【A】【B】", "［A，B］", "[[A]](https://a.example/)[B]"];
    let words = ["oak", "**oak**", "`a[7]`", "[2024]", r"\(x_{[7]}\)", "$5", "[oak](https://a.example/)", "水磨"];
    for _ in 0..1000 {
        let (mut markdown, mut expected) = (String::new(), Vec::new());
        for _ in 0..3 {
            let opening = random.choice(["\n\n", "\n\n- ", "\n\n> ", "\n\n1. "]).unwrap();
            markdown += opening;
            for _ in 0..random.usize(1..4) {
                let (first, word) = (random.u32(1..999), random.choice(words).unwrap());
                let marks = random.choice(spellings).unwrap().replace('A', &first.to_string());
                let marks = marks.replace('B', &(first + 1).to_string());
                let (end, cited) = match random.u8(..3) {
                    // In a quotation it would take the sources at the end.
                    0 if !opening.contains('>') => (".".into(), vec![]),
                    1 => (format!(" {marks}."), vec![first, first + 1]),
                    _ => (format!(".{marks}"), vec![first, first + 1]),
                };
                markdown += &format!("Mills had {word} then{end} ");
                expected.push(cited);
            }
        }
        let cited = |markdown: &str| Vec::from_iter(claims(&parse(markdown)).into_iter().map(|claim| claim.sources));
        assert_eq!(cited(&markdown), expected, "{markdown}");
        assert_eq!(cited(&write(&parse(&markdown), &|source| format!("[{source}]"))), expected, "{markdown}");
    }
}

#[test]
fn stored_checks_stay_with_their_sentences_when_a_citation_now_parts_them() {
    let stored = ["It closed.[Source 1] Otters came.", "The wheel broke.", "Nobody mended it."];
    let stored: Vec<_> = (0..)
        .zip(stored)
        .map(|(at, text)| footnote_protocol::SentenceCheck::new(at, text.into(), Vec::new()))
        .collect();
    let blocks = parse("It closed.[Source 1] Otters came. The wheel broke. Nobody mended it.");
    assert_eq!(Vec::from_iter(realigned(&blocks, &stored).iter().map(|check| check.index)), [0, 2, 3]);
}
