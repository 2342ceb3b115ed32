//! A settings file: the options of `match`, in TOML.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use toml::{Table, Value};

use crate::record::Lines;

const VERSION: i64 = 1;
const LIMIT: u64 = 1 << 20;

/// The arguments that the file stands for.
pub fn arguments(path: &Path) -> Result<Vec<String>> {
    let mut input = File::open(path)?.take(LIMIT);
    let text = Lines::new(&mut input).collect::<Result<Vec<_>, _>>()?.join("\n");
    ensure!(input.limit() > 0, "it is larger than the limit of 1 MB");
    let table = text.parse::<Table>().map_err(|error| {
        let start = error.span().map_or(0, |span| span.start.min(text.len()));
        let line = 1 + text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("line {line} is not TOML: {}", error.message())
    })?;
    let mut arguments = Vec::new();
    for (key, value) in table {
        match (key.to_ascii_lowercase().replace('_', "-").as_str(), value) {
            ("version", version) => {
                ensure!(version.as_integer() == Some(VERSION), "only version {VERSION} is known")
            }
            ("settings" | "help", _) => bail!("{key} cannot stand in a settings file"),
            ("each", words) => arguments.extend(of_engine("--each", words)?),
            ("engine", Value::Array(engines)) => engines
                .into_iter()
                .try_for_each(|words| of_engine("--engine", words).map(|words| arguments.extend(words)))?,
            ("engine", _) => bail!("each engine needs the heading [[engine]], with two brackets"),
            (name, Value::Boolean(is_on)) => arguments.extend(is_on.then(|| format!("--{name}"))),
            (name, value) => arguments.push(format!("--{name}={}", texts(&key, value)?.join(","))),
        }
    }
    Ok(arguments)
}

/// A `flag` with its words, or nothing if there are none.
fn of_engine(flag: &str, table: Value) -> Result<Vec<String>> {
    let Value::Table(table) = table else { bail!("{} must be a table", &flag[2..]) };
    let mut words = Vec::new();
    for (key, value) in table {
        let pairs = match (key.to_ascii_lowercase(), value) {
            (key, Value::Table(options)) if key == "option" => {
                options.into_iter().map(|(name, value)| (format!("option.{name}"), value)).collect()
            }
            pair => vec![pair],
        };
        for (key, value) in pairs {
            words.extend(
                texts(&key, value)?.iter().map(|text| format!("{key}={}", text.replace('\n', "\\n"))),
            );
        }
    }
    Ok(if words.is_empty() { words } else { [vec![flag.to_owned()], words].concat() })
}

/// One value, or each of a list.
fn texts(key: &str, value: Value) -> Result<Vec<String>> {
    let text = |value| match value {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(flag) => Ok(flag.to_string()),
        _ => bail!("{key} takes a text, a number or a list of those"),
    };
    if let Value::Array(values) = value {
        values.into_iter().map(text).collect()
    } else {
        Ok(vec![text(value)?])
    }
}
