//! The citation check in the real window, over real searx and with the real local checker.

use serde_json::json;

use crate::support::*;

struct Scene {
    language: &'static str,
    title: &'static str,
    paragraphs: &'static str,
    table: [[&'static str; 3]; 4],
    query: &'static str,
    /// Two parties swapped, a bound turned round and a neighbouring cell, each with a part of the passage beside it.
    faults: [(&'static str, &'static str); 3],
    honest: &'static str,
}

const ENGLISH: Scene = Scene {
    language: "en",
    title: "Ferry companies of the Ember estuary",
    paragraphs: "After a year of talks, Quayside Ferries acquired Marlow Boats in the spring. The new owner kept every route \
        open through the winter, and repainted the fleet.\n\nThe merged company employs under 500 people. Tickets are sold \
        on board and at the harbour office, which is open on every day of the week.",
    table: [
        ["Route", "Passengers", "Crossings"],
        ["Harrowmere", "84,200", "3,100"],
        ["Saltby", "61,700", "2,450"],
        ["Wick End", "19,300", "880"],
    ],
    query: "Ember estuary ferry companies",
    faults: [
        ("Marlow Boats acquired Quayside Ferries in the spring [1].", "Quayside Ferries acquired Marlow Boats"),
        ("The merged company employs over 500 people [1].", "under 500 people"),
        ("The Saltby route carried 84,200 passengers [1].", "61,700"),
    ],
    honest: "Marlow Boats was bought by Quayside Ferries in the spring [1]. All routes stayed open during the winter [1].\n\n\
        | Route | Passengers |\n|---|--:|\n| Harrowmere | 84,200 [1] |\n| Saltby | 61,700 [1] |\n\n\
        Overall, Harrowmere is clearly the busier route.",
};

const CHINESE: Scene = Scene {
    language: "zh",
    title: "青溪河口的渡轮公司",
    paragraphs: "经过一年谈判，码头渡轮在春天收购了白鹭船务。新东家在整个冬季保留了全部航线，并为船队重新刷了漆。\n\n\
        合并后的公司有不到500名员工。船票可以在船上购买，也可以在港口售票处购买，售票处每天都营业，节假日也不休息。",
    table: [
        ["航线", "乘客人数", "班次"],
        ["青溪", "84200", "3100"],
        ["盐湾", "61700", "2450"],
        ["苇塘", "19300", "880"],
    ],
    query: "青溪河口的渡轮公司",
    faults: [
        ("白鹭船务在春天收购了码头渡轮[1]。", "码头渡轮在春天收购了白鹭船务"),
        ("合并后的公司有超过500名员工[1]。", "不到500名员工"),
        ("盐湾航线的乘客人数为84200[1]。", "61700"),
    ],
    honest: "白鹭船务在春天被码头渡轮收购[1]。冬季里全部航线都得以保留[1]。\n\n\
        | 航线 | 乘客人数 |\n|---|--:|\n| 青溪 | 84200 [1] |\n| 盐湾 | 61700 [1] |\n\n总的来看，青溪航线明显更繁忙。",
};

async fn marks_the_faults_and_leaves_an_honest_answer_alone(scene: Scene) {
    let searx = Searx::start(&[("/ferries", scene.title, scene.paragraphs)]).await;
    let rows = scene.table.map(|row| format!("<tr><td>{}</td></tr>", row.join("</td><td>"))).concat();
    let (title, paragraphs) = (scene.title, scene.paragraphs.replace("\n\n", "</p><p>"));
    let page =
        format!("<title>{title}</title><article><h1>{title}</h1><p>{paragraphs}</p><table>{rows}</table></article>");
    searx.site.put("/ferries", Page::html(&page));
    let faulty = scene.faults.map(|(sentence, _)| sentence).join(" ");
    let model =
        Model::start([call("search_web", json!({ "query": scene.query })), say(&faulty), say(scene.honest)]).await;
    let settings = format!("[interface]\nlanguage = \"{}\"", scene.language);
    let app = App::with_model(&model).with_search(&searx.url).with_settings(&settings);
    install_checker(&app.path("data")).await;
    let window = Window::open(&app).await;

    window.ask(scene.query).await;
    window.find("@turn[data-status=done] @check-summary").await;
    assert_eq!(window.texts("@answer @mark[data-standing=conflict]").await.len(), 3);
    for (number, (_, passage)) in scene.faults.iter().enumerate() {
        window.run(&format!("document.querySelectorAll('[data-testid=mark]')[{number}].click()")).await;
        window.wait_for_text("@evidence @passage", passage).await;
        window.screenshot(&format!("check-{}-{number}", scene.language)).await;
    }
    assert_eq!(window.text("@evidence @passage").await, scene.faults[2].1, "the cell alone is highlighted");

    window.ask(scene.title).await;
    window.wait_until("return document.querySelectorAll('[data-testid=check-summary]').length == 2").await;
    window.run("document.querySelectorAll('[data-testid=check-summary]')[1].click()").await;
    window.find("@checked-sentence").await;
    window.screenshot(&format!("check-{}-honest", scene.language)).await;
    let sentences = app.stored_turns().await[1]["sentences"].take();
    assert_eq!(window.texts("@answer @mark").await.len(), 3, "{sentences:#}");
    assert_eq!(
        [&sentences[0]["method"], &sentences[1]["method"], &sentences[4]["aside"]],
        ["local", "local", "conclusion"]
    );
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and the local checker; scripts/test runs it"]
async fn in_english() {
    marks_the_faults_and_leaves_an_honest_answer_alone(ENGLISH).await;
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and the local checker; scripts/test runs it"]
async fn in_chinese() {
    marks_the_faults_and_leaves_an_honest_answer_alone(CHINESE).await;
}
