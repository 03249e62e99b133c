use footnote_reader::Document;

use crate::page;

fn described(markup: &str) -> Document {
    page(&format!("{markup}<p>PROSE</p>")).unwrap()
}

#[test]
fn the_title_loses_the_name_of_the_site() {
    assert_eq!(described("<title>The tide mill | Post</title><h1>The tide mill</h1>").title, "The tide mill");
    assert_eq!(described("<title>Post</title><meta property=og:title content='The mill'>").title, "The mill");
    assert_eq!(described("<h1>The mill</h1>").title, "The mill");
}

#[test]
fn dates_come_out_in_one_form() {
    for written in
        ["2024-03-05T23:30:00-08:00", "2024/3/5", "2024年3月5日", "20240305", "March 5th, 2024", "5 Mar 2024"]
    {
        let document = described(&format!("<meta property=article:published_time content='{written}'>"));
        assert_eq!(document.published.as_deref(), Some("2024-03-05"), "{written}");
    }
    for written in ["03/05/2024", "2024-02-30", "0001-01-01", "yesterday"] {
        assert_eq!(described(&format!("<meta name=date content='{written}'>")).published, None, "{written}");
    }
}

#[test]
fn a_time_in_a_sidebar_does_not_date_the_page() {
    let document = described("<aside><time datetime=2020-01-02></time></aside><time datetime=2024-03-05></time>");
    assert_eq!(document.published.as_deref(), Some("2024-03-05"));
}

#[test]
fn linked_data_gives_the_authors_and_date() {
    let document = described(
        r##"<script type="application/ld+json">{"@graph": [{"@id": "#ann", "name": "Ann Lee"},
        {"datePublished": "2024-03-05", "author": [{"@id": "#ann"}, {"name": "李明"}]}]}</script>"##,
    );
    assert_eq!(document.author.as_deref(), Some("Ann Lee; 李明"));
    assert_eq!(document.published.as_deref(), Some("2024-03-05"));
}

#[test]
fn an_author_is_a_name_and_not_an_address() {
    let markup = "<meta property=article:author content=https://a.example/ann><a rel=author href=/a>By Ann Lee</a>";
    assert_eq!(described(markup).author.as_deref(), Some("Ann Lee"));
}

#[test]
fn a_papers_page_gives_its_record() {
    let work = |head: &str| {
        let html =
            format!("<html><head>{head}</head><body><p>The mill closed in 1957, after a storm.</p></body></html>");
        let work = footnote_reader::read(html.as_bytes(), &Default::default()).unwrap().work.unwrap();
        [work.byline(), work.container, work.volume, work.issue, work.pages, work.doi]
    };
    let expected = ["Thorne, Agnes", "Journal of Mills", "12", "3", "101-110", "10.1000/mill"];
    let tags = [
        ("author", "Agnes Thorne"),
        ("journal_title", "Journal of Mills"),
        ("volume", "12"),
        ("issue", "3"),
        ("firstpage", "101"),
        ("lastpage", "110"),
        ("doi", "doi:10.1000/mill"),
    ];
    assert_eq!(
        work(&tags.map(|(name, text)| format!(r#"<meta name="citation_{name}" content="{text}">"#)).concat()),
        expected
    );
    let linked = r#"{"@type": "ScholarlyArticle", "author": [{"familyName": "Thorne", "givenName": "Agnes"}],
        "pageStart": 101, "pageEnd": "110", "sameAs": "https://doi.org/10.1000/mill",
        "isPartOf": {"issueNumber": "3", "isPartOf": {"name": "Journal of Mills", "volumeNumber": 12}}}"#;
    assert_eq!(work(&format!(r#"<script type="application/ld+json">{linked}</script>"#)), expected);
}
