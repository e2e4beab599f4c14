//! Tar archives, through GNU tar.

use drover_files::{Attributes, Ran, Tool};
use drover_sdk::{Result, system};

use crate::archive::{Paths, Plan, Signature, no_handler};
use crate::arguments::Unarchive;
use crate::containment::ExistingLinks;
use crate::tar_listing;

/// The starts of options that are known to leave tar replacing links.
const PLAIN_OPTIONS: [&str; 8] =
    ["--strip", "--transform", "--xform", "--wildcards", "--exclude", "--no-same", "--no-anchored", "--show"];

struct Tar<'a> {
    program: Tool,
    task: &'a Unarchive,
    paths: &'a Paths,
    handler: &'static str,
    decompression: Option<&'static str>,
}

pub fn plan(task: &Unarchive, paths: &Paths, signature: Signature) -> Result<Plan> {
    let (handler, decompression) = match signature {
        Signature::Gzip => ("TgzArchive", Some("-z")),
        _ => ("TarArchive", None),
    };
    let mut tar = Tar { program: find_gnu_tar(&paths.source)?, task, paths, handler, decompression };
    let mut listing = tar.list()?;
    // Before 1.31, tar doesn't know zstd by itself.
    if !listing.succeeded() && signature == Signature::Zstd {
        tar = Tar { handler: "TarZstdArchive", decompression: Some("--use-compress-program=zstd"), ..tar };
        listing = tar.list()?;
    }
    let unusable =
        |reason| no_handler(&paths.source, &format!("Command \"{}\" {reason}", tar.program.path()));
    if !listing.succeeded() {
        let reason = format!("Unable to list files in the archive: {}", listing.stderr);
        return Err(unusable(format!("could not handle archive: {reason}")));
    }
    let members = tar_listing::parse(&listing)?;
    if members.is_empty() {
        return Err(unusable("found no files in archive. Empty archive files are not supported.".to_owned()));
    }
    let comparison = tar.command("--diff", &tar.writing_options()).run()?;
    let mut findings = comparison.stdout.lines().chain(comparison.stderr.lines());
    let differs = findings.any(|finding| needs_extraction(finding, &task.attributes));
    let extraction = differs.then(|| tar.command("--extract", &tar.writing_options()));
    Ok(Plan {
        handler: tar.handler,
        members,
        extraction,
        existing_links: existing_links(task),
        diff: String::new(),
    })
}

fn find_gnu_tar(source: &str) -> Result<Tool> {
    let Some(tar) = Tool::find("gtar").or_else(|| Tool::find("tar")) else {
        return Err(no_handler(source, "Unable to find required 'gtar' or 'tar' binary in the path"));
    };
    if !tar.with(["--version"]).run()?.stdout.contains("GNU tar") {
        return Err(no_handler(
            source,
            &format!("Command \"{}\" is another tar. GNU tar required.", tar.path()),
        ));
    }
    Ok(tar)
}

impl Tar<'_> {
    fn list(&self) -> Result<Ran> {
        self.command("--list", &tar_listing::OPTIONS.map(String::from)).run()
    }

    fn writing_options(&self) -> Vec<String> {
        let Attributes { owner, group, .. } = &self.task.attributes;
        let options = [
            owner.as_ref().map(|owner| format!("--owner={owner}")),
            group.as_ref().map(|group| format!("--group={group}")),
            self.task.keep_newer.then(|| "--keep-newer-files".to_owned()),
        ];
        options.into_iter().flatten().collect()
    }

    /// The arguments are in Ansible's order, since the result shows them.
    fn command(&self, operation: &str, options: &[String]) -> Tool {
        let Unarchive { extra_opts, include, .. } = self.task;
        self.program
            .with([operation, "-C", &self.paths.destination])
            .with(self.decompression)
            .with((!extra_opts.is_empty()).then_some("--show-transformed-names"))
            .with(extra_opts)
            .with(options)
            .with(self.task.excluded().map(|pattern| format!("--exclude={pattern}")))
            .with(["-f", &self.paths.source])
            .with(include.iter().any(|name| name.starts_with('-')).then_some("--"))
            .with(include)
            .configure(|command| command.directory(&self.paths.destination))
    }
}

/// Judges a line of `tar --diff`. A file of another type is left alone, as in Ansible: roles put links
/// in the place of what they unpacked.
fn needs_extraction(line: &str, attributes: &Attributes) -> bool {
    // This is about a member whose whole name was stripped.
    if line.contains(": : ") {
        return false;
    }
    let is_root = || system::identity().uid == 0;
    match line.rsplit(": ").next().unwrap_or_default() {
        "Uid differs" => attributes.owner.is_none() && is_root(),
        "Gid differs" => attributes.group.is_none() && is_root(),
        "Mode differs" => attributes.mode.is_none(),
        "Mod time differs" | "Size differs" | "Contents differ" | "Symlink differs" => true,
        "No such file or directory" | "exiting now" => true,
        _ => line.contains(": Cannot stat: ") || line.starts_with("Try '"),
    }
}

fn existing_links(task: &Unarchive) -> ExistingLinks {
    let mut options = task.extra_opts.iter().filter(|word| word.starts_with('-'));
    let follows =
        |option: &String| option.starts_with("--der") || !option.starts_with("--") && option.contains('h');
    if options.clone().any(follows) {
        ExistingLinks::Followed
    } else if !task.keep_newer && options.all(|option| PLAIN_OPTIONS.iter().any(|it| option.starts_with(it)))
    {
        ExistingLinks::Replaced
    } else {
        ExistingLinks::Kept
    }
}
