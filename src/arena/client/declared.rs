use anyhow::{Result, bail};

/// An option as an engine has declared it.
pub struct Declared {
    pub name: String,
    /// The words from its type on.
    details: Vec<String>,
}

impl Declared {
    pub fn read(line: &str) -> Option<Declared> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let rest = words.strip_prefix(&["option", "name"])?;
        let (name, details) = rest.split_at(rest.iter().position(|&word| word == "type")?);
        Some(Declared {
            name: name.join(" "),
            details: details.iter().map(|&word| word.to_owned()).collect(),
        })
    }

    fn detail(&self, key: &str) -> Option<&str> {
        self.details.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1].as_str())
    }

    /// Those of a combo box, each of which may be several words.
    fn choices(&self) -> Vec<String> {
        let is_keyword = |word: &String| word == "default";
        let choice = |words: &[String]| words.split(is_keyword).next().unwrap_or_default().join(" ");
        self.details.split(|word| word == "var").skip(1).map(choice).collect()
    }

    fn offers(&self, value: &str) -> bool {
        let choices = self.choices();
        choices.is_empty() || choices.iter().any(|choice| choice.eq_ignore_ascii_case(value.trim()))
    }

    /// Most engines ignore a value that they do not accept, and the match would measure something else.
    pub fn command(&self, value: &str) -> Result<String> {
        let (name, bound) = (&self.name, |key| self.detail(key).and_then(|bound| bound.parse::<i64>().ok()));
        let (least, most) = (bound("min").unwrap_or(i64::MIN), bound("max").unwrap_or(i64::MAX));
        match self.detail("type") {
            Some("button") => match value.to_ascii_lowercase().as_str() {
                "true" | "" => Ok(format!("setoption name {name}\n")),
                "false" => Ok(String::new()),
                _ => bail!("its option {name} is a button, and takes true or false, not {value:?}"),
            },
            Some("spin") if !value.parse().is_ok_and(|number| (least..=most).contains(&number)) => {
                bail!("its option {name} takes a whole number from {least} to {most}, not {value:?}")
            }
            Some("check") => match value.to_ascii_lowercase().parse::<bool>() {
                Ok(flag) => Ok(format!("setoption name {name} value {flag}\n")),
                Err(_) => bail!("its option {name} takes true or false, not {value:?}"),
            },
            Some("combo") if !self.offers(value) => {
                bail!("its option {name} takes one of {:?}, not {value:?}", self.choices())
            }
            _ => Ok(format!("setoption name {name} value {value}\n")),
        }
    }
}
