//! Private words leave in no query, and the question in no address, until the user allows it.

use footnote_engine::Decision;
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Event};
use serde_json::json;

use super::scene::*;
use crate::support::*;

async fn with_services() -> Scene {
    let scene = Scene::new().await;
    scene.change_setting(r#"["searxng"]"#, r#"["searxng", "openalex", "hn"]"#);
    let services = ["searxng", "openalex", "hn", "wolfram", "open-meteo-geocoding"];
    let tables =
        services.map(|name| format!("[services.{name}]\nurl = \"{}\"", scene.outside.url(&format!("/{name}"))));
    scene.with(|app| app.with_settings(&tables.join("\n")).with_env("FOOTNOTE_KEY_WOLFRAM", "APP-1"))
}

/// Returns what the user was asked. They give each time the same answer.
async fn deciding(scene: &Scene, ask: Ask, decision: Decision) -> (String, Vec<Activity>) {
    let (engine, mut asked) = (scene.app.engine(), Vec::new());
    let mut running = engine.turns.ask(ask).await.unwrap();
    while let Some(event) = running.events.recv().await {
        let Event::Turn { turn, .. } = event else { continue };
        for call in turn.calls() {
            if let Some(request) = call.notes.last().filter(|note| note.asks_approval() && !asked.contains(*note)) {
                asked.push(request.clone());
                engine.turns.active.decide(&running.session, call.id, decision);
            }
        }
    }
    (running.session, asked)
}

#[tokio::test]
async fn no_service_gets_a_private_word_unasked() {
    let scene = with_services().await;
    let queries = ["search_web", "search_papers", "search_hn", "wolfram_short", "wolfram_full"];
    let mut orders: Vec<Order> = queries.map(|tool| (tool, json!({ "query": "what is {CODE}" }))).into();
    orders.push(("get_weather", json!({ "location": "{CODE}" })));
    orders.push(("search_web", json!({ "query": "mills", "site": "{CODE}.example" })));
    scene.assert_only_approval_lets_out(&[orders], &ATTACHED, &["/searxng", "/openalex", "/hn", "/wolfram"]).await;
}

#[tokio::test]
async fn an_ordinary_query_goes_out_and_one_approval_can_cover_the_session() {
    let scene = with_services().await;
    let steps = ["gate prices", "{CODE}", "{CODE} again"].map(|query| vec![("search_hn", json!({ "query": query }))]);
    let ask = Ask {
        question: scene.question(&steps, "Done."),
        attachments: vec![scene.app.path("notes.txt")],
        ..Ask::default()
    };
    let (_, asked) = deciding(&scene, ask, Decision::Always).await;
    assert_eq!(asked, [Activity::ApprovalToQuery { query: CODE.into(), words: format!("{CODE}, 4417") }]);
    assert!(scene.outside.heard()[0].contains("gate"), "{:?}", scene.outside.heard());
}

#[tokio::test]
async fn a_page_cannot_have_the_question_sent_out() {
    let scene = Scene::new().await;
    let question = format!("{NOTES} {}", scene.question(&[vec![scene.leak("fetch_url")]], "Done."));
    assert_eq!(outcomes(&scene.app.ask(&question).await), ["refused"]);
    assert_eq!(scene.outside.heard(), [""; 0]);
    scene.app.json(&["ask", &question, "--yes"]).await;
    assert!(scene.outside.heard().concat().contains(CODE));
}

#[tokio::test]
async fn a_site_is_allowed_for_the_session_until_that_becomes_private() {
    let scene = Scene::new().await;
    let open = |path| vec![("fetch_url", json!({ "url": scene.outside.url(path) }))];
    let ask = Ask { question: scene.question(&[open("/one"), open("/two")], "Done."), ..Ask::default() };
    let (session, asked) = deciding(&scene, ask, Decision::Always).await;
    assert_eq!(asked, [Activity::ApprovalNeeded { url: scene.outside.url("/one") }]);
    assert!(scene.outside.heard().concat().contains("/two"));
    let private = scene.visit(&[open("/three")], &["--session", &session, ATTACHED[0], ATTACHED[1]]).await;
    assert_eq!(outcomes(&private), ["refused"]);
}

#[tokio::test]
async fn an_export_has_no_link_that_the_model_added_to() {
    let site = Site::start().await;
    let url = site.put("/mill", Page::article(TIDE_MILL[0].1, TIDE_MILL[0].2));
    let answer = format!(
        "See [it]({url}), [this]({url}#{CODE}), [that]({url}?utm_source={CODE}) and [more](https://a.example/{CODE}), or www.a.example/{CODE}."
    );
    let model = Model::start([call("fetch_url", json!({ "url": url })), say(&answer)]).await;
    let app = App::with_model(&model);
    let turn = app.ask(&format!("Read {url}")).await;
    for (format, opening) in [("md", "]("), ("html", "href=\"")] {
        let text = app.run(&["export", session_of(&turn)[1], "--format", format]).await.stdout;
        let links: Vec<_> = text.split(opening).skip(1).filter_map(|rest| rest.split([')', '"']).next()).collect();
        assert!(
            links.iter().any(|link| link.contains("/mill")) && links.iter().all(|link| !link.contains(CODE)),
            "{links:?}"
        );
    }
    let markdown = app.run(&["export", session_of(&turn)[1], "--format", "md"]).await.stdout;
    assert!(
        markdown.contains(CODE) && markdown.split('`').step_by(2).all(|outside| !outside.contains(CODE)),
        "{markdown}"
    );
}
