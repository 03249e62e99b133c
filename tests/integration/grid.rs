//! One question across many documents.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::*;

const SAMPLE: &str = "Sample size? [number]";

fn column(grid: &Value, position: usize, field: &str) -> Value {
    grid["rows"].as_array().unwrap().iter().map(|row| row["cells"][position][field].clone()).collect()
}

#[tokio::test]
async fn with_no_model_a_cell_is_a_quotation_with_its_page_or_empty() {
    let app = App::new();
    trials(&app, 2);
    app.json(&["library", "import", "refs.bib"]).await;
    let grid = app.json(&["grid", "--column", "What was the sample size?", "--column", "Who paid for the drug?"]).await;
    let cell = &grid["rows"][1]["cells"][0];
    assert_eq!(
        (&cell["value"], &cell["page"]),
        (&json!("The sample size was 102 patients in all."), &json!(2)),
        "{grid}"
    );
    assert_eq!(column(&grid, 1, "value"), json!([null, null]));
    assert_eq!(app.json(&["grid", "--column", " "]).await["error"]["code"], "grid_columns_unfit");
    assert_eq!(App::new().json(&["grid", "--column", "Who?"]).await["error"]["code"], "library_empty");
}

#[tokio::test]
async fn cells_are_checked_corrected_queried_and_saved() {
    let model = Model::answering(gridder).await;
    let app = App::new().with_model_at(&model.url);
    trials(&app, 3);
    app.json(&["library", "import", "refs.bib"]).await;
    let grid = app.json(&["grid", "--column", SAMPLE, "Blinded? [yes/no]", "Invent a dose [number]"]).await;
    assert_eq!(column(&grid, 0, "value"), json!(["101 patients", "102 patients", "103 patients"]), "{grid}");
    assert_eq!(
        (column(&grid, 0, "verdict"), column(&grid, 0, "page")),
        (json!(vec!["supported"; 3]), json!([2, 2, 2]))
    );
    assert_eq!(column(&grid, 1, "value"), json!([null, "yes", null]));
    assert_eq!(column(&grid, 2, "verdict"), json!(vec!["unsupported"; 3]));

    let session = grid["session"].as_str().unwrap();
    for (source, column, value) in [(1, SAMPLE, "1,000 patients"), (1, "Blinded? [yes/no]", "=HYPERLINK(1)")] {
        app.engine().sessions.review_cell(session, source, column.into(), Some(value.into())).await.unwrap();
    }
    let query = json!({ "query": r#"SELECT sum("Sample size?"), count("Invent a dose") FROM grid"# }).to_string();
    assert_eq!(
        app.json(&["tool", "run_sql", &query, "--session", session]).await["table"]["rows"],
        json!([[1205.0, 0]])
    );

    let asked_before = model.requests().len();
    let again = app.json(&["grid", "--session", session, "-o", "grid.csv"]).await;
    assert_eq!((model.requests().len(), &again["rows"][0]["cells"][0]["is_by_user"]), (asked_before, &json!(true)));
    let saved = app.read("grid.csv");
    assert!(
        ["Trial 01,1000", "Set by you", "'=HYPERLINK", "was 103 patients in all.,2"]
            .iter()
            .all(|part| saved.contains(part)),
        "{saved}"
    );

    let elsewhere = App::new();
    app.run(&["export", session, "-o", &elsewhere.path("grid.json").to_string_lossy()]).await;
    assert_eq!(elsewhere.json(&["import", "grid.json"]).await["sessions"][0]["corrected"], 0);
    let imported = elsewhere.engine().sessions.grid(session).await.unwrap();
    assert_eq!(imported.rows[0].cells[0].as_ref().unwrap().amount, Some((1000.0, "patients".into())));
}

#[tokio::test]
async fn a_failure_loses_no_cell_and_only_what_is_new_is_asked() {
    let allowed = Arc::new(AtomicUsize::new(5));
    let left = allowed.clone();
    let model = Model::answering(move |request| {
        match left.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |n| n.checked_sub(1)) {
            Ok(_) => gridder(request),
            Err(_) => Turn::Refuse(429, Some("0"), json!({ "error": { "message": "Slow down" } })),
        }
    })
    .await;
    let app = App::with_model(&model);
    trials(&app, 8);
    app.json(&["library", "import", "refs.bib"]).await;
    let stopped = app.json(&["grid", "--column", SAMPLE]).await;
    let filled = |grid: &Value, position| {
        column(grid, position, "is_filled").as_array().unwrap().iter().filter(|is| **is == true).count()
    };
    assert_eq!((&stopped["status"], filled(&stopped, 0)), (&json!("failed"), 5), "{stopped}");

    let session = stopped["session"].as_str().unwrap();
    allowed.store(3, Ordering::SeqCst);
    assert_eq!(filled(&app.json(&["grid", "--session", session]).await, 0), 8);
    allowed.store(8, Ordering::SeqCst);
    assert_eq!(filled(&app.json(&["grid", "--session", session, "--column", "Blinded?"]).await, 1), 8);
    assert!(!asked(model.requests().last().unwrap()).contains("Sample size?"));
}

#[tokio::test]
async fn a_model_that_compares_papers_reads_them_all() {
    let model = Model::answering(|request| match request["messages"].as_array().unwrap().last().unwrap() {
        last if last["role"] == "tool" => say("Trial 12 had 112 patients [13]."),
        _ if asked(request).contains("Compare") => call("fill_grid", json!({ "questions": [SAMPLE] })),
        _ => gridder(request),
    })
    .await;
    let app = App::new().with_model_at(&model.url);
    trials(&app, 12);
    app.json(&["library", "import", "refs.bib"]).await;
    let answer = app.json(&["ask", "Compare my papers by sample", "--scope", "library"]).await;
    assert_eq!(
        (&answer["library"]["read"], &answer["sentences"][0]["verdict"]),
        (&json!(12), &json!("supported")),
        "{answer}"
    );
    let turn = app.engine().sessions.open(answer["session"].as_str().unwrap()).unwrap().turns.remove(0);
    assert!(
        turn.sentences[0].evidence[0]
            .cells
            .iter()
            .any(|cell| (&*cell.row, cell.column.starts_with("Sample size?")) == ("Trial 12", true)),
        "{:?}",
        turn.sentences
    );
}

#[tokio::test]
async fn a_cap_that_comes_before_the_check_leaves_the_row_to_be_resumed() {
    let model = Model::answering(gridder).await;
    let app = App::new().with_model_at(&model.url);
    let app = app.with_settings("price = { input = 2, output = 10 }\n[spending]\nmonthly_cap = 0.000001");
    trials(&app, 1);
    app.json(&["library", "import", "refs.bib"]).await;
    let paused = app.json(&["grid", "--column", SAMPLE]).await;
    assert_eq!(
        (&paused["error"]["code"], column(&paused, 0, "is_filled")),
        (&json!("spending_cap_reached"), json!([false])),
        "{paused}"
    );
    assert_eq!(paused["usage"]["cost_millionths"], app.spent());

    app.file("data/settings.toml", app.read("data/settings.toml").replace("0.000001", "5"));
    let resumed = app.json(&["grid", "--session", paused["session"].as_str().unwrap()]).await;
    assert_eq!(column(&resumed, 0, "verdict"), json!(["supported"]), "{resumed}");
    assert_eq!(model.requests().len(), 2, "one request answers the row, and one checks it");
    let turns = app.engine().sessions.open(paused["session"].as_str().unwrap()).unwrap().turns;
    let cost: u64 = turns.iter().map(|turn| turn.usage.cost_millionths).sum();
    assert_eq!(cost, app.spent());
}

#[tokio::test]
async fn a_row_that_is_killed_during_its_check_is_not_asked_again() {
    let checks = AtomicUsize::new(0);
    let model = Model::answering(move |request| {
        let is_first_check = is_check(request) && checks.fetch_add(1, Ordering::SeqCst) == 0;
        if is_first_check { Turn::Stall("S1") } else { gridder(request) }
    })
    .await;
    let app = App::new().with_model_at(&model.url);
    trials(&app, 1);
    app.json(&["library", "import", "refs.bib"]).await;
    let mut child = app.spawn(&["grid", "--column", SAMPLE]);
    while model.requests().len() < 2 {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    child.kill().await.unwrap();

    let session = app.engine().sessions.all().unwrap().remove(0).session;
    let resumed = app.json(&["grid", "--session", &session]).await;
    assert_eq!(column(&resumed, 0, "verdict"), json!(["supported"]), "{resumed}");
    assert_eq!(model.requests().iter().map(is_check).collect::<Vec<_>>(), [false, true, true]);
}

#[tokio::test]
async fn a_row_whose_replies_were_unclear_is_asked_anew() {
    let requests = AtomicUsize::new(0);
    let model = Model::answering(move |request| {
        if requests.fetch_add(1, Ordering::SeqCst) < 2 { say("Let me think.") } else { gridder(request) }
    })
    .await;
    let app = App::with_model(&model);
    trials(&app, 1);
    app.json(&["library", "import", "refs.bib"]).await;
    let unclear = app.json(&["grid", "--column", SAMPLE]).await;
    assert_eq!(column(&unclear, 0, "is_filled"), json!([false]), "{unclear}");
    let resumed = app.json(&["grid", "--session", unclear["session"].as_str().unwrap()]).await;
    assert_eq!(column(&resumed, 0, "value"), json!(["101 patients"]), "{resumed}");
}
