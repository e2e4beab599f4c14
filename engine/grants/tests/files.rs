use std::fs;
use std::path::Path;

use drover_grants::{Capability, GrantsFile, Side};

const DOCUMENTED: &str = include_str!("../../../docs/grants.md");

fn parse(text: &str) -> Result<GrantsFile, String> {
    GrantsFile::parse(Path::new("/project/drover.toml"), text.to_owned()).map_err(|error| error.to_string())
}

fn example() -> &'static str {
    DOCUMENTED.split("```toml\n").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn each_invalid_file_gets_its_error() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/invalid");
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().unwrap() == "toml" {
            let error = parse(&fs::read_to_string(&path).unwrap()).unwrap_err() + "\n";
            let expected = path.with_extension("error");
            if std::env::var_os("DROVER_BLESS").is_some() {
                fs::write(&expected, &error).unwrap();
            }
            assert_eq!(error, fs::read_to_string(expected).unwrap(), "{}", path.display());
        }
    }
}

#[test]
fn the_documented_example_reads_the_same_however_it_is_saved() {
    let terms = |text: &str| {
        Vec::from_iter(parse(text).unwrap().plugins.into_iter().map(|grant| (grant.path, grant.terms)))
    };
    let clean = terms(example());
    assert_eq!(clean[0].1.main.get(Capability::Write), ["$dest"]);
    for saved in
        [example().replace('\n', "\r\n"), format!("\u{feff}{}", example()), example().replace(" = ", "\t=\t")]
    {
        assert_eq!(terms(&saved), clean);
    }
}

#[test]
fn the_controller_shares_only_what_changes_nothing_there() {
    let file = parse(
        "[roles.a]\nread = ['/', '/srv']\nwrite = ['/etc']\nexec = ['id']\nenv = ['A']\ncontroller.env = []",
    );
    let lists = file.unwrap().roles[0].terms.allowed(Side::Controller);
    let lines = Vec::from_iter(lists.0.keys().map(|capability| lists.line(*capability)));
    assert_eq!(lines, ["read = [\"/srv\"]", "env = []"]);
}

#[test]
fn a_damaged_file_is_read_or_refused_at_a_line() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut letters: Vec<char> = example().chars().collect();
        let at = random.usize(..letters.len());
        letters[at] = random.choice("[]{}=.,\"\n\0$*é".chars().collect::<Vec<_>>()).unwrap();
        let outcome = parse(&String::from_iter(letters));
        assert!(outcome.as_ref().err().is_none_or(|error| error.contains("drover.toml:")), "{outcome:?}");
    }
}
