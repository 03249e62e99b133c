use crate::{PROSE, page};

#[track_caller]
fn check(html: &str, expected: &str) {
    assert_eq!(page(html).unwrap().text.replace(PROSE, "PROSE"), expected);
}

#[test]
fn a_short_page_is_exactly_its_paragraphs() {
    check(
        "<title>Hours</title><header>Mill Trust</header><nav><a href=/>Home</a></nav><h1>Hours</h1>\
         <p>Open at <b>nine</b>.</p><p>Closed on Mondays</p><footer>© Mill Trust</footer>",
        "Open at nine.\n\nClosed on Mondays",
    );
}

#[test]
fn an_article_loses_what_surrounds_it() {
    check(
        "<title>The mill | Post</title><meta name=date content=2024-03-05>\
         <div class='page has-sidebar'><article><h1>The mill</h1><p>4 min read</p>\
         <p>PROSE</p><div class=shareBar>Share this with a friend.</div><p><a href=/x>Read about windmills</a></p>\
         <figure><figcaption>The wheel in 1950.</figcaption></figure><p>PROSE</p><div hidden><p>PROSE</p></div>\
         <h2>More</h2></article><aside><p>PROSE</p></aside>\
         <div id=comments><p>PROSE</p><p>PROSE</p><p>PROSE</p></div></div>",
        "PROSE\n\nPROSE",
    );
}

#[test]
fn a_misleading_name_or_a_hidden_wrapper_does_not_lose_the_article() {
    check("<div class=sidebar-layout><div><p>PROSE</p></div></div><p>Mill Trust</p>", "PROSE");
    check("<div hidden><main><p>PROSE</p></main></div><script></script>", "PROSE");
}

#[test]
fn lists_keep_their_markers_and_nesting() {
    check(
        "<p>Steps:</p><ol start=3><li><p>Fill</p><ul><li>pond<li>race</ul><li>Grind</ol><ul><li>Rest</ul>",
        "Steps:\n\n3. Fill\n  - pond\n  - race\n4. Grind\n\n- Rest",
    );
}

#[test]
fn a_manual_keeps_its_sections_and_the_whitespace_of_its_code() {
    check(
        "<main><section id=cookies><h2>Cookies<a href=#cookies>¶</a></h2><p>PROSE</p><div class=highlight><pre>\
         if tide:\n    <span class=comment># turn</span>\n\n    grind()\n</pre></div></section>\
         <section id=sharing><h2><a href=#sharing>Sharing</a></h2><dl><dt>share(n)<dd>Splits the flour.</dl></section>",
        "Cookies\n\nPROSE\n\nif tide:\n    # turn\n\n    grind()\n\nSharing\n\nshare(n)\n\nSplits the flour.",
    );
}

#[test]
fn a_table_is_a_row_a_line_and_keeps_its_introduction() {
    let rows = "<tr><td><a href=/e>Eling Tide Mill</a><td><td><p>1785</p>".repeat(60);
    check(
        &format!(
            "<div><p>Mills that work.</p><div><div><table><tr><th>Mill<th>Note<th>Built{rows}</table></div></div>"
        ),
        &format!("Mills that work.\n\nMill | Note | Built{}", "\nEling Tide Mill |  | 1785".repeat(60)),
    );
}

#[test]
fn a_table_that_lays_out_the_page_is_not_a_table() {
    check("<table><tr><td><a href=/>Home</a><br><a href=/a>About</a><td>PROSE<br><br>PROSE</table>", "PROSE\n\nPROSE");
}

#[test]
fn a_thread_keeps_every_post() {
    for class in ["post", "comment"] {
        let post = |text| format!("<div class={class}><div><a href=/u>ann</a></div><div><p>{text}</p></div></div>");
        let posts = ["How did it work?", "PROSE", "Thanks, that helps."].map(post).concat();
        check(&format!("<div>{posts}</div>"), "How did it work?\n\nPROSE\n\nThanks, that helps.");
    }
    check(
        "<div itemtype='https://schema.org/QAPage'><div><p>PROSE</p></div><div class=comments><p>PROSE</p></div></div>",
        "PROSE\n\nPROSE",
    );
}

#[test]
fn an_index_keeps_its_links() {
    let items = "<li><a href=/e>Eling Tide Mill</a>".repeat(40);
    let lines = ["- Eling Tide Mill"; 40].join("\n");
    check(&format!("<p>All mills.</p><ul>{items}</ul>"), &format!("All mills.\n\n{lines}"));
    check(&format!("<main><p>PROSE</p><ul>{items}</ul></main>"), &format!("PROSE\n\n{lines}"));
}

#[test]
fn a_wide_page_is_read_whole() {
    let html = "<div class=post><p>The tide turned.</p></div>".repeat(20_000);
    assert_eq!(page(&html).unwrap().text.matches("The tide turned.").count(), 20_000);
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_wherever_it_goes_beyond() {
    check(&format!("{}Deep.", "<div>".repeat(500)), "Deep.");
    check(&format!("{}Deep.", "<table><tr><td>".repeat(125)), "Deep.");
    assert_eq!(page(&format!("<table>{}", "<div>".repeat(200_000))).unwrap_err().code(), "too_deep");
}

#[test]
fn any_jumble_of_markup_gives_text_or_a_problem() {
    let pieces: Vec<&str> =
        "<table>,<tr>,<td>,<th>,</table>,<ol start=9223372036854775807>,<li>,</li>,<pre>,<br>,<h1>,\
        </h1>,<a href=#a>,<main>,<div class=comment>,<div hidden>,</div>,<span class=ad>,磨坊。,¶, ,\n,PROSE"
            .split(',')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let html: String = (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        match page(&html) {
            Ok(document) => assert!(!document.text.trim().is_empty(), "{html}"),
            Err(problem) => assert_eq!(problem.code(), "no_text", "{html}"),
        }
    }
}

#[test]
fn replies_to_a_short_undated_post_are_kept() {
    check(
        "<div><div><p>PROSE</p></div><div><div class=comment>PROSE</div><div class=comment>Same here</div></div></div>",
        "PROSE\n\nPROSE\n\nSame here",
    );
}

#[test]
fn a_short_question_is_kept_with_its_long_answer() {
    check(
        "<main><div><p>Why does it stop?</p></div><div><div><p>PROSE</p><p>PROSE</p></div></div></main>",
        "Why does it stop?\n\nPROSE\n\nPROSE",
    );
}

#[test]
fn a_formula_drawn_as_a_picture_gives_its_source() {
    check("<p>Power is <img class=math alt='m g h'><img alt=Smile>.</p>", r"Power is \(m g h\).");
}
