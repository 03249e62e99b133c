//! What ordinary code can do.

use std::fs;
use std::os::unix::fs::MetadataExt;

use footnote_protocol::PythonProblem;

use super::Desk;

pub async fn code_runs_as_in_a_notebook(desk: &Desk) {
    let usual = ["numpy", "pandas", "matplotlib", "scipy", "sympy", "openpyxl", "PIL", "docx"];
    assert_eq!(desk.runner().await.libraries[..8], usual);
    let sums = "import sympy, scipy.linalg, openpyxl, PIL.Image, docx, sys
x = sympy.Symbol('x')
print(sympy.integrate(x**2, x), 'matplotlib' in sys.modules)
open('helper.py', 'w').write('kept = \"留下\"')
sympy.fibonacci(50)";
    assert_eq!(desk.output(sums).await, "x**3/3 False\n12586269025\n");

    let run = desk.run("import helper, json\nprint(helper.kept, 'x' in globals())\njson.loads('')").await;
    assert_eq!(
        (run.output.as_str(), run.problem),
        ("留下 False\n", Some(PythonProblem::CodeFailed { status: 1 }.into()))
    );
    let start = "Traceback (most recent call last):\n  File \"<code>\", line 3, in <module>\n    json.loads('')\n";
    assert!(run.errors.contains(start) && run.errors.matches("File ").count() == 1, "{}", run.errors);
    assert!(run.errors.ends_with("JSONDecodeError: Expecting value: line 1 column 1 (char 0)\n"), "{}", run.errors);

    let run = desk.run("print('never')\nif").await;
    assert!(run.output.is_empty() && run.errors.starts_with("  File \"<code>\", line 2"), "{run:?}");
    assert_eq!(desk.run("import sys; sys.exit(3)").await.problem, Some(PythonProblem::CodeFailed { status: 3 }.into()));
    let pool = "import multiprocessing
def double(n): return 2 * n
with multiprocessing.Pool(2) as pool: print(pool.map(double, [1, 2]))
'hidden';";
    assert_eq!(desk.output(&format!("# {}\n{pool}", "长".repeat(100_000))).await, "[2, 4]\n");

    assert_eq!(desk.files(""), ["helper.py", "uploads"]);
    let owner = |name| fs::metadata(desk.path(name)).unwrap().uid();
    assert_eq!(owner("helper.py"), owner(""));
}

pub async fn figures_become_files(desk: &Desk) {
    fs::write(desk.path("uploads/销售.csv"), "季度,销量\n一,3\n二,4\n").unwrap();
    let four = "import pandas as pd, matplotlib
matplotlib.use('Agg')
import matplotlib.pyplot as plt
sales = pd.read_csv('uploads/销售.csv')
sales.plot.bar(x='季度', title='季度销量'); plt.show()
plt.plot([-1, 2]); plt.title('函数 $x^2$ 的图像', fontweight='bold'); plt.show()
plt.rcParams['font.sans-serif'] = ['SimHei']
plt.figure(); plt.plot([-1, 2]); plt.xlabel('时间')
plt.rcParams['font.family'] = 'Microsoft YaHei'
plt.figure(); plt.pie([1, 2], labels=['苹果', '香蕉'])
print(sales['销量'].sum(), pd.Timestamp('2024-01-01', tz='UTC').tz_convert('Asia/Shanghai').hour)";
    // A missing glyph would be a warning.
    assert_eq!(desk.output(four).await, "7 8\n");
    assert_eq!(desk.files("figures"), [1, 2, 3, 4].map(|number| format!("figure-{number}.png")));
    let first = fs::read(desk.path("figures/figure-1.png")).unwrap();
    assert!(first.starts_with(b"\x89PNG"));

    let saved = "import logging, io
log = io.StringIO(); logging.basicConfig(stream=log, level='INFO')
import matplotlib.pyplot as plt
plt.plot([1, 2]); plt.savefig('mine.png'); plt.show()
plt.figure(); plt.show()
plt.plot([1, 2]); plt.savefig('mine.png'); plt.clf(); plt.plot([2, 1]); plt.savefig('/tmp/lost.png')
import footnote_figures, matplotlib.font_manager as fonts
weights = {font.weight for font in fonts.fontManager.ttflist if font.name == footnote_figures.chinese_fonts()[0]}
'generated new fontManager' in log.getvalue(), weights";
    assert_eq!(desk.output(saved).await, "(False, {400})\n");
    assert_eq!((desk.files("figures").len(), fs::read(desk.path("figures/figure-1.png")).unwrap()), (5, first));
    assert_eq!(desk.files(""), ["figures", "mine.png", "uploads"]);
}
