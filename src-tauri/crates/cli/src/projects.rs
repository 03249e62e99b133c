//! `project`.

use std::path::PathBuf;

use clap::Subcommand;
use footnote_engine::Engine;
use footnote_protocol::Result;
use footnote_protocol::project::{Project, ProjectView};
use serde_json::{Value, json};

use crate::console::{Console, Exit};
use crate::{exporting, library};

#[derive(Subcommand)]
pub enum ProjectCommand {
    /// Begin a project
    Create {
        name: String,
        /// Standing instructions for its questions
        #[arg(long, value_name = "TEXT", default_value = "")]
        instructions: String,
    },
    /// Delete a project. Your files are not touched
    Delete {
        name: String,
        /// Delete its sessions too [default: ask, or keep them if there is no terminal]
        #[arg(long)]
        with_sessions: bool,
    },
    /// List the projects
    List,
    /// Index files, folders or files of references for a project
    Add {
        name: String,
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Take files or folders out of a project
    Remove {
        name: String,
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Save a project with its documents and sessions, for `import`
    Export {
        name: String,
        #[arg(short, long, value_name = "FILE.zip")]
        output: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

pub async fn project(engine: &Engine, console: Console, action: ProjectCommand) -> Result<Exit> {
    let documents_of =
        async |name: &str| engine.library.project(name).await.map(|found| engine.library.within(Some(found.id)));
    let done = |message: &str, name: &str| {
        Ok(console.result(&json!({ "ok": true, "name": name }), &console.say(message, json!({ "name": name }))))
    };
    match action {
        ProjectCommand::Create { name, instructions } => {
            let project = engine.library.save_project(Project { id: String::new(), name, instructions }).await?;
            done("terminal-project-created", &project.name)
        }
        ProjectCommand::Delete { name, with_sessions } => {
            let count = engine.sessions.in_project(&engine.library.project(&name).await?.id)?.len();
            let question = console.say("terminal-project-sessions", json!({ "count": count }));
            engine.delete_project(&name, with_sessions || count > 0 && console.confirm(&question).await).await?;
            done("terminal-project-deleted", &name)
        }
        ProjectCommand::List => list(engine, console).await,
        ProjectCommand::Add { name, paths } => library::add(engine, &documents_of(&name).await?, console, &paths).await,
        ProjectCommand::Remove { name, paths } => library::remove(&documents_of(&name).await?, console, &paths).await,
        ProjectCommand::Export { name, output, force } => {
            let path = output.display().to_string();
            exporting::require_free(&output, force)?;
            let left_out = engine.export_project(&name, &output).await?;
            let text = console.say("terminal-exported", json!({ "path": path }));
            Ok(exporting::conclude(console, json!({ "files": [path] }), &text, &left_out))
        }
    }
}

async fn list(engine: &Engine, console: Console) -> Result<Exit> {
    let (mut projects, mut lines) = (Vec::new(), Vec::new());
    for view in engine.library.view().await?.projects {
        let ProjectView { project: Project { id, name, .. }, documents, .. } = &view;
        let sessions: Vec<String> =
            engine.sessions.in_project(id)?.into_iter().map(|summary| summary.session).collect();
        lines.push(
            console
                .say("terminal-project", json!({ "name": name, "documents": documents, "sessions": sessions.len() })),
        );
        let files = library::all(&engine.library.within(Some(id.clone()))).await?;
        let mut project = json!(view);
        project["files"] = files.iter().map(|document| library::document_json(console, document)).collect();
        project["sessions"] = json!(sessions);
        projects.push(project);
    }
    lines.extend(lines.is_empty().then(|| console.say("terminal-no-projects", Value::Null)));
    Ok(console.result(&json!({ "projects": projects }), &lines.join("\n")))
}
