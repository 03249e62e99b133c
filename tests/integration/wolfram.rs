//! Wolfram|Alpha, scripted on loopback. The short answers' statuses and the suggestions follow third parties' reports.

use serde_json::{Value, json};

use crate::support::*;

const APP_ID: &str = "MILL77-SECRET4417";

pub fn with_wolfram(app: App, site: &Site) -> App {
    app.with_settings(&format!("[services.wolfram]\nurl = \"{}\"", site.origin))
        .with_env("FOOTNOTE_KEY_WOLFRAM", APP_ID)
}

/// The full result of an integral, whose plot is on one of Wolfram's own hosts.
pub fn put_integral(site: &Site) {
    site.put("/Calculate/plot", Page::Raw(200, "image/gif", PLOT.into()));
    let pod = |id: &str, title: &str, part: Value| json!({ "id": id, "title": title, "subpods": [part] });
    let plot = json!({ "plaintext": "", "img": { "src": "https://www5b.wolframalpha.com/Calculate/plot?s=14" } });
    let mut integral = pod("Integral", "Definite integral", json!({ "plaintext": "integral_0^9 x^2 dx = 243" }));
    integral["primary"] = true.into();
    integral["subpods"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "title": "Possible intermediate steps", "plaintext": "The antiderivative is x^3/3" }));
    let values = json!([{ "desc": "a variable", "input": "*C.x-_*Variable-" }, { "desc": "a roman numeral", "input": "*C.x-_*Roman-" }]);
    let pods = [
        pod("Input", "Input", json!({ "plaintext": "integrate x^2 from 0 to 9" })),
        pod("Plot", "Visual representation", plot),
        integral,
    ];
    site.put(
        "/v2/query",
        result(
            json!({ "success": true, "error": false, "pods": pods, "assumptions": { "word": "x", "values": values } }),
        ),
    );
}

const PLOT: &[u8] = b"<svg xmlns='http://www.w3.org/2000/svg' width='240' height='120'>\
    <path d='M10 110 Q120 110 230 10 V110 Z' fill='lightblue' stroke='steelblue'/></svg>";

fn result(fields: Value) -> Page {
    Page::Raw(200, "text/plain", json!({ "queryresult": fields }).to_string().into())
}

fn short(status: u16, text: &str) -> Page {
    Page::Raw(status, "text/plain", text.into())
}

#[tokio::test]
async fn the_tools_come_with_the_app_id_and_a_cited_number_leads_to_its_query() {
    let site = Site::start().await;
    site.put("/v1/result", short(200, "7.874 grams per cubic centimeter"));
    assert!(!App::new().json(&["tools"]).await.to_string().contains("wolfram_"));
    let asking = call("wolfram_short", json!({ "query": "density of iron & steel" }));
    let answer = say("Iron has a density of 7.874 g/cm³ [1]. Steel has 8.05 g/cm³ [1].");
    let model = Model::start([asking.clone(), answer.clone(), asking, answer]).await;
    let app = with_wolfram(App::with_model(&model), &site);
    let turn = app.ask("How dense is iron?").await;
    assert_eq!(turn["sources"][0]["kind"], "computation");
    assert_eq!(turn["sources"][0]["url"], "https://www.wolframalpha.com/input?i=density+of+iron+%26+steel");
    assert_eq!(
        (&turn["sentences"][0]["verdict"], &turn["sentences"][1]["flags"]),
        (&json!("unchecked"), &json!(["number"]))
    );
    assert_eq!(turn["sentences"][0]["passage"], "7.874 grams per cubic centimeter");
    app.follow_up(&turn, "Again?").await;
    assert_eq!(site.visits(&format!("appid={APP_ID}&i=density+of+iron+%26+steel")).len(), 2, "nothing is cached");
}

#[tokio::test]
async fn no_short_answer_falls_through_to_the_full_result_whose_assumptions_can_be_switched() {
    let site = Site::start().await;
    site.put("/v1/result", short(501, "No short answer available"));
    put_integral(&site);
    let app = with_wolfram(App::new(), &site);
    let found = app.tool("wolfram_short", json!({ "query": "integrate x^2 from 0 to 9" })).await;
    let text = found["text"].as_str().unwrap();
    let told = [
        "> Definite integral: integral_0^9 x^2 dx = 243",
        "antiderivative",
        "a picture, shown",
        "with assumption *C.x-_*Roman-",
    ];
    assert!(told.iter().all(|part| text.contains(part)), "{text}");
    assert_eq!((site.visits("podstate=Step-by-step").len(), site.visits("/Calculate/plot?s=14").len()), (1, 1));
    app.tool("wolfram_full", json!({ "query": "x", "assumption": "*C.x-_*Roman-" })).await;
    assert_eq!(site.visits("&assumption=*C.x-_*Roman-").len(), 1);
    app.tool("wolfram_full", json!({ "query": "x", "assumption": "*F.v-_10+m%2Fs%2B1" })).await;
    assert_eq!(site.visits("&assumption=*F.v-_10+m%2Fs%2B1").len(), 1, "it is encoded once");
}

#[tokio::test]
async fn what_is_not_understood_comes_back_with_suggestions_for_one_more_try() {
    let site = Site::start().await;
    site.put("/v1/result", short(501, "Wolfram|Alpha did not understand your input"));
    site.put(
        "/v2/query",
        result(json!({ "success": false, "error": false, "didyoumeans": { "score": "0.4", "val": "density iron" } })),
    );
    let tries = ["铁有多重", "iron heaviness"].map(|query| call("wolfram_short", json!({ "query": query })));
    let model = Model::start(tries.into_iter().chain([say("I could not find out.")])).await;
    with_wolfram(App::with_model(&model), &site).ask("铁有多重？").await;
    let results = model.heard("tool");
    assert!(
        results[0].contains("Did you mean “density iron”? Try once more")
            && results[1].contains("Do not ask it this again")
    );
}

#[tokio::test]
async fn however_it_fails_the_app_id_is_in_no_error_trace_or_file() {
    let site = Site::start().await;
    let quoting = json!({ "error": { "code": "1", "msg": format!("Invalid appid {APP_ID}") } });
    let failures = [
        (short(403, &format!("Error 1: Invalid appid {APP_ID}")), "wolfram_key_rejected"),
        (result(quoting), "wolfram_key_rejected"),
        (result(json!({ "error": { "message": format!("No quota for {APP_ID}") } })), "wolfram_failed"),
        (Page::Redirect(format!("/elsewhere?appid={APP_ID}")), "wolfram_failed"),
        (Page::html("<h1>Welcome to the hotel</h1>"), "wolfram_failed"),
    ];
    let app = with_wolfram(App::new(), &site);
    let fails_with = async |code: &str| {
        let ran = app.run(&["tool", "wolfram_full", r#"{"query": "pi"}"#, "--json", "--trace"]).await;
        assert_eq!(ran.json()["error"]["code"], code);
        assert!(!ran.stdout.contains(APP_ID) && !ran.stderr.contains(APP_ID) && !app.has_stored(APP_ID));
    };
    for (page, code) in failures {
        site.put("/v2/query", page);
        fails_with(code).await;
    }
    app.file(
        "data/settings.toml",
        app.read("data/settings.toml").replace(&site.origin, &format!("http://127.0.0.1:{}", free_port())),
    );
    fails_with("wolfram_failed").await;
    assert!(site.visits("/elsewhere").is_empty());
}
