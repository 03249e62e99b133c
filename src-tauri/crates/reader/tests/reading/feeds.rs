use footnote_reader::{FeedEntry, read, read_feed};

use crate::web;

const RSS: &str = r#"<?xml version="1.0" encoding="gb2312"?><rss version="2.0"><channel><title>磨坊新闻</title>
    <item><title>潮汐磨坊重新开放</title><link>/open</link><author>李明</author>
    <pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate>
    <description>&lt;p&gt;今年的游客增长了百分之十五。&lt;/p&gt;&lt;p&gt;每天九点开门。&lt;/p&gt;</description></item>
    </channel></rss>"#;

#[test]
fn rss_is_read_in_its_own_encoding() {
    let feed = read_feed(&encoding_rs::GBK.encode(RSS).0, &web()).unwrap();
    let expected = FeedEntry {
        title: "潮汐磨坊重新开放".into(),
        url: Some("https://mills.example/open".into()),
        published: Some("2024-03-05".into()),
        author: Some("李明".into()),
        text: "今年的游客增长了百分之十五。\n\n每天九点开门。".into(),
    };
    assert_eq!((&*feed.title, feed.entries), ("磨坊新闻", vec![expected]));
}

#[test]
fn atom_and_json_entries_link_to_their_page_and_give_plain_text() {
    let atom = r#"<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="/edit"/><link href="/a"/>
        <summary>Wheel</summary><content type="html">Wheel &lt;b>mended&lt;/b></content></entry></feed>"#;
    let json = r#"{"version": "https://jsonfeed.org/version/1.1", "title": "Mills",
        "items": [{"id": "1", "url": "/a", "content_html": "Wheel <b>mended</b>"}]}"#;
    for source in [atom, json] {
        let entry = read_feed(source.as_bytes(), &web()).unwrap().entries.remove(0);
        assert_eq!((entry.url.as_deref(), &*entry.text), (Some("https://mills.example/a"), "Wheel mended"));
    }
}

#[test]
fn a_feed_reads_as_a_document_whatever_its_label() {
    let document = read(RSS.as_bytes(), &web()).unwrap();
    assert_eq!(document.text, "潮汐磨坊重新开放\n\n2024-03-05, 李明\n\n今年的游客增长了百分之十五。\n\n每天九点开门。");
    assert_eq!(document.links, ["https://mills.example/open"]);
}

#[test]
fn anything_else_is_not_a_feed() {
    for source in ["", "<html><p>Mills", r#"{"items": 3}"#, r#"Start with <rss version="2.0"><channel/></rss>"#] {
        assert_eq!(read_feed(source.as_bytes(), &web()).unwrap_err().code(), "not_a_feed", "{source}");
    }
}

#[test]
fn endless_nesting_in_a_feed_is_refused() {
    let nested = "<b>".repeat(200_000);
    let source = format!(r#"<feed xmlns="http://www.w3.org/2005/Atom"><entry><content type="xhtml">{nested}"#);
    assert_eq!(read_feed(source.as_bytes(), &web()).unwrap_err().code(), "too_deep");
}
