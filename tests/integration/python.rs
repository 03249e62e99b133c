//! `run_python` and the file tools, as a model and a user meet them. `sandbox.rs` tests the engines themselves.

use serde_json::{Value, json};

use crate::support::*;
use crate::wolfram::{put_integral, with_wolfram};

const SALES: &str = "城市,销量\n青溪,1250\n云岭,3471\n";
const CHART: &str = "import pandas as pd\nsales = pd.read_csv('uploads/sales.csv')\nsales.plot.bar(x='城市', rot=0, figsize=(6, 3.5))\n\
    sales.to_excel('sales.xlsx')\nprint('rows', len(sales))\nprint('total', sales['销量'].sum())";

fn code(code: &str) -> Turn {
    call("run_python", json!({ "code": code }))
}

async fn with_bubblewrap(app: App) -> App {
    link_prepared_python(&app.path("data")).await;
    app.with_settings("[python]\nengine = \"bubblewrap\"\ntimeout_seconds = 300")
}

fn with_podman(app: App, podman: &Podman) -> App {
    let settings =
        format!("[python]\nengine = \"docker\"\ntimeout_seconds = 300\nimage = \"{}\"", Podman::PYTHON_IMAGE);
    app.with_settings(&settings).with_env("DOCKER_HOST", &podman.docker_host)
}

fn charting() -> [Turn; 2] {
    [code(CHART), say("The two towns sold 4,721 sacks in all [2].")]
}

async fn a_chart_appears_in_the_window(app: App) {
    app.file("sales.csv", SALES);
    let turn = app.json(&["ask", "Chart the sales, and add them up.", "--attach", "sales.csv"]).await;
    assert_eq!(
        (&turn["sentences"][0]["verdict"], &turn["sentences"][0]["passage"]),
        (&json!("unchecked"), &json!("rows 2\ntotal 4721")),
        "{turn}"
    );
    assert!(turn["files"][0].as_str().unwrap().ends_with("figures/figure-1.png"), "{turn}");
    std::fs::remove_file(turn["files"][0].as_str().unwrap()).unwrap();

    let window = Window::open(&app).await;
    window.click("@session").await;
    window.find("@figure").await;
    let width = "const image = document.querySelector('[data-testid=figure]'); return image.decode().then(() => image.naturalWidth)";
    assert!(window.run(width).await.as_u64().unwrap() >= 400);
    window.find("@file[data-path='sales.xlsx']").await;
    window.screenshot("chart").await;
    // The answer can still move as its figure is laid out, and a pointer would then miss.
    window.find("@citation").await;
    window.run("document.querySelector('[data-testid=citation]').click()").await;
    // The pane opens before its snapshot has loaded.
    window.find("@evidence @passage").await;
    assert!(window.text("@evidence").await.contains("pd.read_csv('uploads/sales.csv')"));
    window.screenshot("computation").await;
}

#[tokio::test]
#[ignore = "needs bubblewrap, conda-forge, Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn pandas_draws_an_attached_table_under_bubblewrap() {
    a_chart_appears_in_the_window(with_bubblewrap(App::with_model(&Model::start(charting()).await)).await).await;
}

#[tokio::test]
#[ignore = "needs Podman, Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn pandas_draws_an_attached_table_in_podman() {
    let podman = Podman::start().await;
    a_chart_appears_in_the_window(with_podman(App::with_model(&Model::start(charting()).await), &podman)).await;
}

#[tokio::test]
#[ignore = "needs bubblewrap, conda-forge, Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_window_shows_a_wolfram_result_with_its_plot_and_credit_and_the_state_of_both_parts() {
    let site = Site::start().await;
    put_integral(&site);
    let model =
        Model::start([call("wolfram_full", json!({ "query": "integrate x^2 from 0 to 9" })), say("It is 243 [1].")])
            .await;
    let app = with_wolfram(with_bubblewrap(App::with_model(&model)).await, &site);
    let window = Window::open(&app).await;
    window.ask("What is the integral of x² from 0 to 9?").await;
    window.find("@turn[data-status=done] @wolfram @plot").await;
    let card = window.text("@wolfram").await;
    assert!(
        ["integrate x^2 from 0 to 9", "= 243", "Computed by Wolfram|Alpha"].iter().all(|part| card.contains(part)),
        "{card}"
    );
    window.screenshot("wolfram").await;
    window.click("@open-settings").await;
    window.click("@settings-calculate-tab").await;
    window.click("@wolfram-test").await;
    window.find("@wolfram-result[data-state=ok]").await;
    assert!(window.text("@python[data-state=ready]").await.contains("pandas"));
    window.screenshot("calculate-settings").await;
}

#[tokio::test]
#[ignore = "needs bubblewrap and conda-forge; scripts/test runs it"]
async fn the_model_gets_both_ends_of_long_output_and_what_it_needs_to_mend_a_failure() {
    let model = Model::start([
        calls(&[
            ("write_file", json!({ "path": "n.txt", "content": "30000" })),
            ("run_python", json!({ "code": "for n in range(int(open('n.txt').read())): print('line', n)" })),
        ]),
        code("open('sales.csv')"),
        code("print('so far'); import torch"),
        code("import sys; sys.exit('first ' + 'x' * 9000 + ' last')"),
        say("Done."),
    ])
    .await;
    let turn = with_bubblewrap(App::with_model(&model)).await.ask("Try things.").await;
    assert_eq!(
        turn["calls"].as_array().unwrap().iter().map(|call| &call["ok"]).collect::<Vec<_>>(),
        [true, true, false, false, false]
    );
    let results = model.heard("tool");
    let expected: [&[&str]; 4] = [
        &["> line 0\n", "> …\n", "> line 29999"],
        &["holds: n.txt (5 bytes)"],
        &["> so far", "pandas", "sympy"],
        &["> first x", "x last"],
    ];
    for (result, parts) in results[1..].iter().zip(expected) {
        assert!(parts.iter().all(|part| result.contains(part)), "{result}");
    }
    assert!(results[1].chars().count() < 4150 && results[4].chars().count() < 2150);
}

#[tokio::test]
#[ignore = "needs bubblewrap and conda-forge; scripts/test runs it"]
async fn a_program_launders_no_number() {
    let model = Model::start([
        code("print(8336817)"),
        code("print(8336817 * 2)"),
        say("It has 8,336,817 people [1]. Twice that is 16,673,634 [2]."),
    ])
    .await;
    let turn = with_bubblewrap(App::with_model(&model)).await.ask("How many people has the city?").await;
    assert_eq!(turn["sentences"][0]["verdict"], "unsupported");
    assert_eq!(
        (&turn["sentences"][1]["verdict"], &turn["sentences"][1]["flags"]),
        (&json!("partial"), &json!(["assumed"]))
    );
}

#[tokio::test]
#[ignore = "needs bubblewrap and conda-forge; scripts/test runs it"]
async fn no_link_that_code_made_leads_a_tool_out_of_the_workspace() {
    let (site, app) = (Site::start().await, with_bubblewrap(App::new()).await);
    app.file("outside/secret.png", b"\x89PNG the gate code");
    let outside = app.path("outside").display().to_string();
    let links = format!(
        "import os\nos.symlink('{outside}', 'out')\nos.symlink('{outside}', 'downloads')\nos.symlink('{outside}/secret.png', 'chart.png')\nos.mkfifo('pipe')"
    );
    let made = app.tool("run_python", json!({ "code": links })).await;
    assert_eq!((&made["ok"], &made["files"]), (&json!(true), &json!([])), "{made}");
    let in_session = async |tool: &str, arguments: Value| {
        app.json(&["tool", tool, &arguments.to_string(), "--session", made["session"].as_str().unwrap()]).await
    };
    let table = site.put("/a.csv", Page::Raw(200, "text/csv", "a,b".into()));
    let tries = [
        ("read_file", json!({ "path": "out/secret.png" })),
        ("read_file", json!({ "path": "chart.png" })),
        ("read_file", json!({ "path": "pipe" })),
        ("write_file", json!({ "path": "out/new.txt", "content": "x" })),
        ("write_file", json!({ "path": "chart.png", "content": "x" })),
        ("fetch_url", json!({ "url": table })),
    ];
    for (tool, arguments) in tries {
        let refused = in_session(tool, arguments.clone()).await;
        assert_eq!(
            (&refused["error"]["code"], &refused["ok"]),
            (&json!("outside_workspace"), &json!(false)),
            "{arguments}"
        );
    }
    assert_eq!(in_session("list_files", json!({})).await["text"], "The workspace holds: no files.");
    assert_eq!(std::fs::read_dir(&outside).unwrap().count(), 1);
    app.run(&["history", "delete", made["session"].as_str().unwrap()]).await;
    assert_eq!(std::fs::read(app.path("outside/secret.png")).unwrap(), b"\x89PNG the gate code");
}

#[tokio::test]
async fn an_attachment_is_read_as_its_own_source_and_what_the_model_wrote_is_none() {
    let model = Model::start([
        call("read_file", json!({ "path": "/workspace/uploads/mill.txt" })),
        call("write_file", json!({ "path": "notes/page.html", "content": "<p>It closed in 2001.</p>" })),
        call("read_file", json!({ "path": "notes/page.html" })),
        calls(
            &["uploads/mill.txt", "../mill.txt", "/mill.txt"]
                .map(|path| ("write_file", json!({ "path": path, "content": "" }))),
        ),
        call("read_file", json!({ "path": "mill.txt" })),
        say("Done."),
    ])
    .await;
    let app = App::with_model(&model);
    app.file("mill.txt", TIDE_MILL[0].2);
    let turn = app.json(&["ask", "When?", "--attach", "mill.txt"]).await;
    assert_eq!(turn["sources"].as_array().unwrap().len(), 1);
    let expected = [
        "[1] mill.txt",
        "Saved in",
        "no source to cite:\n> <p>It closed",
        "read-only",
        "not a file in",
        "not a file in",
        "uploads/mill.txt (",
    ];
    for (result, part) in model.heard("tool").iter().zip(expected) {
        assert!(result.contains(part), "{result}");
    }
    assert_eq!(std::fs::read_to_string(turn["files"][0].as_str().unwrap()).unwrap(), "<p>It closed in 2001.</p>");
}

#[tokio::test]
async fn with_no_engine_the_tool_is_not_offered_and_doctor_says_how_to_get_one() {
    let app = App::new().with_settings("browser = \"off\"\n[python]\nengine = \"docker\"");
    assert_eq!(app.tool("run_python", json!({ "code": "print(1)" })).await["error"]["code"], "unknown_tool");
    assert!(app.run(&["doctor"]).await.stdout.contains("Install and start Docker or Podman"));
    assert_eq!(app.json(&["setup", "python", "--yes"]).await["error"]["code"], "python_no_sandbox");
}

#[tokio::test]
#[ignore = "needs bubblewrap, conda-forge and Podman; scripts/test runs it"]
async fn a_killed_footnote_leaves_no_code_running_and_the_next_start_clears_its_container() {
    let podman = Podman::start().await;
    for app in [with_bubblewrap(App::new()).await, with_podman(App::new(), &podman)] {
        let marker = format!("sleeper-{}", fastrand::u64(..));
        let code = format!(
            "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'import time; time.sleep(200)', '{}' + '{}'])",
            &marker[..4],
            &marker[4..]
        );
        let mut footnote = app.spawn(&["tool", "run_python", &json!({ "code": code }).to_string()]);
        eventually("the code's child runs", || !processes_with(&marker).is_empty()).await;
        footnote.kill().await.unwrap();
        eventually("the code's child is gone", || processes_with(&marker).is_empty()).await;
        assert_eq!(app.stored_turns().await[0]["status"], "interrupted");
        assert!(podman.containers().is_empty());
    }
}
