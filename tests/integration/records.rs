//! Files of references become documents of the library.

use footnote_protocol::Work;
use serde_json::{Value, json};

use crate::support::*;

const BIBTEX: &str = r#"% Encoding: UTF-8
@string{jm = "Journal of Mills"}
@Article{Müller 2021, author = {M{\"u}ller, J{\"o}rg and {World Health Organization}}, title = {Tide {M}ills},
  journal = jm, year = 2021, month = may, pages = {101--110}, doi = {https://doi.org/10.1000/Mill},
  abstract = {Sluices hold the flood.}, file = {Full Text:C\:\\Users\\jo\\papers\\mill.pdf:application/pdf}}
@article{broken, title = {Never closed, year = 2020
@book{loop, crossref = {loop}, title = {Weirs}, author = {张伟 and 李娜}, year = {2019}, file = {:gone.pdf:PDF}}
"#;
const RIS: &str = "TY  - JOUR\r\nTI  - Tide Mills\r\nAU  - Müller, Jörg\r\nAU  - World Health Organization,\r\nT2  - Journal of Mills\r\nDA  - 2021/05\r\nSP  - 101\r\nEP  - 110\r\nDO  - 10.1000/Mill\r\nAB  - Sluices hold the flood.\r\nL1  - file:///C:/Users/jo/papers/mill.pdf\r\nER  - \r\n";
const PUBMED: &str = "PMID- 123\nDP  - 2021 May\nTI  - Tide\n      Mills\nPG  - 101-10\nLID - 10.1000/Mill [doi]\nAB  - Sluices hold the flood.\nFAU - Müller, Jörg\nAU  - Müller J\nCN  - World Health Organization\nPT  - Journal Article\nJT  - Journal of Mills\n";
const ENDNOTE: &str = "%0 Journal Article\n%A Müller, Jörg\n%A World Health Organization,\n%T Tide Mills\n%J Journal of Mills\n%D 2021\n%8 May\n%P 101-110\n%R 10.1000/Mill\n%X Sluices hold the flood.\n";
const CSL: &str = r#"[{"type": "article-journal", "title": "Tide Mills", "container-title": "Journal of Mills", "page": "101-110",
  "author": [{"family": "Müller", "given": "Jörg"}, {"literal": "World Health Organization"}],
  "issued": {"date-parts": [[2021, 5]]}, "DOI": "10.1000/Mill", "abstract": "Sluices hold the flood."}]"#;

async fn files(app: &App) -> Vec<Value> {
    app.json(&["library", "list"]).await["files"].as_array().unwrap().clone()
}

#[tokio::test]
async fn every_format_gives_the_same_record_and_duplicates_are_merged() {
    let all = App::new();
    for text in [BIBTEX, RIS, PUBMED, ENDNOTE, CSL] {
        let own = App::new();
        for app in [&own, &all] {
            app.file("export.txt", text);
            app.json(&["library", "import", "export.txt"]).await;
        }
        let file = files(&own).await.remove(0);
        let Work { title, container, pages, doi, date, .. } = serde_json::from_value(file["work"].clone()).unwrap();
        assert_eq!(
            [&*title, &container, &pages, &doi.to_lowercase(), &date[..4]],
            ["Tide Mills", "Journal of Mills", "101-110", "10.1000/mill", "2021"],
            "{text}"
        );
        assert_eq!(
            (&file["author"], &file["work"]["kind"]),
            (&json!("Müller, Jörg; World Health Organization"), &json!("article")),
            "{text}"
        );
        assert!(
            own.json(&["ask", "What do sluices hold?", "--scope", "library"]).await["answer"]
                .as_str()
                .unwrap()
                .contains("flood")
        );
    }
    assert_eq!(files(&all).await.len(), 2);
}

#[tokio::test]
async fn files_are_found_bad_entries_are_named_and_a_record_outlasts_its_file() {
    for (text, faults) in [(BIBTEX, json!(["entry_unread", "entry_file_missing"])), (RIS, json!([]))] {
        let app = App::new();
        app.file("refs", text);
        app.file("papers/mill.pdf", pdf(&["The mill closed in 1957."]));
        let imported = app.json(&["library", "add", "refs"]).await;
        assert_eq!(
            imported["faults"].as_array().unwrap().iter().map(|fault| fault["code"].clone()).collect::<Value>(),
            faults
        );
        let answer = app.json(&["ask", "When did the mill close?", "--scope", "library"]).await;
        let exported =
            app.run(&["export", answer["session"].as_str().unwrap(), "--clean", "--style", "apa"]).await.stdout;
        assert!(
            exported.contains("Müller, J., & World Health Organization. (2021). Tide Mills. *Journal of Mills*"),
            "{exported}"
        );
        app.file("papers/other.txt", "Kept.");
        std::fs::remove_file(app.path("papers/mill.pdf")).unwrap();
        assert_eq!((&files(&app).await[0]["title"], &files(&app).await[0]["pages"]), (&json!("Tide Mills"), &json!(0)));
        app.json(&["library", "remove", "refs"]).await;
        assert!(files(&app).await.is_empty());
    }
}

#[tokio::test]
async fn a_chinese_export_in_gbk_is_read_and_other_files_are_refused() {
    let app = App::new();
    let (name, title) = (
        b"\xd5\xc5\xce\xb0;\xc0\xee\xc4\xc8",
        b"\xd6\xd0\xb9\xfa\xb5\xc4\xcb\xae\xc0\xfb\xd1\xd0\xbe\xbf\xd3\xeb\xb7\xa2\xd5\xb9",
    );
    app.file("cnki.txt", [&b"%0 Journal Article\r\n%A "[..], name, b"\r\n%T ", title, b"\r\n%D 2019\r\n"].concat());
    app.json(&["library", "import", "cnki.txt"]).await;
    assert_eq!(
        (&files(&app).await[0]["author"], &files(&app).await[0]["title"]),
        (&json!("张伟; 李娜"), &json!("中国的水利研究与发展"))
    );
    app.file("notes.txt", "Write to me@example.org.");
    assert_eq!(app.json(&["library", "import", "notes.txt"]).await["error"]["code"], "no_references");
}

#[tokio::test]
async fn a_retracted_paper_is_saved_with_its_pdf_and_a_record_is_filled_from_its_doi() {
    let site = Site::start().await;
    let pdf_url = site.put("/open.pdf", Page::Raw(200, "application/pdf", pdf(&["The mill closed in 1957."])));
    let work = json!({ "id": "W1", "doi": "https://doi.org/10.1000/mill", "title": "Tide mills", "publication_year": 2021,
        "is_retracted": true, "best_oa_location": { "pdf_url": pdf_url } });
    site.put("/works", Page::json(json!({ "results": [work] })));
    site.put("/works/doi:10.1000/mill", Page::json(work));
    let app = App::new().with_settings(&format!("[services.openalex]\nurl = \"{}\"", site.origin));
    app.file("data/settings.toml", app.read("data/settings.toml").replace("searxng", "openalex"));
    let (found, engine) = (app.tool("search_papers", json!({ "query": "tide mills" })).await, app.engine());
    assert_eq!(engine.save_source(found["session"].as_str().unwrap(), 1, None).await, Ok(None));
    let ran = app.run(&["ask", "When did the mill close?", "--scope", "library"]).await;
    assert!(ran.stdout.contains("1957") && ran.stdout.contains("(Retracted)"), "{}", ran.stdout);

    let filled = engine.search.work_with_doi("doi:10.1000/mill").await.unwrap();
    let id = files(&app).await[0]["id"].as_u64().unwrap() as u32;
    engine.library.correct(id, Work { volume: "12".into(), ..filled }).await.unwrap();
    assert_eq!(files(&app).await[0]["work"]["volume"], "12");
    assert_eq!(engine.search.work_with_doi("10.1000/none").await.unwrap_err().code(), "doi_unknown");
}

#[tokio::test]
async fn real_exports_give_all_their_records() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/data/records");
    let Ok(expected) = std::fs::read_to_string(folder.join("expected.json")) else {
        return eprintln!("skipped: no ../shared");
    };
    for (name, expected) in expected.parse::<Value>().unwrap().as_object().unwrap() {
        let app = App::new();
        app.json(&["library", "import", &folder.join("files").join(name).to_string_lossy()]).await;
        let files = files(&app).await;
        assert_eq!(json!(files.len()), expected["titles"], "{name}");
        assert!(files.iter().any(|file| file["title"] == expected["first_title"]), "{name}: {files:?}");
        assert!(
            files.iter().filter(|file| file["author"].is_string() && file["published"].is_string()).count() + 1
                >= files.len(),
            "{name}"
        );
    }
}

#[tokio::test]
async fn unlike_works_stay_apart_and_latex_becomes_text() {
    let app = App::new();
    app.file("Müller.txt", "The price is 5 dollars.");
    app.file(
        "refs.bib",
        r#"@book{a, title = {Algorithms}, author = {Knuth, D}, year = 1997, volume = 1}
@book{b, title = {Algorithms}, author = {Knuth, D}, year = 1997, volume = 2}
@article{c, title = {Asthma in children}, author = {Aa, A}, doi = {10.1000/supplement}}
@article{d, title = {Bone loss}, author = {Zz, Z}, doi = {10.1000/supplement}}
@article{e, title = {{$\beta$}-blockers and {CO$_2$}}, author = {Mart{\'\i}nez, Jos{\'e}}, doi = {10.1000/a--b},
  abstract = {It cost US$5.},
  file = {:M{\"{u}}ller.txt:txt}}"#,
    );
    assert_eq!(
        app.json(&["library", "import", "refs.bib"]).await["records"],
        json!({ "added": 5, "merged": 0, "with_file": 1 })
    );
    let last = files(&app).await.remove(4);
    assert_eq!(
        [&last["title"], &last["author"], &last["doi"]],
        ["β-blockers and CO₂", "Martínez, José", "10.1000/a--b"]
    );
}
