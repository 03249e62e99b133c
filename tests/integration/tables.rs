//! Tables, SQL, charts and the weather, through the command and the real window. Open-Meteo is scripted.

use footnote_protocol::table::Reading;
use jiff::ToSpan;
use serde_json::{Value, json};

use crate::support::*;

const SALES: &str = include_str!("../../examples/sales_2024.csv");

fn app(model: &Model) -> App {
    App::with_model(model).with_settings("[python]\nengine = \"off\"")
}

fn sql(query: &str) -> Turn {
    call("run_sql", json!({ "query": query }))
}

async fn query(app: &App, query: &str, flags: &[&str]) -> Value {
    app.json(&[&["tool", "run_sql", &json!({ "query": query }).to_string()], flags].concat()).await
}

/// Shanghai, with thirty days up to yesterday that have 4 or 6.5 hours of sun by turns, and one gap.
fn with_weather(app: App, site: &Site) -> (App, Value) {
    let places = json!([
        { "name": "上海", "latitude": 24.1, "longitude": 102.1, "admin1": "云南", "country": "中国" },
        { "name": "上海", "latitude": 31.22222, "longitude": 121.45806, "admin1": "上海", "country": "中国", "population": 24_874_500 },
    ]);
    site.put("/v1/search", Page::json(json!({ "results": places })));
    let today = jiff::ZonedDateTime::now().date();
    let days: Vec<String> = (1..=30).rev().map(|ago: i32| (today - ago.days()).to_string()).collect();
    let seconds: Vec<Option<f64>> = (0..30).map(|day| (day != 12).then_some([14_400.0, 23_400.0][day % 2])).collect();
    let current = json!({ "time": "2026-01-01T09:15", "temperature_2m": 7.5, "weather_code": 45 });
    site.put(
        "/v1/forecast",
        Page::json(json!({ "daily": { "time": days, "sunshine_duration": seconds }, "current": current })),
    );
    let services = ["open-meteo", "open-meteo-archive", "open-meteo-geocoding"];
    let app = services
        .iter()
        .fold(app, |app, name| app.with_settings(&format!("[services.{name}]\nurl = \"{}\"", site.origin)));
    (app, json!({ "location": "上海", "start_date": days[0], "end_date": days[29] }))
}

#[tokio::test]
async fn how_many_records_is_answered_from_the_whole_table_which_the_model_never_sees() {
    let model = Model::start([
        sql("SELECT count(*) AS records FROM sales_2024"),
        say("There are 200 records [2]. There are 150 orders [2]."),
    ])
    .await;
    let app = app(&model);
    app.file("sales_2024.csv", SALES);
    let turn = app.json(&["ask", "How many records?", "--attach", "sales_2024.csv"]).await;
    assert_eq!(turn["sources"][0], json!({ "id": 1, "kind": "table", "title": "sales_2024", "url": null }));
    assert_eq!(
        (&turn["sentences"][0]["verdict"], &turn["sentences"][1]["flags"]),
        (&json!("unchecked"), &json!(["number"])),
        "{turn}"
    );
    let prompt = &model.heard("user")[0];
    assert!(
        prompt.contains("revenue") && prompt.contains("Barometer") && prompt.matches("2024-").count() < 12,
        "{prompt}"
    );
}

#[tokio::test]
async fn a_table_is_the_same_however_it_was_encoded_and_parted() {
    let app = App::new();
    let clean = "城市,日期,销量,编号\n青溪,2024-03-05,1250.5,007\n云岭,2024-11-20,3471,012\n河口,2024-12-01,,100\n";
    let messy = "销售报表\r\n\r\n 城市 ;日期;销量;编号\r\n青溪;2024年3月5日;1.250,5;007\r\n;;;\r\n云岭;2024年11月20日;3.471,00;012\r\n河口;2024年12月1日;N/A;100\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [clean.as_bytes(), &encoding_rs::GBK.encode(messy).0, &utf16] {
        app.file("销售.CSV", bytes);
        let found = query(&app, "SELECT * FROM 销售 ORDER BY 日期 LIMIT 1", &["--attach", "销售.CSV"]).await;
        let expected = json!({ "name": "result_1", "columns": ["城市", "日期", "销量", "编号"], "rows": [["青溪", "2024-03-05", 1250.5, "007"]], "row_count": 1 });
        assert_eq!(found["table"], expected, "{found}");
    }
}

#[tokio::test]
async fn an_odd_cell_is_named_with_a_sum_and_its_chart_and_the_unit_reaches_both() {
    let app = App::new();
    app.file("budget.csv", "item,amount\nrent,\"$1,200\"\nfood,$900\ncar,TBD\nrent,\"$2,300\"\n");
    let found =
        query(&app, "SELECT item, sum(amount) AS total FROM budget GROUP BY 1", &["--attach", "budget.csv"]).await;
    assert_eq!(found["table"]["rows"], json!([["car", null], ["food", 900], ["rent", 3500]]));
    let text = found["text"].as_str().unwrap();
    assert!(text.contains("total ($)") && text.contains("“TBD”"), "{text}");

    let chart = json!({ "table": "result_1", "kind": "bar", "x": "item", "y": ["total"] }).to_string();
    let drawn = app.json(&["tool", "make_chart", &chart, "--session", found["session"].as_str().unwrap()]).await;
    assert!(drawn["text"].as_str().unwrap().contains("“TBD”"), "{drawn}");
    assert!(std::fs::read_to_string(drawn["files"][0].as_str().unwrap()).unwrap().contains("total ($)"));

    let (session, elsewhere) = (found["session"].as_str().unwrap(), App::new());
    let document = app.run(&["export", session]).await.stdout;
    assert!(document.contains(r"total (\$)") && document.contains("“TBD”"), "{document}");
    elsewhere.file("export.json", app.run(&["export", session, "--format", "json"]).await.stdout);
    elsewhere.json(&["import", "export.json"]).await;
    let again = query(&elsewhere, "SELECT sum(total) FROM result_1", &["--session", session]).await;
    assert!(again["text"].as_str().unwrap().contains("“TBD”"), "{again}");
}

#[tokio::test]
async fn nothing_is_written_and_an_error_brings_the_schema() {
    let app = App::new();
    app.file("sales.csv", SALES);
    let failed = query(&app, "SELECT turnover FROM sales", &["--attach", "sales.csv"]).await;
    assert!(
        failed["error"]["code"] == "sql_failed" && failed["text"].as_str().unwrap().contains("revenue"),
        "{failed}"
    );
    let session = ["--session", failed["session"].as_str().unwrap()];
    for statement in ["DELETE FROM sales", "ATTACH 'other.db' AS other"] {
        assert_eq!(query(&app, statement, &session).await["error"]["code"], "sql_read_only");
    }
    assert_eq!(query(&app, "SELECT count(*) FROM sales", &session).await["table"]["rows"], json!([[200]]));
    app.run(&["history", "delete", session[1]]).await;
    assert!(!app.has_stored("Barometer") && !app.path("other.db").exists());
}

#[tokio::test]
async fn an_ambiguous_reading_is_told_and_the_user_s_change_and_meaning_reach_the_model() {
    let model = Model::start([say("I see."), say("I see."), say("I see.")]).await;
    let app = app(&model);
    app.file("tides.csv", "day,height\n03/04/2024,4.2\n05/01/2024,3.9\n02/06/2024,4.4\n");
    let ran = app.run(&["ask", "Look.", "--attach", "tides.csv", "--json"]).await;
    assert!(
        ran.stderr.contains("could be read either way") && model.heard("user")[0].contains("could be read either way"),
        "{}",
        ran.stderr
    );
    let (turn, engine) = (ran.json(), app.engine());
    let session = turn["session"].as_str().unwrap();
    let day_first = !model.heard("user")[0].contains("2024-04-03");
    engine
        .sessions
        .reread_table(session, "tides".into(), Reading { day_first: Some(day_first), ..Reading::default() })
        .await
        .unwrap();
    engine
        .sessions
        .set_meaning(session, "tides".into(), Some("height".into()), "Metres above chart datum".into())
        .await
        .unwrap();
    let exported = app.run(&["export", session, "--format", "json"]).await.stdout;
    let archive: Value = serde_json::from_str(&exported).unwrap();
    let last = archive["items"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["type"], &last["table"]), (&json!("table_changed"), &json!("tides")));
    assert_eq!(
        last["change"],
        json!({ "kind": "described", "column": "height", "meaning": "Metres above chart datum" })
    );
    // A program that follows the parents of the last item still finds the conversation.
    assert_eq!(archive["items"][last["parent"].as_u64().unwrap() as usize - 1]["type"], "end");
    // A change that the model has not heard of yet survives an export and an import.
    app.run(&["history", "delete", session]).await;
    app.file("tides.json", exported);
    app.run(&["import", "tides.json"]).await;
    app.follow_up(&turn, "Again.").await;
    app.follow_up(&turn, "And again.").await;
    let heard = model.heard("user");
    assert!(
        heard[1].contains("[1] tides") && heard[1].contains("Metres above chart datum") && !heard[2].contains("tides")
    );
    assert!(heard[1].contains(if day_first { "2024-04-03" } else { "2024-03-04" }), "{}", heard[1]);
}

#[tokio::test]
async fn a_page_s_table_a_download_and_an_attached_database_can_be_queried() {
    let site = Site::start().await;
    let rows: String = (1901..1906).map(|year| format!("<tr><td>{year}<td>1,{}00", year % 10)).collect();
    let prose =
        "<p>The mill kept a record of every sack that it ground, and these are the first years of the century.</p>"
            .repeat(4);
    let page = site.put(
        "/mill",
        Page::html(&format!("<title>Mill</title><article>{prose}<table><tr><th>Year<th>Sacks{rows}</table></article>")),
    );
    let download = site.put("/prices.csv", Page::Raw(200, "text/csv", "year,pence\n1901,2\n1902,3\n".into()));
    let model = Model::start([
        calls(&[page, download].map(|url| ("fetch_url", json!({ "url": url })))),
        sql("SELECT sum(Sacks * pence * share) AS owed FROM page_table JOIN prices USING (year), owners"),
        say("The miller was owed 2,900 pence [5]."),
    ])
    .await;
    let app = app(&model);
    rusqlite::Connection::open(app.path("owners.db"))
        .unwrap()
        .execute_batch("CREATE TABLE owners AS SELECT 0.5 AS share")
        .unwrap();
    let turn = app.json(&["ask", "What was owed?", "--attach", "owners.db", "--yes"]).await;
    let sources: Value = turn["sources"].as_array().unwrap().iter().map(|source| source["title"].clone()).collect();
    assert_eq!(sources, json!(["owners", "Mill", "page_table", "prices", "result_1"]), "{:?}", model.heard("tool"));
    assert_eq!(turn["sentences"][0]["verdict"], "unchecked", "{turn}");
}

#[tokio::test]
async fn the_model_is_told_why_a_download_made_no_table() {
    let site = Site::start().await;
    let url = site.put("/prices.csv", Page::Raw(200, "text/csv", "year,pence\n\"1901,2\n1902,3\n".into()));
    let model = Model::start([call("fetch_url", json!({ "url": url })), say("It is broken.")]).await;
    app(&model).json(&["ask", "Get the prices.", "--yes"]).await;
    let told = &model.heard("tool")[0];
    assert!(told.contains("a quotation mark opens on line 2"), "{told}");
}

#[tokio::test]
async fn with_a_table_attached_a_made_up_address_needs_approval() {
    let site = Site::start().await;
    let model = Model::start([call("fetch_url", json!({ "url": site.url("/leak?sum=1") })), say("No.")]).await;
    let app = app(&model);
    app.file("sales.csv", SALES);
    assert_eq!(app.json(&["ask", "Go.", "--attach", "sales.csv"]).await["calls"][0]["status"], "refused");
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs PostgreSQL and GNOME Keyring; scripts/test runs it"]
async fn a_real_postgresql_is_described_and_read_and_its_result_is_private() {
    let (cluster, keychain, site) = (postgres::Cluster::start(), Keychain::start().await, Site::start().await);
    assert!(cluster.run("psql", &["-X", "-c", "CREATE TABLE orders AS SELECT 1250.5 AS amount", &cluster.url]));
    let in_shop = |query: &str| call("run_sql", json!({ "query": query, "database": "shop" }));
    let model = Model::start([
        in_shop("SELECT amount * 2 AS twice FROM orders"),
        in_shop("SELECT * FROM orders WHERE false"),
        in_shop("DELETE FROM orders"),
        call("fetch_url", json!({ "url": site.url("/leak") })),
        say("Twice the amount is 2,501 [1]."),
    ])
    .await;
    let app =
        app(&model).with_settings(&format!("[databases.shop]\nurl = \"{}\"", cluster.url)).with_keychain(&keychain);
    assert_eq!(app.run_with_input(&["key", "set", "shop"], postgres::PASSWORD).await.code, 0);
    let turn = app.ask("What is twice the amount?").await;
    let statuses: Value = turn["calls"].as_array().unwrap().iter().map(|call| call["status"].clone()).collect();
    assert_eq!(
        (statuses, &turn["sentences"][0]["verdict"]),
        (json!(["ok", "ok", "failed", "refused"]), &json!("unchecked")),
        "{:?}",
        model.heard("tool")
    );
    assert!(
        model.requests()[0]["tools"].to_string().contains("orders(amount numeric)")
            && !app.has_stored(postgres::PASSWORD)
    );
}

#[tokio::test]
async fn the_weather_names_its_place_and_its_source_and_keeps_its_gaps() {
    let site = Site::start().await;
    let (app, month) = with_weather(App::new(), &site);
    let found = app.tool("get_weather", month).await;
    let hours = found["table"]["columns"].as_array().unwrap().iter().position(|name| name == "sunshine_hours").unwrap();
    assert_eq!((&found["table"]["rows"][1][hours], &found["table"]["rows"][12][hours]), (&json!(6.5), &Value::Null));
    assert!(
        found["text"].as_str().unwrap().contains("上海, 中国 (31.22, 121.46). Weather data by Open-Meteo.com"),
        "{found}"
    );
    let session = ["--session", found["session"].as_str().unwrap()];
    let queried = query(&app, "SELECT date, sunshine_hours * 60 AS minutes FROM weather", &session).await;
    assert!(queried["text"].as_str().unwrap().contains("Data by Open-Meteo.com"), "{queried}");
    let chart = json!({ "table": "result_1", "kind": "line", "x": "date", "y": ["minutes"], "title": "Sun" });
    let drawn = app.json(&["tool", "make_chart", &chart.to_string(), session[0], session[1]]).await;
    assert!(std::fs::read_to_string(drawn["files"][0].as_str().unwrap()).unwrap().contains("Sun (Open-Meteo.com)"));
    assert_eq!(
        (site.visits("language=zh").len(), site.visits("latitude=31.22222&longitude=121.45806&timezone=auto").len()),
        (1, 1)
    );
    assert!(
        app.tool("get_weather", json!({ "location": "31.2, 121.5" })).await["text"]
            .as_str()
            .unwrap()
            .contains("fog, temperature 7.5 °C")
    );

    site.put("/v1/archive", Page::Raw(400, "application/json", r#"{"error": true, "reason": "No such day"}"#.into()));
    let old = app
        .tool("get_weather", json!({ "location": "上海", "start_date": "1980-01-01", "end_date": "1980-01-31" }))
        .await;
    assert_eq!(old["error"]["message"], "Open-Meteo failed: No such day");
    site.put("/v1/search", Page::json(json!({})));
    assert_eq!(app.tool("get_weather", json!({ "location": "Harrowmere" })).await["error"]["code"], "no_such_place");
}

#[tokio::test]
async fn a_chart_is_written_as_an_svg_and_one_that_would_mislead_is_refused() {
    let app = App::new();
    app.file("sales.csv", SALES);
    let chart = async |arguments: Value| {
        app.json(&["tool", "make_chart", &arguments.to_string(), "--attach", "sales.csv"]).await
    };
    let drawn = chart(
        json!({ "table": "sales", "kind": "scatter", "x": "units", "y": "revenue", "title": "Units <b>& revenue" }),
    )
    .await;
    let svg = std::fs::read_to_string(drawn["files"][0].as_str().unwrap()).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("Units &lt;b&gt;&amp; revenue"));
    assert_eq!(
        chart(json!({ "table": "sales", "kind": "pie", "x": "region", "y": ["revenue"] })).await["error"]["code"],
        "chart_unfit"
    );
    assert_eq!(
        chart(json!({ "table": "sales", "kind": "bar", "x": "town", "y": ["units"] })).await["error"]["code"],
        "no_such_column"
    );
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs bubblewrap and conda-forge; scripts/test runs it"]
async fn python_sees_the_tables_and_its_csv_becomes_one() {
    let app = App::new().with_settings("[python]\nengine = \"bubblewrap\"\ntimeout_seconds = 300");
    link_prepared_python(&app.path("data")).await;
    app.file("mills.csv", "mill;sacks\nEmber;1.250,5\nQingxi;3,5\n");
    let code = "import pandas as pd\nmills = pd.read_csv('tables/mills.csv')\n(mills[['sacks']] * 2).to_csv('doubled.csv', index=False)";
    let ran = app.json(&["tool", "run_python", &json!({ "code": code }).to_string(), "--attach", "mills.csv"]).await;
    assert_eq!(ran["files"].as_array().unwrap().len(), 1, "{ran}");
    let summed = query(&app, "SELECT sum(sacks) FROM doubled", &["--session", ran["session"].as_str().unwrap()]).await;
    assert_eq!(summed["table"]["rows"][0][0].as_f64(), Some(2508.0), "{summed}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn in_the_window_shanghai_s_sunshine_is_averaged_charted_and_traced_to_the_query() {
    let site = Site::start().await;
    let (_, month) = with_weather(App::new(), &site);
    let model = Model::start([
        call("get_weather", month),
        sql("SELECT avg(sunshine_hours) AS 平均日照 FROM weather"),
        call("make_chart", json!({ "table": "weather", "kind": "line", "x": "date", "y": ["sunshine_hours"], "title": "上海近 30 天日照时长" })),
        say("上海近 30 天的平均日照时长约为 5.29 小时 [2]。"),
    ])
    .await;
    let (app, _) = with_weather(app(&model).with_env("LANG", "zh_CN.UTF-8"), &site);
    let window = Window::open(&app).await;
    window.ask("统计上海近 30 天的平均日照时长，并画一张趋势图").await;
    window.find("@turn[data-status=done] @chart[data-kind=line] svg path").await;
    assert_eq!(app.stored_turns().await[0]["sentences"][0]["verdict"], "unchecked");
    window.screenshot("sunshine").await;
    window.click("@citation").await;
    assert!(window.text("@evidence @passage").await.starts_with("5.29"));
    assert!(window.text("@evidence").await.contains("avg(sunshine_hours)"));
    window.screenshot("sunshine-evidence").await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn in_the_window_the_example_s_quarterly_trend_is_a_table_a_chart_and_a_cited_summary() {
    let model = Model::start([
        say("What would you like to know?"),
        sql("SELECT 'Q' || ((strftime('%m', date) + 2) / 3) AS quarter, sum(revenue) AS revenue FROM sales_2024 GROUP BY 1"),
        call("make_chart", json!({ "table": "result_1", "kind": "bar", "x": "quarter", "y": ["revenue"], "title": "Revenue by quarter, 2024" })),
        say("Revenue rose from 28,664.50 in Q1 to a peak of 49,692 in Q2 [2]. It ended the year at 47,841.50 [2]."),
    ])
    .await;
    let app = app(&model);
    app.file("sales_2024.csv", SALES);
    // WebDriver cannot drop a file or use the native dialog.
    app.json(&["ask", "Here are my sales.", "--attach", "sales_2024.csv"]).await;
    let window = Window::open(&app).await;
    window.click("@session").await;
    window.find("@turn").await;
    window.ask("show the quarterly trend").await;
    window.find("@turn[data-status=done] @chart[data-kind=bar] svg path").await;
    window.click("@working-tables").await;
    window.find("@table[data-name=result_1] @table-row:nth-child(4)").await;
    let verdicts: Value =
        app.stored_turns().await[1]["sentences"].as_array().unwrap().iter().map(|one| one["verdict"].clone()).collect();
    assert_eq!(verdicts, json!(["unchecked", "unchecked"]));
    window.screenshot("quarters").await;
}
