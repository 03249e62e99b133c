//! A model's Python, in the sandbox, over the session's workspace.

use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_protocol::settings::PythonSettings;
use footnote_protocol::{Exhibit, Result, Title, abridged};
use footnote_sandbox::{Run, Runner};
use footnote_services::material::{Material, both_ends, quoted};
use footnote_setup::blocking;
use footnote_store::UPLOADS;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::{WorkspaceTurn, listed_files};

const OUTPUT_CHARS: usize = 4000;
const ERROR_CHARS: usize = 2000;

pub struct RunPython {
    runner: Runner,
    seconds: u64,
    turn: WorkspaceTurn,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Print what you need.
    code: String,
}

impl RunPython {
    pub fn new(runner: Runner, settings: &PythonSettings, turn: WorkspaceTurn) -> Self {
        Self { runner, seconds: settings.timeout_seconds, turn }
    }

    fn libraries(&self) -> String {
        let others = self.runner.libraries.iter().take(20).map(|library| format!(", {library}"));
        format!("the standard library{}", others.collect::<String>())
    }
}

impl Tool for RunPython {
    type Input = Input;
    const NAME: &str = "run_python";
    const TITLE: Title = Title::new("tool-run_python");
    const DESCRIPTION: &str = "Runs Python offline, for what SQL and calculate cannot do. Only files last between \
        calls. Attachments are in uploads/, tables at tables/NAME.csv. New CSVs become tables; figures are shown.";
    const READS: Reads = Reads::Session;
    const GUESTS: Guests = Guests::Refused;
    const IS_BASIC: bool = true;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    fn description(&self) -> String {
        format!("{} It has {} seconds, and only {}.", Self::DESCRIPTION, self.seconds, self.libraries())
    }

    fn policy(&self) -> Policy {
        // The sandbox keeps the time, and a call may first wait for others. Mending a program takes a few tries.
        Policy {
            deadline: Duration::from_secs(self.seconds.saturating_add(30).min(86_400) * 16),
            failures: 6,
            ..Policy::default()
        }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let _alone = self.turn.lock().await;
        let workspace = call.workspace()?;
        workspace.make_folder(UPLOADS)?;
        let (tables, code) = (call.tables()?, input.code.trim().to_owned());
        let (store, program) = (tables.clone(), code.clone());
        let cautions = blocking(move || store.lay_out_for(&program)).await?;
        let before = workspace.files()?;
        let Run { output, errors, problem } = self.runner.run(&input.code, workspace.path()).await?;
        let after = workspace.files()?;
        let saved =
            after.iter().filter(|(path, now)| before.get(*path) != Some(now)).map(|(path, _)| path.clone()).collect();

        let (chars, mut result) = (OUTPUT_CHARS.min(call.budget), Output { saved, ..Output::default() });
        let printed = if output.trim().is_empty() { "(nothing was printed)" } else { output.trim_end() };
        if problem.is_none() {
            let mut material = Material::run(input.code.trim(), printed, chars);
            material.snapshot.title = format!("Python: {}", abridged(&input.code, 70));
            result.materials.push(material);
            let (paths, chars) = (result.saved.clone(), call.budget / 3);
            let written = blocking(move || tables.written_by(&code, &paths, chars)).await?;
            result.exhibits.extend(written.iter().map(|table| Exhibit::Table { name: table.snapshot.title.clone() }));
            result.materials.extend(written);
            result.remark = cautions.iter().map(|caution| format!("Note: {caution}\n")).collect();
        } else if !output.trim().is_empty() {
            result.remark = format!("Printed before that:\n{}\n", quoted(&output, &both_ends(&output, chars)));
        }
        if !errors.trim().is_empty() {
            result.remark +=
                &format!("Errors:\n{}\n", quoted(&errors, &both_ends(&errors, ERROR_CHARS.min(call.budget))));
        }
        if errors.contains("FileNotFoundError") {
            result.remark += &format!("The workspace holds: {}.\n", listed_files(&after));
        } else if errors.contains("ModuleNotFoundError") {
            result.remark += &format!("Nothing can be installed. There is only {}.\n", self.libraries());
        }
        result.exhibits.insert(0, Exhibit::Printout { output, errors });
        Ok(Output { error: problem, ..result })
    }
}
