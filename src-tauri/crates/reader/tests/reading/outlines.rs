use crate::{file, page, places};

#[test]
fn markdown_has_headings_outside_its_code_and_front_matter() {
    let text = "---\ntitle: Mills\n---\n# Tide **mills** #\n\n````sh\n# a comment\n```\n# another\n````\n\n    # code\n\n\
                #hashtag\n\n水磨\n---\n\n- an item\n---\n\n## C#";
    let document = file("notes.md", text.replace('\n', "\r\n").as_bytes()).unwrap();
    let expected = [("Tide mills".into(), "# Tide **mills** #"), ("水磨".into(), "水磨"), ("C#".into(), "## C#")];
    assert_eq!(places(&document), expected);
    assert!(file("script.sh", text.as_bytes()).unwrap().outline.is_empty());
}

#[test]
fn an_html_file_has_headings_and_a_page_on_the_web_has_none() {
    let html = "<title>Notes</title><p>It is old.</p><h2>The <i>pond</i></h2><p>It is deep.</p>";
    assert_eq!(places(&file("a.html", html.as_bytes()).unwrap()), [("The pond".into(), "The pond")]);
    assert!(page(html).unwrap().outline.is_empty());
}
