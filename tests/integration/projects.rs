//! Projects keep their documents, instructions and sessions apart.

use serde_json::{Value, json};

use crate::support::*;

const QUESTION: &str = "When did the mill close?";

async fn two_projects(app: App) -> App {
    for (name, year) in [("North", 1957), ("South", 1962), ("loose", 1980)] {
        app.file(&format!("{name}/mill.txt"), format!("The mill closed in {year}."));
    }
    for name in ["North", "South"] {
        app.json(&["project", "create", name, "--instructions", &format!("Sign as {name}.")]).await;
        assert_eq!(app.json(&["project", "add", name, name]).await["documents"], 1);
    }
    app.json(&["library", "add", "loose"]).await;
    app
}

fn years(answer: &Value) -> Vec<&'static str> {
    ["1957", "1962", "1980"].into_iter().filter(|year| answer["answer"].as_str().unwrap().contains(year)).collect()
}

async fn ask(app: &App, more: &[&str]) -> Value {
    app.json(&[&["ask", QUESTION, "--scope", "library"], more].concat()).await
}

#[tokio::test]
async fn a_question_uses_its_projects_ticked_documents_and_no_others() {
    let app = two_projects(App::new()).await;
    let north = ask(&app, &["--project", "north"]).await;
    let session = north["session"].as_str().unwrap();
    assert_eq!((years(&north), years(&ask(&app, &[]).await)), (vec!["1957"], vec!["1980"]));
    assert_eq!(years(&ask(&app, &["--session", session]).await), ["1957"]);
    let other = app.json(&["tool", "read_document", r#"{"id": "doc2"}"#, "--session", session]).await;
    assert_eq!(other["error"]["code"], "no_such_document");
    assert_eq!(ask(&app, &["--project", "East"]).await["error"]["code"], "no_such_project");
    assert_eq!(app.json(&["project", "create", "NORTH"]).await["error"]["code"], "project_exists");

    let library = app.engine().library;
    library.tick(library.project("North").await.unwrap().id, 1, false).await.unwrap();
    assert!(years(&ask(&app, &["--project", "North"]).await).is_empty());

    app.json(&["project", "delete", "South"]).await;
    assert_eq!(app.read("South/mill.txt"), "The mill closed in 1962.");
    assert!(!app.has_stored("closed in 1962"));
    app.json(&["project", "delete", "North", "--with-sessions"]).await;
    assert_eq!(app.engine().sessions.all().unwrap().len(), 1);
}

#[tokio::test]
async fn the_model_gets_the_projects_instructions() {
    let model = Model::answering(|_| say("Hello.")).await;
    let app = two_projects(App::with_model(&model)).await;
    app.json(&["ask", "Hello", "--project", "South"]).await;
    assert!(model.heard("system")[0].ends_with("Sign as South."));
}

#[tokio::test]
async fn what_an_earlier_session_learned_is_cited_from_its_page_and_can_be_saved() {
    let web = mill_web().await;
    let app = App::new().with_search(&web.url);
    app.json(&["project", "create", "Mills"]).await;
    let question = "When did the Harrowmere mill close?";
    let first = app.json(&["ask", question, "--project", "Mills"]).await;
    let later = app.json(&["ask", question, "--project", "Mills", "--scope", "library"]).await;
    assert!(years(&later).contains(&"1957") && later["sources"][0]["url"].is_string(), "{later}");

    app.engine().save_source(first["session"].as_str().unwrap(), 1, None).await.unwrap();
    let saved = app.json(&["library", "list"]).await;
    assert_eq!(saved["files"][0]["work"]["url"], first["sources"][0]["url"]);
}

#[tokio::test]
async fn a_backup_holds_projects_and_one_project_travels_with_its_files() {
    let app = two_projects(App::new()).await;
    trials(&app, 2);
    app.json(&["project", "add", "North", "refs.bib"]).await;
    let session = ask(&app, &["--project", "North"]).await["session"].clone();
    let (restored, colleague) = (App::new(), App::new());
    app.run(&["export", "--all", "-o", &restored.path("all.zip").to_string_lossy()]).await;
    restored.json(&["import", "all.zip"]).await;
    assert_eq!(restored.engine().library.shelf().unwrap(), app.engine().library.shelf().unwrap());

    app.json(&["project", "export", "North", "-o", &colleague.path("north.zip").to_string_lossy()]).await;
    drop(app);
    colleague.ask("1 + 1").await;
    for _ in 0..2 {
        colleague.json(&["import", "north.zip"]).await;
        assert_eq!(years(&ask(&colleague, &["--project", "North"]).await), ["1957"]);
    }
    let projects = colleague.json(&["project", "list"]).await["projects"].clone();
    assert_eq!((projects.as_array().unwrap().len(), &projects[0]["documents"]), (1, &json!(3)), "{projects}");
    assert_eq!((&projects[0]["sessions"][2], &projects[0]["files"][2]["pages"]), (&session, &json!(2)), "{projects}");
}

#[tokio::test]
async fn the_same_record_in_two_projects_keeps_each_ones_file() {
    let app = App::new();
    for (name, year) in [("North", 1957), ("South", 1962)] {
        app.file(&format!("{name}/refs.bib"), "@misc{a, title = {Survey}, year = 2020, file = {mill.txt}}");
        app.file(&format!("{name}/mill.txt"), format!("The mill closed in {year}."));
        app.json(&["project", "create", name]).await;
        app.json(&["project", "add", name, &format!("{name}/refs.bib")]).await;
    }
    let south = ask(&app, &["--project", "South"]).await;
    assert_eq!(years(&south), ["1962"]);
    let crossing = ask(&app, &["--project", "North", "--session", south["session"].as_str().unwrap()]).await;
    assert_eq!(crossing["error"]["code"], "in_other_project");
}
