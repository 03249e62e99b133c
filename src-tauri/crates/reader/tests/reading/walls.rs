use footnote_reader::{Origin, read};

use crate::page;

#[track_caller]
fn check(code: &str, pages: &[&str]) {
    for html in pages {
        assert_eq!(page(html).map_or_else(|problem| problem.code().to_string(), |_| "read".into()), code, "{html}");
    }
}

#[test]
fn cookie_walls_are_named() {
    check(
        "page_cookie_wall",
        &[
            "<h1>Before you continue</h1><p>We use cookies and data to deliver our services. If you accept, we will also \
         show you personalised ads.</p><button>Accept all</button>",
            "<div class=cookie-banner><p>This site uses cookies.</p><button>Accept</button></div>",
            "<p>我们使用 Cookie 来改善您的体验。请点击同意以继续。</p>",
        ],
    );
}

#[test]
fn bot_checks_are_named() {
    check(
        "page_bot_check",
        &[
            "<title>Just a moment...</title><h1>mills.example</h1><script></script>",
            "<h1>mills.example</h1><p>Verify you are human by completing the action below.</p>\
         <p>mills.example needs to review the security of your connection before proceeding.</p>Ray ID: 8a41",
            "<title>安全验证</title><p>请完成下方验证后继续访问</p>",
        ],
    );
}

#[test]
fn login_pages_are_named() {
    check(
        "page_login",
        &[
            "<title>Sign in</title><form><label>Email</label><input><input type=password><a href=/r>Forgot it?</a></form>",
            "<p>You must be logged in to view this page.</p>",
            "<title>知识库</title><p>请先登录后查看。</p>",
        ],
    );
}

#[test]
fn script_shells_are_named() {
    check(
        "page_needs_scripts",
        &[
            "<title>App</title><div id=root></div><script src=app.js></script>",
            "<noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>",
            "<div id=app>加载中...</div><script src=app.js></script>",
            "<noscript>请启用 JavaScript 后继续。</noscript>",
        ],
    );
}

#[test]
fn articles_are_not_walls() {
    check(
        "read",
        &[
            "<title>Cookies</title><p>Sites say \"we use cookies\" because the law requires consent.</p>",
            "<title>CAPTCHA</title><p>A CAPTCHA asks you to verify you are human.</p>",
            "<title>Are you a robot?</title><h1>Are you a robot?</h1><p>A CAPTCHA tells robots from people.</p>",
            "<title>验证码</title><p>网站常显示“请完成安全验证”，用来区分人和程序。</p>",
            "<title>How to log in</title><p>PROSE</p><input type=password>",
            "<p>The mill opens at nine.</p><div class=cookie-banner>We use cookies.</div>",
            "<p>Closed today</p><noscript>Please enable JavaScript.</noscript><script></script>",
            "<p>PROSE</p><p>Please log in to continue.</p>",
        ],
    );
}

#[test]
fn a_file_is_never_a_wall() {
    let file = Origin { name: "saved.html".into(), ..Origin::default() };
    assert_eq!(read(b"<p>Please log in to continue.</p>", &file).unwrap().text, "Please log in to continue.");
}
