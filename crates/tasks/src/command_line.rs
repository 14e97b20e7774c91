//! The command line's names for settings and actions.
//!
//! They are here, and not in the binary, because a search's page quotes commands whichever front
//! end wrote it.

use cellwright_base::{Action, Setting, Vocabulary};
use cellwright_life::{Scan, Soups, Symmetry};

/// Names settings as flags, and actions as commands.
#[derive(Clone, Copy, Debug)]
pub struct CommandLine;

impl CommandLine {
    /// The command that films an object.
    pub fn run_object(self, name: &str, output: &str) -> String {
        format!("cellwright life run --pattern {name} --steps 40 -o {output}")
    }

    /// The command that runs one soup of the list that `flags` give.
    pub fn run_soup(self, flags: &str, number: &str, steps: u64, output: &str) -> String {
        format!("cellwright life run {flags} --soup {number} --steps {steps} -o {output}")
    }

    /// The flags that give a census's soups, without those that are as usual.
    pub fn soup_flags(self, soups: &Soups) -> String {
        let usual = Soups::new(soups.rule, soups.seed).settings();
        let mut flags = Vec::new();
        for stated @ (setting, value) in &soups.settings() {
            let is_needed = match setting {
                Setting::Rule | Setting::Seed => true,
                Setting::MaxGenerations => false,
                _ => !usual.contains(stated),
            };
            if is_needed {
                flags.push(self.value(*setting, value));
            }
        }
        flags.join(" ")
    }

    /// The flags that give a scan's soups, with a place for the rule.
    pub fn scan_flags(self, scan: &Scan) -> String {
        format!("--rule RULE --seed {} --symmetry {}", scan.seed(), Symmetry::MIXED)
    }
}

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
