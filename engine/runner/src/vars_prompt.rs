//! Asks for a play's `vars_prompt`.

use drover_playbook::{Play, Prompt};
use drover_plugin::event::Event;
use drover_template::{Callable, Scope};
use drover_value::{Author, Diagnostic, Map, Result, Text, Value};
use drover_vars::TaskLayers;

use crate::Run;
use crate::keyboard::is_interactive;
use crate::prompt::ask_in_secret;
use crate::secrets::MASK;

impl Run {
    /// An extra variable is not asked for.
    pub(crate) fn answers(&self, play: &Play) -> Result<Map> {
        let mut answers = Map::new();
        for prompt in
            play.prompts.iter().filter(|prompt| !self.options.extra_variables.contains(&prompt.name))
        {
            let layers = TaskLayers { play: play.variables.with(&answers), ..TaskLayers::default() };
            let scope = (self.reader.static_scope)(&play.context, layers);
            let answer = self.answer(prompt, &scope).map_err(|cause| cause.at(&prompt.origin))?;
            answers.insert(prompt.name.as_str(), answer);
        }
        Ok(answers)
    }

    fn answer(&self, prompt: &Prompt, scope: &Scope) -> Result<Text> {
        let options = scope.resolve(&prompt.options.clone().into())?.as_map().cloned().unwrap_or_default();
        let option = |name: &str| options.get(name).filter(|value| !value.is_null());
        let flag = |name: &str, usual| option(name).map_or(usual, |value| value.to_flag() == Some(true));
        let (text, default) =
            (option("prompt").map_or(prompt.name.clone(), Value::to_string), option("default"));
        let private = flag("private", true);
        // A private question's default is a secret too.
        let mut details = options.clone().with("name", prompt.name.as_str());
        details.extend(default.filter(|_| private).map(|_| ("default".into(), MASK.into())));
        self.events().send(Event::Other { name: "vars-prompt", details: details.into() });
        let typed = match is_interactive() {
            true => {
                let shown = default.map(|default| format!(" [{default}]")).unwrap_or_default();
                Some(self.ask_operator(&format!("{text}{shown}: "), private, flag("confirm", false))?)
            }
            false => {
                let warning =
                    Diagnostic::new("Not prompting as we are not in interactive mode").at(&prompt.origin);
                let remedy = format!(
                    "'{}' is {}; give it with -e",
                    prompt.name,
                    if default.is_some() { "its default" } else { "the text 'None'" }
                );
                self.events().warn(warning.hint(remedy));
                None
            }
        };
        let answer =
            typed.clone().filter(|typed| !typed.is_empty()).or(default.map(Value::to_string)).or(typed);
        if private {
            self.events().hide(&answer.clone().into());
        }
        let answer = answer.unwrap_or("None".into());
        match option("encrypt") {
            Some(scheme) => {
                let salt =
                    ["salt", "salt_size"].into_iter().filter_map(|name| Some((name, option(name)?.clone())));
                let arguments = vec![answer.into(), scheme.clone()];
                let hash = scope.plugins().call(
                    Callable::Filter,
                    "ansible.builtin.password_hash",
                    arguments,
                    salt.collect(),
                    &Author::Operator,
                )?;
                Ok(hash.to_string().into())
            }
            None if flag("unsafe", false) => Ok(answer.into()),
            None => Ok(Text::trusted(answer, drover_value::Origin::labelled("vars_prompt"))),
        }
    }

    fn ask_operator(&self, question: &str, private: bool, confirm: bool) -> Result<String> {
        let ask = |question: &str| {
            self.events().say(if private { "" } else { question });
            match private {
                true => ask_in_secret(question),
                false => std::io::stdin()
                    .lines()
                    .next()
                    .transpose()
                    .map(Option::unwrap_or_default)
                    .map_err(Diagnostic::new),
            }
        };
        loop {
            let answer = ask(question)?;
            if !confirm || ask(&format!("confirm {question}"))? == answer {
                return Ok(answer);
            }
            self.events().say("***** VALUES ENTERED DO NOT MATCH ****\n");
        }
    }
}
