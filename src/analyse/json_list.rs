//! One JSON object, with a list that is written as it grows.

use anyhow::Result;
use serde_json::Value;

use super::output::Output;

const VERSION: u32 = 1;

pub struct JsonList<'a> {
    output: Output<'a>,
    /// The last item, which gets its comma once another follows.
    held: Option<Value>,
}

impl<'a> JsonList<'a> {
    pub fn start(mut output: Output<'a>, name: &str) -> Result<Self> {
        output.write(&format!("{{\"version\":{VERSION},\"{name}\":[\n"))?;
        Ok(JsonList { output, held: None })
    }

    pub fn add(&mut self, item: Value) -> Result<()> {
        self.held.replace(item).map_or(Ok(()), |earlier| self.output.write(&format!("{earlier},\n")))
    }

    /// `totals` is an object, whose fields follow the list.
    pub fn finish(mut self, totals: Value) -> Result<()> {
        let last = self.held.map_or(String::new(), |item| format!("{item}\n"));
        self.output.write(&format!("{last}],{}\n", &totals.to_string()[1..]))?;
        self.output.finish()
    }
}
