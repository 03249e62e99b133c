//! The native menus. The page carries out what is chosen, and has the same keys for it.

use footnote_protocol::Language;
use footnote_protocol::window::MenuCommand::{self, *};
use tauri::menu::{AboutMetadata, Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Manager, Result, WebviewWindow, Wry};

use crate::events::WindowEvent;

/// There the menu bar is the app's and not a window's, and has two more menus.
const IS_MAC: bool = cfg!(target_os = "macos");
/// GTK has no item of its own for it.
const QUIT: &str = "quit";

pub fn install(window: &WebviewWindow, language: Language) -> Result<()> {
    let menu = Menus { app: window.app_handle(), language }.bar()?;
    if IS_MAC { window.app_handle().set_menu(menu) } else { window.set_menu(menu) }.map(drop)
}

pub fn on_choice(app: &AppHandle, event: MenuEvent) {
    if let Ok(command) = event.id().0.parse::<MenuCommand>() {
        command.send(app);
    } else if event.id() == QUIT {
        app.exit(0);
    }
}

fn keys(command: MenuCommand) -> Option<&'static str> {
    Some(match command {
        NewSession => "CmdOrCtrl+N",
        Attach => "CmdOrCtrl+O",
        Export => "CmdOrCtrl+E",
        Settings => "CmdOrCtrl+,",
        Find => "CmdOrCtrl+F",
        FindNext => "CmdOrCtrl+G",
        FindPrevious => "CmdOrCtrl+Shift+G",
        SearchHistory => "CmdOrCtrl+K",
        ToggleSidebar => "CmdOrCtrl+B",
        Library => "CmdOrCtrl+L",
        ZoomIn => "CmdOrCtrl+=",
        ZoomOut => "CmdOrCtrl+-",
        ZoomReset => "CmdOrCtrl+0",
        Shortcuts => "CmdOrCtrl+/",
        Import | BackUp | Activity | Doctor => return None,
    })
}

type Builder<'a> = SubmenuBuilder<'a, Wry, AppHandle>;

struct Menus<'a> {
    app: &'a AppHandle,
    language: Language,
}

impl<'a> Menus<'a> {
    fn bar(&self) -> Result<Menu<Wry>> {
        let file = self.with(self.menu("file"), &[&[NewSession, Attach], &[Export, BackUp, Import]])?.separator();
        let view = &[&[ToggleSidebar, Library, Activity][..], &[ZoomIn, ZoomOut, ZoomReset]];
        let (edit, view) = (self.edit()?, self.with(self.menu("view"), view)?);
        let help = self.with(self.menu("help"), &[&[Shortcuts, Doctor]])?;
        let menus = if IS_MAC {
            let window = self.menu("window").minimize_with_text(self.say("minimize"));
            let view = view.separator().fullscreen_with_text(self.say("fullscreen"));
            vec![self.application()?, file.close_window_with_text(self.say("close")), edit, view, window, help]
        } else {
            let quit = MenuItem::with_id(self.app, QUIT, self.say(QUIT), true, Some("Ctrl+Q"))?;
            vec![self.with(file, &[&[Settings]])?.item(&quit), edit, view, self.with_about(help.separator())]
        };
        let bar = Menu::new(self.app)?;
        menus.into_iter().try_for_each(|menu| bar.append(&menu.build()?)).map(|()| bar)
    }

    fn application(&self) -> Result<Builder<'a>> {
        let menu = self.with_about(SubmenuBuilder::new(self.app, "Footnote")).separator();
        Ok(self
            .with(menu, &[&[Settings]])?
            .separator()
            .services_with_text(self.say("services"))
            .separator()
            .hide_with_text(self.say("hide"))
            .hide_others_with_text(self.say("hide_others"))
            .separator()
            .quit_with_text(self.say(QUIT)))
    }

    fn edit(&self) -> Result<Builder<'a>> {
        let menu = self
            .menu("edit")
            .undo_with_text(self.say("undo"))
            .redo_with_text(self.say("redo"))
            .separator()
            .cut_with_text(self.say("cut"))
            .copy_with_text(self.say("copy"))
            .paste_with_text(self.say("paste"))
            .select_all_with_text(self.say("select_all"))
            .separator();
        self.with(menu, &[&[Find, FindNext, FindPrevious], &[SearchHistory]])
    }

    fn with_about(&self, menu: Builder<'a>) -> Builder<'a> {
        let about = AboutMetadata {
            name: Some("Footnote".into()),
            version: Some(env!("CARGO_PKG_VERSION").into()),
            comments: Some(self.say("tagline")),
            license: Some(env!("CARGO_PKG_LICENSE").into()),
            icon: self.app.default_window_icon().map(|icon| icon.clone().to_owned()),
            ..AboutMetadata::default()
        };
        menu.about_with_text(self.say("about"), Some(about))
    }

    /// With a line between each group and the next.
    fn with(&self, mut menu: Builder<'a>, groups: &[&[MenuCommand]]) -> Result<Builder<'a>> {
        for (position, group) in groups.iter().enumerate() {
            menu = if position > 0 { menu.separator() } else { menu };
            for &command in *group {
                let name = <&str>::from(command);
                menu = menu.item(&MenuItem::with_id(self.app, name, self.say(name), true, keys(command))?);
            }
        }
        Ok(menu)
    }

    fn menu(&self, name: &str) -> Builder<'a> {
        let title = self.say(name);
        // macOS has no Alt letters, and would show the brackets in which Chinese gives them.
        SubmenuBuilder::new(self.app, title.split('(').next().filter(|_| IS_MAC).unwrap_or(&title))
    }

    fn say(&self, name: &str) -> String {
        self.language.say(&format!("menu-{name}"), &serde_json::Value::Null)
    }
}
