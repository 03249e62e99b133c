//! The real window: beside an empty one, with a long history, and while a model streams.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use serde_json::json;

use crate::support::{App, Window, program};
use crate::{answering, instant, made_up, median};

const ROUNDS: usize = 7;
const SETTLING: Duration = Duration::from_secs(5);

/// The first frame of either window has the question box in it.
const FIRST_FRAME: &str = "return new Promise(done => new PerformanceObserver(list => {
    const [paint] = list.getEntriesByName('first-contentful-paint');
    if (paint) done(performance.timeOrigin + paint.startTime);
}).observe({ type: 'paint', buffered: true }))";

const OPEN_SESSION: &str = "return (async () => {
    const frame = () => new Promise(requestAnimationFrame), began = performance.now();
    const turns = () => document.querySelectorAll('[data-testid=turn]');
    document.querySelector('[data-testid=session]').click();
    while (!turns().length) await frame();
    await frame();
    return performance.now() - began;
})()";

/// The time between frames, while it goes up 40 pixels in each.
const SCROLL: &str = "return (async () => {
    const frame = () => new Promise(requestAnimationFrame), scroller = document.querySelector('.scroller'), gaps = [];
    scroller.dispatchEvent(new WheelEvent('wheel', { deltaY: -40, bubbles: true }));
    await frame();
    for (let last = performance.now(); gaps.length < 200; last += gaps.at(-1)) {
        scroller.scrollTop -= 40;
        await frame();
        gaps.push(performance.now() - last);
    }
    return gaps;
})()";

/// Each token is the time at which it was sent. It counts as shown at the first frame that has it.
const WATCH_TOKENS: &str = "window.delays = [];
    window.gaps = [];
    (function look(last) {
        const shown = document.querySelector('[data-status=running] [data-testid=answer]')?.textContent ?? '';
        const now = Date.now();
        for (const sent of (shown.match(/\\d{13}/g) ?? []).slice(delays.length)) delays.push(now - sent);
        if (shown) gaps.push(now - last);
        requestAnimationFrame(() => look(now));
    })(Date.now())";

/// It runs in the page, since the driver's own scripts would take memory there too.
const ASK_ALL: &str = "window.shownTurns ??= [];
    const find = (name, state = '') => document.querySelector(`[data-testid=${name}]${state}`);
    const until = async look => { while (!look()) await new Promise(requestAnimationFrame); return look(); };
    return (async () => {
        for (const [number, question] of questions.entries()) {
            find('question').focus();
            document.execCommand('insertText', false, question);
            (await until(() => find('send', ':enabled'))).click();
            shownTurns.push(new WeakRef(await until(() => find('turn', `[data-status=done]:nth-of-type(${number % 5 + 1})`))));
            if (number % 5 < 4) continue;
            find('new-session').click();
            await until(() => !find('turn'));
        }
    })()";

/// With no graphics card, WebKit's compositor runs on an emulated one, which takes most of each frame.
const PAINTERS: [(&str, &str); 2] = [("With WebKit's compositor", "0"), ("Without it", "1")];
const NO_COMPOSITOR: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";

pub async fn start() {
    let (few, many) = (made_up::history(10).await, made_up::history(10_000).await);
    for app in [&few, &many] {
        app.json(&["history", "search", "index"]).await;
    }
    let (desktop, empty) = (program("footnote-desktop"), program("empty-window"));
    let mut runs = [const { (Vec::new(), Vec::new()) }; 3];
    for _ in 0..ROUNDS {
        for ((times, sizes), (app, program)) in
            runs.iter_mut().zip([(&few, &empty), (&few, &desktop), (&many, &desktop)])
        {
            let (window, ms) = open_timed(app, program).await;
            tokio::time::sleep(SETTLING).await;
            times.push(ms);
            sizes.push(window.megabytes());
        }
    }
    let [(floor_ms, floor_mb), (ms, mb), (many_ms, many_mb)] =
        runs.map(|(times, sizes)| (median(times), median(sizes)));
    println!(
        "Ready for typing: {ms:.0} ms, {:.2} times an empty window's {floor_ms:.0} ms (target 1.5)",
        ms / floor_ms
    );
    println!("Idle: {mb:.0} MB, {:.2} times an empty window's {floor_mb:.0} MB (target 1.3)", mb / floor_mb);
    println!(
        "With 10,000 sessions: ready in {many_ms:.0} ms, {:.2} times as long as with 10, and {many_mb:.0} MB",
        many_ms / ms
    );

    let window = Window::open(&many).await;
    tokio::time::sleep(SETTLING).await;
    println!(
        "Listing the first 100 of them: {:.0} ms (target 50)",
        command_ms(&window, "list_sessions", json!({ "limit": 100 })).await
    );
    let mut times = Vec::new();
    for is_chinese in [false, true] {
        for rank in [1, 30, 1000, 30_000] {
            let [word, other] = [rank, rank + 7].map(|rank| made_up::word(rank, is_chinese));
            let beginnings = (1..word.chars().count()).map(|letters| word.chars().take(letters).collect());
            for query in beginnings.chain([word.clone(), format!("{word} {other}")]) {
                times.push((command_ms(&window, "search_history", json!({ "query": query })).await, query));
            }
        }
    }
    times.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (middle, (slowest, query)) = (times[times.len() / 2].0, &times[times.len() - 1]);
    println!(
        "Searching them, {} queries: {middle:.0} ms at the median, {slowest:.0} ms for the slowest, “{query}” (target 50)",
        times.len()
    );
}

pub async fn long() {
    for turns in [20, 200] {
        let (mut app, _) = answering::long_session(turns).await;
        println!("{turns} turns:");
        for (painter, switch) in PAINTERS {
            app = app.with_env(NO_COMPOSITOR, switch);
            let window = Window::open(&app).await;
            window.find("@session").await;
            let opened = window.run(OPEN_SESSION).await.as_f64().unwrap();
            tokio::time::sleep(SETTLING).await;
            let (middle, slow) = spread(serde_json::from_value(window.run(SCROLL).await).unwrap());
            println!(
                "  {painter}: open in {opened:.0} ms; a frame of scrolling takes {middle:.0} ms, 95% under {slow:.0} ms"
            );
        }
    }

    memory().await;
}

/// WebKit frees memory only now and then, so the lowest reading of each stretch is what is really held.
async fn memory() {
    const STRETCHES: u64 = 6;
    const READINGS: u64 = 12;
    const BETWEEN: u64 = 25;
    let app = answering::long_session(1).await.0.with_env(NO_COMPOSITOR, "1");
    let (window, mut random, mut lowest) = (Window::open(&app).await, Rng::with_seed(1), Vec::new());
    for _ in 0..STRETCHES {
        let mut sizes = Vec::new();
        for _ in 0..READINGS {
            let questions: Vec<String> = (0..BETWEEN).map(|_| made_up::prose(&mut random, 1, false)).collect();
            window.run(&format!("const questions = {}; {ASK_ALL}", json!(questions))).await;
            sizes.push(window.megabytes());
        }
        lowest.push(sizes.into_iter().fold(f64::INFINITY, f64::min));
    }
    let (stretch, last) = (READINGS * BETWEEN, lowest.len() - 1);
    let growth = (lowest[last] - lowest[2]) / (stretch as usize * (last - 2)) as f64;
    println!("Memory in each {stretch} questions, five to a session: {lowest:.0?} MB");
    println!("From the third of these on, it grows by {growth:.3} MB a question (target 0)");
    let held = window.run("return shownTurns.filter(turn => turn.deref()).length").await;
    println!("Of {} closed turns, {held} are not yet freed", stretch * STRETCHES);
}

pub async fn streaming() {
    const TOKENS: usize = 2000;
    let token = |number: usize| json!({ "content": format!("{:.0}{}", now_ms(), if number % 40 == 39 { ".\n\n" } else { " " }) });
    let model =
        instant::model(Duration::ZERO, Duration::from_millis(5), move |_| Box::new((0..TOKENS).map(token))).await;
    println!("A token, from the socket to a frame, at 200 a second (target two frames):");
    for (painter, switch) in PAINTERS {
        let app = instant::app(&model).with_env(NO_COMPOSITOR, switch);
        let window = Window::open(&app).await;
        window.run(WATCH_TOKENS).await;
        window.ask("Count").await;
        // The driver's own looking would take the page's time.
        tokio::time::sleep(Duration::from_millis(5) * TOKENS as u32 + SETTLING).await;
        window.find("@turn[data-status=done]").await;
        let [delays, gaps]: [Vec<f64>; 2] = serde_json::from_value(window.run("return [delays, gaps]").await).unwrap();
        assert!(delays.len() > TOKENS * 9 / 10, "{} tokens were seen", delays.len());
        let ((middle, slow), (frame, _)) = (spread(delays), spread(gaps));
        println!("  {painter}: {middle:.0} ms, and 95% under {slow:.0} ms; a frame takes {frame:.0} ms");
    }
}

/// The driver takes time of its own to start a program, so a script notes when it really does.
async fn open_timed(app: &App, program: &Path) -> (Window, f64) {
    app.file("launch", format!("#!/bin/sh\ndate +%s%3N >launched\nexec '{}'\n", program.display()));
    std::fs::set_permissions(app.path("launch"), PermissionsExt::from_mode(0o755)).unwrap();
    let window = Window::of(app, &app.path("launch")).await;
    let ms = window.run(FIRST_FRAME).await.as_f64().unwrap() - app.read("launched").trim().parse::<f64>().unwrap();
    (window, ms)
}

/// From the page's asking to its having the reply.
async fn command_ms(window: &Window, command: &str, arguments: serde_json::Value) -> f64 {
    let script = format!(
        "const began = performance.now();
         return __TAURI_INTERNALS__.invoke('{command}', {arguments}).then(() => performance.now() - began)"
    );
    let mut times = Vec::new();
    for _ in 0..3 {
        times.push(window.run(&script).await.as_f64().unwrap());
    }
    median(times)
}

/// The median and the 95th percentile.
fn spread(mut times: Vec<f64>) -> (f64, f64) {
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() * 95 / 100])
}

fn now_ms() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1000.0
}
