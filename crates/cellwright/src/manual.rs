//! `cellwright completions` and `cellwright man`, both made from the definitions of the flags.

use std::io::{self, Write};

use cellwright_base::{Error, Result};
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use serde_json::json;

use crate::{Cli, Shared, Status, terminal};

pub fn completions(shell: Shell, shared: &Shared) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cellwright", &mut script);
    print(&script, shared)
}

/// One page, with a section for each command.
pub fn man_page(shared: &Shared) -> Result<Status> {
    let mut page = Vec::new();
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    write_page(&root, &mut page).map_err(|cause| Error::io("write", &cause))?;
    print(&page, shared)
}

fn write_page(root: &Command, out: &mut Vec<u8>) -> io::Result<()> {
    // `Man` leaves out a date that is empty, and so puts the version in its place.
    writeln!(out, ".TH CELLWRIGHT 1 \"\" \"cellwright {}\"", env!("CARGO_PKG_VERSION"))?;
    let man = Man::new(root.clone());
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_options_section(out)?;
    write_notes(root, out)?;
    root.get_subcommands().try_for_each(|command| write_command(command, out))
}

fn write_command(command: &Command, out: &mut Vec<u8>) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| write_command(command, out));
    }
    writeln!(out, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    // The flags that every command takes are listed once, at the top.
    let own = command.clone().mut_args(|arg| {
        let is_shared = arg.is_global_set() || arg.get_id() == "help";
        arg.hide(is_shared)
    });
    let man = Man::new(own);
    let mut parts = Vec::new();
    man.render_description_section(&mut parts)?;
    man.render_synopsis_section(&mut parts)?;
    man.render_options_section(&mut parts)?;
    let parts = String::from_utf8_lossy(&parts);
    out.write_all(parts.replace(".SH DESCRIPTION\n", "").replace("\n.SH ", "\n.SS ").as_bytes())?;
    write_notes(command, out)
}

/// What `--help` ends with, line for line.
fn write_notes(command: &Command, out: &mut Vec<u8>) -> io::Result<()> {
    let Some(notes) = command.get_after_help() else { return Ok(()) };
    let escaped = notes.to_string().replace('\\', "\\e").replace('-', "\\-").replace('\n', "\n\\&");
    writeln!(out, ".SS NOTES\n.nf\n\\&{escaped}\n.fi")
}

fn print(text: &[u8], shared: &Shared) -> Result<Status> {
    let text = String::from_utf8_lossy(text);
    terminal::report_with(shared.json, &json!({"text": text}), &[], &text).map(|()| Status::Done)
}
