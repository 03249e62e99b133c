//! Listing, trying and changing the servers. A change answers with the servers as they then stand.

use std::collections::BTreeSet;

use footnote_mcp::{Pasted, RemoteTool, Target, parse_pasted};
use footnote_protocol::mcp::{McpForm, McpServer, McpState, McpTool, Permission};
use footnote_protocol::settings::McpSettings;
use footnote_protocol::{AgentProblem, McpProblem, Result, abridged};
use footnote_store::keys;
use footnote_store::settings::Change;
use secrecy::{ExposeSecret, SecretString};

use super::names::{key_name, offered_name, shown_description};
use super::recipient::{recipient, target};
use super::secrets::{with_secrets, written};
use super::servers::{McpServers, START_DEADLINE};
use super::{inline, permission};

const NAME_CHARS: usize = 100;

impl McpServers {
    pub fn list(&self) -> Result<Vec<McpServer>> {
        let shown = |(name, server): (String, McpSettings)| {
            let secrets: BTreeSet<String> = written(&server).1.keys().chain(&server.secrets).cloned().collect();
            let McpSettings { command, args, url, enabled: is_on, .. } = server;
            McpServer { name, command, args, url, secrets: secrets.into_iter().collect(), is_on }
        };
        Ok(self.config.settings()?.mcp.into_iter().map(shown).collect())
    }

    /// Connects if need be. A server that is switched off is not started, and shows no tools.
    pub async fn state(&self, name: &str, restart: bool) -> Result<McpState> {
        if restart {
            self.pool.end(name);
        }
        self.state_of(name, self.listed(name).await)
    }

    pub async fn set_permission(&self, name: &str, tool: &str, permission: Permission) -> Result<McpState> {
        let tools = self.listed(name).await?;
        let Some(found) = tools.iter().find(|listed| listed.name == tool) else {
            let known = tools.iter().map(|tool| tool.name.as_str()).collect::<Vec<_>>().join(", ");
            return Err(AgentProblem::UnknownTool { tool: tool.into(), known }.into());
        };
        permission::save(&self.config, name, found, permission)?;
        self.state_of(name, Ok(tools))
    }

    /// A secret is bound to its command line. One that the user keeps while editing the arguments goes with them.
    pub async fn save(&self, mut form: McpForm) -> Result<Vec<McpServer>> {
        let known = self.config.settings()?.mcp.remove(&form.name);
        if let Some(old) =
            known.as_ref().filter(|old| old.command.trim() == form.command.trim() && old.args != form.args)
            && let Ok(server) = with_secrets(&self.config, &form.name, old).await
        {
            for (secret, value) in server.secrets.iter().filter(|(secret, _)| old.secrets.contains(secret)) {
                let is_saved = keys::from_environment(&key_name(&form.name, secret)).is_none();
                if let Some(kept) = form.secrets.get_mut(secret).filter(|_| is_saved) {
                    kept.get_or_insert_with(|| value.expose_secret().into());
                }
            }
        }
        self.save_servers(vec![Pasted { form, is_on: known.is_none_or(|known| known.enabled), cwd: None }]).await
    }

    pub async fn import(&self, json: &str) -> Result<Vec<McpServer>> {
        let (servers, known) = (parse_pasted(json)?, self.config.settings()?.mcp);
        for Pasted { form, .. } in &servers {
            let (mut args, mut url) = (form.args.clone(), form.url.clone());
            inline::take_out(&mut args, &mut url);
            // Pasting the same server again only renews its secrets.
            if known
                .get(&form.name)
                .is_some_and(|old| (&old.command, &old.args, &old.url) != (&form.command, &args, &url))
            {
                return Err(McpProblem::Exists { server: form.name.clone() }.into());
            }
        }
        self.save_servers(servers).await
    }

    pub async fn remove(&self, name: &str) -> Result<Vec<McpServer>> {
        let server = self.settings_of(name)?;
        self.config.edit(&[(&["mcp", name], None)])?;
        self.pool.end(name);
        self.forget_secrets(name, &[inline::names_in(&server.args, &server.url), server.secrets].concat()).await;
        self.list()
    }

    pub fn switch(&self, name: &str, on: bool) -> Result<Vec<McpServer>> {
        self.settings_of(name)?;
        self.config.edit(&[(&["mcp", name, "enabled"], (!on).then(|| false.into()))])?;
        self.pool.keep_only(&self.config.settings()?);
        self.list()
    }

    fn settings_of(&self, name: &str) -> Result<McpSettings> {
        self.config.settings()?.mcp.remove(name).ok_or_else(|| McpProblem::Unknown { server: name.into() }.into())
    }

    async fn listed(&self, name: &str) -> Result<Vec<RemoteTool>> {
        let server = self.settings_of(name)?;
        if server.enabled { Ok(self.reach(name, &server, START_DEADLINE).await?.1) } else { Ok(Vec::new()) }
    }

    fn state_of(&self, name: &str, listed: Result<Vec<RemoteTool>>) -> Result<McpState> {
        let server = self.settings_of(name)?;
        let tools = listed.iter().flatten().map(|tool| McpTool {
            name: tool.name.clone(),
            offered_as: offered_name(name, &tool.name),
            description: shown_description(tool),
            permission: permission::of(&server, tool),
        });
        Ok(McpState { tools: tools.collect(), problem: listed.err(), log: self.pool.log(name) })
    }

    /// Nothing is saved unless all are valid. The settings go first, so that with no keychain the secrets can still
    /// come from the environment.
    async fn save_servers(&self, mut servers: Vec<Pasted>) -> Result<Vec<McpServer>> {
        let (known, mut checked) = (self.config.settings()?.mcp, Vec::new());
        for server in &mut servers {
            let taken = inline::take_out(&mut server.form.args, &mut server.form.url);
            checked.push((&*server, validate(&server.form, known.contains_key(&server.form.name))?, taken));
        }
        for (server, target, _) in &checked {
            self.write_server(server, target, &known.get(&server.form.name).cloned().unwrap_or_default())?;
            self.pool.end(&server.form.name);
        }
        for (Pasted { form, .. }, _, taken) in checked {
            let (old, saved) = (known.get(&form.name).cloned().unwrap_or_default(), self.settings_of(&form.name)?);
            let (mut dropped, named) = (old.secrets, inline::names_in(&saved.args, &saved.url));
            dropped.extend(inline::names_in(&old.args, &old.url));
            dropped.retain(|secret| !form.secrets.contains_key(secret) && !named.contains(secret));
            self.forget_secrets(&form.name, &dropped).await;
            inline::store(&self.config, &form.name, &saved, taken).await?;
            for (secret, value) in &form.secrets {
                let Some(value) = value.as_deref().map(SecretString::from) else { continue };
                let (whole, _) = inline::put_back(&self.config, &form.name, &saved).await?;
                let (key, recipient) = (key_name(&form.name, secret), recipient(&target(&form.name, &whole)?));
                self.config.keychain(&key, move |home, key| keys::set(home, key, Some(&recipient), &value)).await?;
            }
            // It may have been started meanwhile, with the secrets of before.
            self.pool.end(&form.name);
        }
        self.list()
    }

    fn write_server(&self, Pasted { form, is_on, cwd }: &Pasted, new: &Target, old: &McpSettings) -> Result<()> {
        let name = form.name.as_str();
        let previous = target(name, old).ok();
        let is_same = previous.as_ref().is_some_and(|previous| recipient(previous) == recipient(new));
        let is_program = matches!(new, Target::Program { .. });
        // Variables that were written by hand outlast a change of arguments, but no header goes to another origin.
        let keeps_written = is_same || is_program && old.command.trim() == form.command.trim();
        let (table, by_hand) = written(old);
        let stays =
            |secret: &String| keeps_written && by_hand.contains_key(secret) && form.secrets.get(secret) == Some(&None);
        let secrets: Vec<&String> = form.secrets.keys().filter(|secret| !stays(secret)).collect();
        let unwritten = by_hand.keys().filter(|secret| !stays(secret)).map(|secret| ["mcp", name, table, secret]);
        let granted = old.tools.iter().filter(|(_, saved)| !is_same && permission::is_grant(saved));
        let removed: Vec<_> = unwritten.chain(granted.map(|(tool, _)| ["mcp", name, "tools", tool])).collect();

        let text = |value: &str| Some(value.trim()).filter(|value| !value.is_empty()).map(Into::into);
        let paths = ["command", "args", "url", "secrets", "enabled", "cwd"].map(|key| ["mcp", name, key]);
        let mut changes: Vec<Change<'_>> = vec![
            (&paths[0], text(&form.command)),
            (&paths[1], (is_program && !form.args.is_empty()).then(|| form.args.iter().collect())),
            (&paths[2], text(&form.url)),
            (&paths[3], (!secrets.is_empty()).then(|| secrets.into_iter().collect())),
            (&paths[4], (!is_on).then(|| false.into())),
        ];
        changes.extend(cwd.as_ref().map(|folder| (&paths[5][..], text(folder))));
        changes.extend(removed.iter().map(|path| (&path[..], None)));
        self.config.edit(&changes)
    }

    /// With no keychain there is nothing to forget.
    async fn forget_secrets(&self, name: &str, secrets: &[String]) {
        for secret in secrets {
            if let Err(problem) = self.config.delete_key(&key_name(name, secret)).await {
                tracing::warn!(server = name, error = problem.code(), "mcp secret not deleted");
                return;
            }
        }
    }
}

fn validate(form: &McpForm, is_known: bool) -> Result<Target> {
    let is_odd =
        |secret: &&String| secret.is_empty() || !secret.chars().all(|c| c.is_ascii_graphic() && !"=:".contains(c));
    if !is_known && (form.name.is_empty() || abridged(&form.name, NAME_CHARS) != form.name) {
        return Err(McpProblem::NameInvalid { name: form.name.clone() }.into());
    } else if let Some(odd) = form.secrets.keys().find(is_odd) {
        // What follows the sign is probably the secret itself.
        return Err(McpProblem::NameInvalid { name: odd.split_inclusive(['=', ':']).take(1).collect() }.into());
    }
    let McpForm { command, args, url, .. } = form.clone();
    target(&form.name, &McpSettings { command, args, url, ..McpSettings::default() })
}
