//! Where a computed number came from.

use super::*;

#[test]
fn a_computation_does_not_launder_a_number() {
    let computations = [
        "1957 - 1793 = 164",
        "42.7 = 42.7",
        "price = 8.5\n40 * price = 340",
        "340 / 12 ≈ 28.3333333333",
        "share = 42.7",
    ];
    check_with(
        &computations,
        &[
            ("It worked for 164 years [5].", "Match"),
            ("It worked for 164 years.", "Match"),
            ("Otters live for 28 years.", "Uncited"),
            ("Its working life spanned 164 years [1][5].", "Match"),
            ("It worked for 165 years [5].", "Unsupported, Number 165 years"),
            ("Some 42.7% of visitors return [6].", "Unsupported, Assumed 42.7, Number 42.7%"),
            ("Some 42.7% of visitors return [9].", "Unsupported, Assumed 42.7, Number 42.7%"),
            ("40 tickets cost $340 [7].", "Partial, Assumed 8.5"),
            ("That is 28.33 a month [8].", "Partial, Assumed 8.5"),
        ],
    );
}

#[test]
fn a_made_up_number_is_assumed_however_a_program_spells_it() {
    let cases = [
        ("print(8_300_000 / 2)", "Partial, Assumed 8_300_000"),
        ("people = 8.3e6\nprint(people / 2)", "Partial, Assumed 8.3e6"),
        ("print(83 * 100000 / 2)", "Partial, Assumed 83"),
        ("print(5 * 830 * 1000)", "Partial, Assumed 830"),
        (
            "df = pd.read_csv('uploads/towns.csv')\nplt.savefig('a.png', dpi=300)\nprint(df[df.area > 2500].head(20).people.sum())",
            "Match",
        ),
    ];
    for (code, expected) in cases {
        check_with(&[&format!("{code}\nOutput:\n4150000")], &[("The total is 4.15 million [5].", expected)]);
    }
    check_with(&["8 * 1000 * 1000 = 8000000"], &[("It has 8 million people [5].", "Partial, Assumed 8, Assumed 1000")]);
    check_with(&["365 * 24 = 8760"], &[("It runs for 8,760 hours [5].", "Match")]);
}

#[test]
fn a_made_up_number_stays_assumed_through_files_and_queries() {
    let program = "open('towns.csv', 'w').write('town,people\\nAsh,' + str(8300000))";
    let table = format!("{program}\nOutput:\nTable towns: 1 row\ntown | people\nAsh | 8300000");
    let query = "SELECT people * 2 AS doubled FROM towns\nOutput:\nTable result_1: 1 row\ndoubled\n16600000";
    let mut sources = snapshots([(SourceKind::Table, &*table), (SourceKind::Table, query)]);
    (sources[0].title, sources[1].title) = ("towns".into(), "result_1".into());
    check_in(&Checker::new(&sources, ""), &[("Doubled, it is 16.6 million [2].", "Partial, Assumed 8300000")]);

    let sources = snapshots([(SourceKind::Computation, "print(int(open('note.txt').read()) // 2)\nOutput:\n4150000")]);
    let mut checker = Checker::new(&sources, "");
    check_in(&checker, &[("Half of it is 4,150,000 [1].", "Match")]);
    checker = Checker::new(&sources, "");
    checker.written_files = vec![WrittenFile { path: "note.txt".into(), text: "8300000".into(), is_by_program: false }];
    check_in(&checker, &[("Half of it is 4,150,000 [1].", "Partial, Assumed 8300000")]);
}

#[test]
fn a_figure_in_the_question_does_not_outvote_the_source() {
    let sources = session(&["1960 - 1793 = 167"]);
    check_in(
        &Checker::new(&sources, "The mill closed in 1960. How long did it work?"),
        &[
            ("The mill closed in 1960, after 167 years [1][5].", "Unsupported, Conflict 1960 / 1957"),
            ("The mill closed in 1960, after 167 years [5].", "Unsupported, Conflict 1960 / 1957"),
        ],
    );
}

#[test]
fn an_assumption_that_the_answer_states_is_no_fault() {
    check_with(
        &["40 * 8.5 = 340"],
        &[
            ("Assuming $8.50 a ticket, 40 tickets cost $340 [5].", "Assumption"),
            ("Historians assume $8.50 a ticket, so 40 tickets cost $340 [5].", "Partial, Assumed 8.5"),
        ],
    );
}

#[test]
fn a_printed_figure_keeps_its_label_and_its_sign() {
    let run = "print(pd.read_csv('uploads/a.csv').summary())\nOutput:\nmean: 52.4\nmedian: 47.9\nchange: -13.5";
    check_with(
        &[run],
        &[
            ("The median is 47.9 [5].", "Match"),
            ("The mean is 47.9 [5].", "Unsupported, Conflict 47.9 / 52.4"),
            ("It rose by 13.5 [5].", "Unsupported, Conflict rose by 13.5 / -13.5"),
            ("It fell by 13.5 [5].", "Match"),
        ],
    );
}
