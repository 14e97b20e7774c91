//! Sentences that name settings without knowing what the front end calls them.

use std::fmt;

use crate::{Action, RustNames, Setting, Vocabulary};

/// Builds a [`Message`] from string literals, which are format strings, and other [`Part`]s.
///
/// ```
/// use cellwright_base::{Setting, message};
///
/// let most = 48;
/// let remedy = message!("give ", Setting::Region, " sides from 1 to {most}");
/// assert_eq!(remedy.to_string(), "give `region` sides from 1 to 48");
/// ```
#[macro_export]
macro_rules! message {
    (@add $message:expr;) => { $message };
    (@add $message:expr; $text:literal $(, $($rest:tt)*)?) => {
        $crate::message!(@add $message.and(format!($text)); $($($rest)*)?)
    };
    (@add $message:expr; $part:expr $(, $($rest:tt)*)?) => {
        $crate::message!(@add $message.and($part); $($($rest)*)?)
    };
    ($($parts:tt)*) => { $crate::message!(@add $crate::Message::default(); $($parts)*) };
}

/// A piece of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Words that are the same everywhere. They may quote the user, and are never rewritten.
    Text(String),
    /// The name of a setting.
    Setting(Setting),
    /// A setting with a value.
    Value(Setting, String),
    /// The name of an action.
    Action(Action),
}

/// Words for the user, in which settings and actions are still to be named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

impl Message {
    /// This message followed by more.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// The settings that it names, in order.
    pub fn settings(&self) -> impl Iterator<Item = Setting> + '_ {
        self.0.iter().filter_map(|part| match part {
            Part::Setting(setting) | Part::Value(setting, _) => Some(*setting),
            Part::Text(_) | Part::Action(_) => None,
        })
    }

    /// The message in a front end's words.
    pub fn worded(&self, vocabulary: &dyn Vocabulary) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting) => vocabulary.setting(*setting),
            Part::Value(setting, value) => vocabulary.value(*setting, value),
            Part::Action(action) => vocabulary.action(*action),
        };
        self.0.iter().map(word).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&RustNames))
    }
}

impl From<Part> for Message {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Part::Text(text).into()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

/// So that a parser which cannot fail fits where a message is wanted.
impl From<std::convert::Infallible> for Message {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Part::Setting(setting).into()
    }
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Part::Action(action).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Shouting;

    impl Vocabulary for Shouting {
        fn setting(&self, setting: Setting) -> String {
            setting.name().to_uppercase()
        }

        fn action(&self, action: Action) -> String {
            format!("{action:?}")
        }
    }

    #[test]
    fn settings_are_named_and_the_users_text_is_left_alone() {
        let typed = "{} `start`";
        let message =
            message!("{typed}: give ", Setting::Start, " or ", Setting::Walls.set_to("dark"));
        assert_eq!(message.worded(&Shouting), "{} `start`: give START or WALLS dark");
        assert!(message.settings().eq([Setting::Start, Setting::Walls]));
    }
}
