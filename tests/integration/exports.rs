//! Every format, opened by its real reader. `FOOTNOTE_TEST_SCREENSHOTS` names a folder to keep the files in.

mod backups;
mod importing;

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

const KEY: &str = "sk-export-test-4417";
const VISITS: &str = "月份,访客,收入\n一月,120,1440.5\n二月,185,2220.25\n三月,240,2880\n四月,310,3720.75\n";
const MARK: &str = "未在来源中找到：来源的说法不同：是“1957”，而不是“1958”";
const HISTORY: &str = "\
## 历史

青溪水磨始建于**1821年**，由当地商人集资修建[2]。The mill closed in 1958 [3]. It was built in 1793 by Agnes Thorne [3].

- 水轮直径为4.2米[2]。
- 水磨每天可磨面粉600公斤[2]。

| 水磨 | 始建 |
| --- | --: |
| 青溪水磨 | 1821年[2] |
| Harrowmere mill | 1793 [3] |";
const POWER: &str = r"水轮的功率是 \(P = \eta \rho g Q h\)，一天的能量是

$$E = \int_0^T P(t)\,dt \approx \sum_{i=1}^{n} \frac{m_i g h}{\sqrt{1 + \epsilon^2}}$$

四月的访客为310人[1]。";

struct Mills {
    app: App,
    session: String,
    site: Site,
}

/// Two turns, with Chinese, a formula, tables, a chart and a sentence that its source contradicts.
async fn mills() -> Mills {
    let site = Site::start().await;
    let chinese = "青溪水磨始建于1821年，由当地商人集资修建。\n\n水轮直径为4.2米。水磨每天可磨面粉600公斤。";
    let english = format!(
        "<title>Tide mills &amp; 100% {{water}}</title><meta name=author content='Agnes Marsh; 张伟'>\
         <meta property=article:published_time content=2021-05-04><article>\
         <p>Harrowmere mill was built in 1793 by Agnes Thorne. <a href='{}'>More</a></p>\
         <p>The mill closed in 1957, and reopened as a museum in 1984.</p></article>",
        site.put("/more", Page::article("More", "The pond holds enough water for five hours of work."))
    );
    let pages =
        [site.put("/qingxi", Page::article("青溪水磨志", chinese)), site.put("/tide_mill", Page::html(&english))];
    let chart = json!({ "table": "visits", "kind": "bar", "x": "月份", "y": ["访客"], "title": "每月访客" });
    let model = Model::start([
        calls(&pages.each_ref().map(|url| ("fetch_url", json!({ "url": url })))),
        say(HISTORY),
        call("run_sql", json!({ "query": "SELECT 月份, 访客, 收入 / 访客 AS 人均 FROM visits" })),
        call("make_chart", chart),
        say(POWER),
    ])
    .await
    .requiring(KEY);
    let app = App::with_model(&model).with_env("FOOTNOTE_KEY_WORK", KEY);
    app.file("visits.csv", VISITS);
    let question = format!("两座水磨的历史/现状：\"青溪\"和英国的那一座是哪年建的？\n{} {}", pages[0], pages[1]);
    let first = app.json(&["ask", &question, "--attach", "visits.csv"]).await;
    let second = app.follow_up(&first, "它的功率怎么算？再画一张访客图").await;
    assert_eq!((&first["status"], &second["status"]), (&json!("done"), &json!("done")), "{first}\n{second}");
    Mills { session: second["session"].as_str().unwrap().into(), app, site }
}

impl Mills {
    /// The format is that of the name's extension.
    async fn export(&self, name: &str) {
        let ran = self.app.run(&["export", &self.session, "-o", name]).await;
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        if let Some(folder) = std::env::var_os("FOOTNOTE_TEST_SCREENSHOTS") {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::copy(self.app.path(name), Path::new(&folder).join(name)).unwrap();
        }
    }

    /// What another program prints, run beside the exports.
    fn reader(&self, program: &str, arguments: &[&str]) -> String {
        let mut command = Command::new(program);
        let output = command.args(arguments).env_clear().envs(&self.app.env).current_dir(self.app.path("")).output();
        let output = output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/test installs it"));
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

/// Readers break lines and add spaces where they like.
#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    for part in parts {
        assert!(squeezed(text).contains(&squeezed(part)), "{part:?} is not in:\n{text}");
    }
}

#[tokio::test]
async fn markdown_has_its_images_beside_it_and_replaces_nothing() {
    let mills = mills().await;
    let Mills { app, session, .. } = &mills;
    app.file("水磨 1-images/figure-1.svg", "mine");
    mills.export("水磨 1.md").await;
    let parts = [
        MARK,
        r"$P = \eta \rho g Q h$",
        "| 四月 | 310 |",
        "![每月访客](水磨%201-images-2/figure-1.svg)",
        "[^2]: 青溪水磨志",
    ];
    assert_has(&app.read("水磨 1.md"), &parts);
    assert_has(&app.read("水磨 1-images-2/figure-1.svg"), &["<svg", "每月访客"]);
    let again = app.json(&["export", session, "-o", "水磨 1.md", "--force"]).await;
    assert_eq!(again["files"], json!(["水磨 1.md", "水磨 1-images-2/figure-1.svg"]));
    assert_eq!(app.read("水磨 1-images/figure-1.svg"), "mine");
}

#[tokio::test]
async fn one_turn_holds_nothing_of_the_others_and_no_export_a_key_or_a_path() {
    let Mills { app, session, .. } = &mills().await;
    // A call that fails with an error that names a file of the user's.
    app.file(&format!("data/tables/{session}/tables.db"), "damaged");
    let query = json!({ "query": "SELECT 1" }).to_string();
    let failed = app.json(&["tool", "run_sql", &query, "--session", session]).await;
    assert!(failed.to_string().contains(app.path("").to_str().unwrap()), "{failed}");
    std::fs::remove_dir_all(app.path("data/tables")).unwrap();
    for format in ["md", "html", "bib", "ris", "json"] {
        let whole = app.run(&["export", session, "--format", format]).await.stdout;
        assert!(whole.contains("青溪水磨志") && !whole.contains(KEY), "{format}");
        assert!(!whole.contains(app.path("").to_str().unwrap()), "{whole}");
        let second = app.run(&["export", session, "--format", format, "--turn", "2"]).await;
        assert!(second.code == 0 && !second.stdout.contains("青溪"), "{}", second.stdout);
    }
    assert_eq!(app.json(&["export", session, "--turn", "9"]).await["error"]["code"], "no_such_turn");
    assert_eq!(app.run(&["export", session, "--format", "docx"]).await.code, 2);
}

#[tokio::test]
async fn a_pdf_without_a_browser_is_refused_and_leaves_no_file() {
    let app = App::new().with_settings("browser = \"off\"");
    let session = app.ask("6*7").await["session"].take();
    let refused = app.json(&["export", session.as_str().unwrap(), "-o", "a.pdf"]).await;
    assert_eq!((&refused["error"]["code"], app.path("a.pdf").exists()), (&json!("no_browser_to_print"), false));
}

#[tokio::test]
#[ignore = "needs Chromium and pdftotext; scripts/test runs it"]
async fn chromium_opens_the_html_and_pdftotext_the_pdf() {
    let mills = mills().await;
    let visits = mills.site.visits("").len();
    mills.export("mills.html").await;
    let offline = ["--headless", "--no-sandbox", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"];
    let page = mills.reader("chromium", &[&offline[..], &["--dump-dom", "mills.html"]].concat());
    assert_has(&page, &[MARK, "<html lang=\"zh-CN\">", "<mfrac>", "<svg", "<td class=\"right\">310</td>", "<h2 id="]);
    assert!(!page.contains("<script") && !page.contains("src=\"http"));

    mills.export("mills.pdf").await;
    let text = mills.reader("pdftotext", &["-raw", "mills.pdf", "-"]);
    assert_has(&text, &[MARK, "由当地商人集资修建", "每月访客", "四月 310", "∑", "reopened as a museum in 1984"]);
    assert_eq!(mills.site.visits("").len(), visits);
}

#[tokio::test]
#[ignore = "needs LibreOffice; scripts/test runs it"]
async fn libreoffice_finds_real_headings_lists_tables_footnotes_formulas_and_images() {
    let mills = mills().await;
    mills.export("mills.docx").await;
    mills.reader("soffice", &["--headless", "--convert-to", "fodt", "mills.docx"]);
    let document = mills.app.read("mills.fodt");
    let structure =
        ["text:outline-level=\"2\">", "<text:list-item>", "<table:table-header-rows>", "text:note-class=\"footnote\""];
    assert_has(&document, &structure);
    assert_has(&document, &["<mfrac>", "<msqrt>", "draw:mime-type=\"image/png\"", "style:language-asian=\"zh\""]);
    assert!(!document.contains("<merror"));
    mills.reader("soffice", &["--headless", "--convert-to", "pdf", "mills.docx"]);
    assert_has(
        &mills.reader("pdftotext", &["-raw", "mills.pdf", "-"]),
        &[MARK, "水轮直径为4.2米", "reopened as a museum"],
    );
}

#[tokio::test]
#[ignore = "needs pybtex and bibutils; scripts/test runs it"]
async fn pybtex_reads_the_bibtex_and_bibutils_the_ris() {
    let mills = mills().await;
    mills.export("mills.bib").await;
    let script = "import json, pybtex.database as d; print(json.dumps([{**e.fields, 'authors': \
        [str(p) for p in e.persons.get('author', [])]} for e in d.parse_file('mills.bib').entries.values()]))";
    let entries: Value = serde_json::from_str(&mills.reader("/usr/bin/python3", &["-c", script])).unwrap();
    assert_eq!((entries.as_array().unwrap().len(), &entries[0]["title"]), (2, &json!("{青溪水磨志}")));
    assert_eq!((&entries[1]["authors"], &entries[1]["year"]), (&json!(["Marsh, Agnes", "{张伟}"]), &json!("2021")));
    assert_eq!(entries[1]["url"], mills.site.url("/tide_mill"));
    assert_has(entries[1]["annote"].as_str().unwrap(), &[MARK]);

    mills.export("mills.ris").await;
    let records = mills.reader("ris2xml", &["-i", "utf8", "mills.ris"]);
    assert_has(
        &records,
        &["<title>青溪水磨志</title>", "Tide mills &amp; 100% {water}", "\"family\">Marsh<", "张伟", MARK],
    );
    assert_eq!(records.matches("<mods ").count(), 2);
}
