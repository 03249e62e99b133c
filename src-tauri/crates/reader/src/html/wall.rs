//! Tells a page that stands in front of the content from the content.
//!
//! A wall is short, speaks to the visitor, and says little else. An article about walls uses the same words, but
//! as a small part of its text.

use std::sync::LazyLock;

use dom_query::Document as Dom;
use footnote_protocol::{Problem, ReaderProblem};
use regex::Regex;

use super::outline::{Kind, Outline};

/// In bytes of main text. Consent notices are the wordiest walls.
const LONGEST_WALL: usize = 2500;
/// A line shorter than this, in bytes, is a button or a label unless it ends as a sentence does.
const LABEL: usize = 50;

struct Wording {
    /// What only the wall itself would say.
    demand: Regex,
    /// What the rest of such a wall talks about.
    topic: Regex,
    problem: fn(String) -> Problem,
}

static WORDINGS: LazyLock<[Wording; 4]> = LazyLock::new(|| {
    let wording = |demand, topic, problem| Wording { demand: pattern(demand), topic: pattern(topic), problem };
    [
        wording(
            "^(please )?(verify|verifying|confirm|prove) (that )?you('re| are) (a human|human|not a (ro)?bot)
            ^checking (your browser|if the site connection)
            ^are you a (robot|human)
            ^just a moment\\W*$
            ^(please )?(complete|solve) the (security check|captcha|challenge)
            (we|our systems) (have )?detected unusual
            make sure (that )?you('re| are) not a (ro)?bot
            ^press (&|and) hold to confirm
            ^(sorry, )?you have been blocked
            made us think you were a bot
            ^enable javascript and cookies to continue
            请.{0,8}(完成|进行|通过).{0,6}验证
            ^请.{0,6}(输入.{0,6}验证码|[拖滑]动.{0,4}滑块)
            (检测到|您的).{0,12}(访问|请求|流量|网络|环境).{0,6}(异常|频繁)
            ^当前环境异常
            ^正在(检查您的浏览器|验证您是否)",
            "security|verif|browser|captcha|robot|automat|ray id|network|request|second|redirect|block|验证|访问|安全|请求",
            |name| Problem::from(ReaderProblem::PageBotCheck { name }),
        ),
        wording(
            "^(we|this (web)?site)( and our.{0,30} partners)? (uses?|stores?).{0,50}cookies
            ^(please |you must |to continue, (please )?)(accept|enable|allow) (our |all )?cookies
            ^by (clicking|continuing).{0,80}(cookies|consent)
            ^(我们|本网?站).{0,16}使用.{0,8}cookie
            请.{0,6}(同意|接受|启用).{0,12}cookie",
            "cookie|consent|privacy|personal|partners|accept|reject|\\bads\\b|our services|experience|同意|隐私|接受|个性化|体验",
            |name| Problem::from(ReaderProblem::PageCookieWall { name }),
        ),
        wording(
            "^(please |you (must|need to|have to) )?(be )?(log|sign)(ged|ed)? ?in( or .{3,20})? to (continue|view|read|see|access)
            ^please (log|sign) ?in\\W*$
            ^(login|sign-in) (is )?required
            ^(subscribe|register) to (continue|keep) reading
            请您?先?登[录陆]
            ^(您?需要)?登[录陆]后.{0,4}(查看|阅读|继续|访问|浏览)",
            "(log|sign) ?(in|up)|account|password|subscri|member|terms|登[录陆]|注册|[账帐]号|密码|协议|会员",
            |name| Problem::from(ReaderProblem::PageLogin { name }),
        ),
        wording(
            "^(please|you (need to|must)) (enable|turn on) javascript
            ^javascript is (required|disabled|not (available|enabled))
            ^this (site|website|page|app|application) (requires|needs) javascript
            ^we're sorry,? but .{0,80}without javascript
            (请|您?需要|必须).{0,10}(启用|开启|打开).{0,8}javascript",
            "javascript|browser|enable|loading|浏览器|加载",
            |name| Problem::from(ReaderProblem::PageNeedsScripts { name }),
        ),
    ]
});

/// `text` is the main text that was found, which may be empty.
pub(super) fn wall(dom: &Dom, outline: &Outline, title: &str, text: &str, name: &str) -> Option<Problem> {
    if text.len() > LONGEST_WALL {
        return None;
    }
    let prose: Vec<String> = sentences(text).filter(|line| is_prose(line)).collect();
    // Demands in banners and <noscript> count only when the page has nothing else to say.
    let everything = outline.blocks.iter().map(|block| &*block.text).chain([title]);
    let is_empty = text.is_empty() || (text.len() < LABEL && LOADING.is_match(&text.to_lowercase()));
    let is_heading = || outline.blocks.iter().any(|block| matches!(block.kind, Kind::Heading(_)) && block.text == text);
    let is_bare = is_empty || title.contains(text) || is_heading();
    let said: Vec<String> = if is_bare { everything.flat_map(sentences).collect() } else { sentences(text).collect() };
    let length = |lines: &mut dyn Iterator<Item = &String>| lines.map(String::len).sum::<usize>();
    let is_mostly = |wording: &Wording| {
        let mut other = prose.iter().filter(|line| !wording.demand.is_match(line) && !wording.topic.is_match(line));
        length(&mut other) * 3 <= length(&mut prose.iter())
    };
    let speaks_to_visitor = |wording: &Wording| {
        let mut direct = prose.iter().filter(|line| wording.demand.is_match(line) || VISITOR.is_match(line));
        length(&mut direct) * 2 >= length(&mut prose.iter())
    };
    let is_demanded = |wording: &&Wording| said.iter().any(|line| wording.demand.is_match(line));
    if let Some(wording) = WORDINGS.iter().filter(is_demanded).find(|it| is_mostly(it) && speaks_to_visitor(it)) {
        return Some((wording.problem)(name.into()));
    }
    let [.., login, _] = &*WORDINGS;
    let has = |selector| dom.select_single(selector).exists();
    if text.len() < LABEL * 8
        && is_mostly(login)
        && login.topic.is_match(&title.to_lowercase())
        && has("input[type=password]")
    {
        return Some(ReaderProblem::PageLogin { name: name.into() }.into());
    }
    (is_empty && has("script")).then(|| Problem::from(ReaderProblem::PageNeedsScripts { name: name.into() }))
}

static VISITOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u:\b)(you|your|we|our|please)(?-u:\b)|您|你|我们|请"));
static LOADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(loading|please wait|(页面)?(正在加载中?|加载中))[.…。 ]*$"));

/// An article quotes a wall's words; the wall says them.
static QUOTATION: LazyLock<Regex> = LazyLock::new(|| pattern("[“「][^”」]*[”」]"));

/// Each line of `text` is an alternative.
fn pattern(text: &str) -> Regex {
    Regex::new(&text.lines().map(str::trim).collect::<Vec<_>>().join("|")).expect("the pattern is valid")
}

fn sentences(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split_inclusive(['\n', '!', '?', '。', '！', '？']).flat_map(|part| part.split_inclusive(". "));
    parts.map(|part| QUOTATION.replace_all(part.trim(), "").to_lowercase().replace('’', "'"))
}

fn is_prose(sentence: &str) -> bool {
    sentence.len() >= LABEL || (sentence.ends_with(['.', '。']) && !sentence.ends_with(".."))
}
