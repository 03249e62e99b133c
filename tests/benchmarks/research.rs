//! Whether sub-questions really run side by side.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{App, Model, Searx, asked, researcher, say};

const REPLY: Duration = Duration::from_secs(1);
const TOPICS: [&str; 4] = ["turbines", "sluices", "granaries", "millstones"];

pub async fn run() {
    let pages = TOPICS.map(|topic| (format!("/{topic}"), format!("The county has 120 {topic} in working order.")));
    let web = Searx::start(&pages.each_ref().map(|(path, text)| (&**path, "A survey", &**text))).await;
    let mut seconds = Vec::new();
    for count in [1, 4] {
        let plan = TOPICS.map(|topic| format!("How many {topic}?"))[..count].join("\n");
        let script = move |request: &Value| {
            if asked(request).contains("Plan a research") { say(&plan) } else { researcher(request) }
        };
        let model = Model::answering(script).await.with_delay(REPLY);
        let (app, began) = (App::with_model(&model).with_search(&web.url), Instant::now());
        let turn = app.json(&["ask", "--deep", "What is left of the county's mills?"]).await;
        seconds.push(began.elapsed().as_secs_f64());
        assert_eq!(turn["research"]["findings"].as_array().unwrap().len(), count, "{turn}");
    }
    let (one, four) = (seconds[0], seconds[1]);
    println!(
        "Deep research: one sub-question takes {one:.1} s and four take {four:.1} s, {:.2} times as long",
        four / one
    );
}
