//! Each command's usage and arguments, from its `--help`.

use clap::{Arg, Command, CommandFactory};
use itertools::Itertools;

use super::{Parts, code, table};
use crate::cli::args::Args;

pub fn parts() -> Parts {
    let mut program = Args::command();
    program.build();
    let commands = program.get_subcommands().filter(|command| command.get_name() != "help");
    commands.map(|command| (command.get_name().into(), section(command))).collect()
}

fn section(command: &Command) -> String {
    let name = command.get_name();
    let own: Vec<_> = command.get_arguments().filter(|arg| !arg.is_global_set() && arg.get_id() != "help").collect();
    let needed = own.iter().filter(|arg| arg.is_positional() || arg.is_required_set());
    let usage = ["boxwright".into(), name.into()].into_iter().chain(needed.map(ToString::to_string)).join(" ");
    let mut text = format!("## {name}\n\n{}: {}.\n\n", code(usage), command.get_about().unwrap());
    if !own.is_empty() {
        text += &table(["Argument", "Use"], own.iter().map(|arg| [code(arg), help(arg)]));
    }
    text
}

fn help(arg: &Arg) -> String {
    let mut text = arg.get_help().unwrap().to_string();
    if arg.get_action().takes_values() {
        for value in arg.get_possible_values() {
            text += &format!(" [{}: {}]", value.get_name(), value.get_help().unwrap());
        }
        for default in arg.get_default_values() {
            text += &format!(" [default: {}]", default.display());
        }
    }
    text
}
