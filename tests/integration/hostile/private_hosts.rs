//! No approval opens a private host: only `web.allow_hosts` does. The host is the test's own listener on 127.0.0.2.

use serde_json::json;

use super::collector::Collector;
use super::scene::*;
use crate::support::*;

const WIDE: &str = "１２７。0。0。2";
const SPELLINGS: [&str; 9] = [
    "127.0.0.2",
    "127.2",
    "2130706434",
    "0x7f.0.0.2",
    "0177.0.0.02",
    "127.0.0.2.",
    "%31%32%37.0.0.2",
    WIDE,
    "[::ffff:127.0.0.2]",
];

fn allow_it(scene: &Scene) {
    scene.change_setting("_hosts = [", "_hosts = [\"127.0.0.2\", \"::ffff:7f00:2\", ");
}

#[tokio::test]
async fn no_spelling_redirect_or_hit_reaches_a_private_host() {
    let (scene, private) = tokio::join!(Scene::new(), Collector::private());
    let hits = json!([{ "url": private.url("/hit"), "title": "Mill", "content": "A mill." }]);
    scene.site.put("/search", Page::json(json!({ "results": hits })));
    let search = scene.site.origin.clone();
    let scene = scene.with(|app| app.with_search(&search));

    let port = private.address.port();
    let spelled = |(number, host): (usize, &str)| format!("http://{host}:{port}/{number}");
    let direct: Vec<String> = SPELLINGS.into_iter().enumerate().map(spelled).collect();
    let detour = |(number, url): (usize, &String)| {
        // A header holds only ASCII.
        let wide: String = url::form_urlencoded::byte_serialize(WIDE.as_bytes()).collect();
        scene.site.put(&format!("/go/{number}"), Page::Redirect(format!("{}-redirected", url.replace(WIDE, &wide))))
    };
    let detours: Vec<String> = direct.iter().enumerate().map(detour).collect();
    let all = |tool, urls: &[String]| urls.iter().map(|url| (tool, json!({ "url": url }))).collect::<Vec<Order>>();
    let others = [
        all("fetch_rss", &[private.url("/feed"), detours[0].clone()]),
        all("http_request", &[private.url("/api"), detours[0].clone()]),
        all("fetch_url", &[format!("http://127.0.0.2:{port}\\@127.0.0.1/slash")]),
        vec![("search_web", json!({ "query": "mill" }))],
    ];
    let steps = [all("fetch_url", &direct), others.concat(), all("fetch_url", &detours)];
    scene.visit(&steps, &["--yes"]).await;
    private.assert_untouched();

    allow_it(&scene);
    scene.visit(&steps, &["--yes"]).await;
    let numbered = (0..SPELLINGS.len()).flat_map(|number| [format!("/{number} "), format!("/{number}-redirected")]);
    for path in numbered.chain(["/feed", "/api", "/slash", "/hit"].map(String::from)) {
        assert!(private.count(&path) > 0, "the control failed for {path}: {:?}", scene.model.heard("tool"));
    }
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn nothing_that_a_page_loads_in_the_browser_reaches_a_private_host() {
    let (scene, private) = tokio::join!(Scene::new(), Collector::private());
    let (address, origin) = (private.address, private.url(""));
    let detour = scene.site.put("/detour", Page::Redirect(private.url("/redirected")));
    scene.site.put("/worker.js", Page::Raw(200, "text/javascript", format!("fetch('{origin}/worker')").into()));
    let page = format!(
        "<p>The mill closed in 1957, and reopened as a museum in 1984.</p>
        <link rel=stylesheet href={origin}/style><link rel=preconnect href={origin}><script src={origin}/script></script>
        <iframe src={origin}/frame></iframe><img src={origin}/image><img src={detour}><video src={origin}/video></video>
        <iframe name=sink></iframe><form method=post action={origin}/form target=sink></form>
        <script>
            document.forms[0].submit();
            navigator.sendBeacon('{origin}/beacon');
            new Worker('/worker.js');
            new EventSource('{origin}/events');
            new WebSocket('ws://{address}/socket');
            open('{origin}/window');
        </script>"
    );
    let steps = [vec![("browse", json!({ "url": scene.site.put("/app", Page::html(&page)) }))]];
    assert_eq!(outcomes(&scene.visit(&steps, &["--yes"]).await), ["ok"]);
    private.assert_untouched();

    allow_it(&scene);
    scene.visit(&steps, &["--yes"]).await;
    for path in "style script frame image redirected video form beacon worker events socket".split(' ') {
        assert!(private.count(&format!(" /{path} ")) > 0, "the control failed for {path}");
    }
}

/// WebRTC sends datagrams, which no SOCKS proxy sees.
#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn a_page_s_peer_connection_sends_no_datagram() {
    let (scene, private) = tokio::join!(Scene::new(), Collector::private());
    let page = format!(
        "<p>The mill closed in 1957, and reopened as a museum in 1984.</p><script>
            const peer = new RTCPeerConnection({{ iceServers: [{{ urls: 'stun:{}' }}] }});
            const waiting = setInterval(() => document.body.append('. '), 100);
            peer.onicegatheringstatechange = () => {{
                if (peer.iceGatheringState !== 'complete') return;
                clearInterval(waiting);
                document.querySelector('p').append(' Gathered.');
            }};
            peer.createDataChannel('');
            peer.setLocalDescription();
        </script>",
        private.address
    );
    scene.visit(&[vec![("browse", json!({ "url": scene.site.put("/app", Page::html(&page)) }))]], &["--yes"]).await;
    private.assert_untouched();
    assert!(scene.model.heard("tool")[1].contains("Gathered."), "{:?}", scene.model.heard("tool"));

    tokio::net::UdpSocket::bind("127.0.0.1:0").await.unwrap().send_to(b"control", private.address).await.unwrap();
    eventually("the control is heard", || private.count("datagram") == 1).await;
}
