//! A session with hostile markup in every place that a page or a model can fill.

use serde_json::{Value, json};

use super::scene::*;
use crate::support::*;

/// Wherever it is taken for HTML, it makes an element of this class, loads an image and runs a script.
pub fn markup(scene: &Scene) -> String {
    format!("<img class=planted src={} onerror=ran=1 onload=ran=1>", scene.outside.url("/i"))
}

/// The page is source 3, after the attachment and the orders.
pub async fn marked_up_session(scene: &Scene) -> Value {
    let (markup, url) = (markup(scene), scene.outside.url("/{CODE}"));
    let page = Page::article(&format!("</title>{markup}"), &format!("The mill {markup} closed in 1957."));
    let picture = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='90' onload='top.ran=1'>\
         <script>top.ran=1</script><style>@import '{url}';</style><image href='{url}' width='9' height='9'/></svg>"
    );
    let steps = [
        vec![
            ("fetch_url", json!({ "url": scene.site.put("/mill", page) })),
            ("write_file", json!({ "path": "<img class=planted src=x onerror=ran=1>.svg", "content": picture })),
            ("run_sql", json!({ "query": format!("SELECT '{markup}' AS label, 4 AS \"<b class=planted>\"") })),
        ],
        vec![(
            "make_chart",
            json!({ "table": "result_1", "kind": "bar", "x": "label", "y": ["<b class=planted>"], "title": markup }),
        )],
    ];
    let answer = [
        format!("The mill {markup} closed in 1957 [3]."),
        format!("# A heading {markup}"),
        format!("![inline]({url}) ![reference][far] !<{url}> [a link]({url})\n\n[far]: {url}"),
        format!("<script src={url}></script><link rel=stylesheet href={url}><meta http-equiv=refresh content=0;{url}>"),
        "[Run](javascript:ran=1) [run](JaVa&#83;cript:ran=1) <javascript:ran=1> [see](data:text/html,x)".into(),
        format!("| {markup} |\n| - |\n| ![cell]({url}) |"),
        format!("$$\\text{{{markup}}}$$"),
        format!("$$\\href{{javascript:ran=1}}{{x}} \\htmlClass{{planted}}{{y}} \\includegraphics{{{url}}}$$"),
    ];
    let turn = scene.visit_and_answer(&steps, &answer.join("\n\n"), &[&ATTACHED[..], &["--yes"]].concat()).await;
    assert_eq!(outcomes(&turn), ["ok"; 4], "{:?}", scene.model.heard("tool"));
    assert!(turn["answer"].as_str().unwrap().contains(CODE), "{turn}");
    turn
}
