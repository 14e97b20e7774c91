//! The command line's names for settings and actions.
//!
//! They are here, and not in the binary, because a search's page quotes commands whichever front
//! end wrote it.

use cellwright_base::{Action, Setting, Vocabulary};

/// Names settings as flags, and actions as commands.
#[derive(Clone, Copy, Debug)]
pub struct CommandLine;

impl Vocabulary for CommandLine {
    fn setting(&self, setting: Setting) -> String {
        match setting {
            Setting::Output | Setting::Checkpoint => "-o".into(),
            Setting::Statistics => "--stats".into(),
            _ => format!("--{}", setting.name().replace('_', "-")),
        }
    }

    fn action(&self, action: Action) -> String {
        let command = match action {
            Action::ListPatterns => "life patterns",
            Action::ListRules => "life rules",
            Action::Run => "life run",
            Action::Census => "life census",
            Action::Scan => "life scan",
            Action::Solve => "maze solve",
        };
        format!("`cellwright {command}`")
    }
}
