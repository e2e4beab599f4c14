use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use drover_sdk::{Call, ErrorKind, ModuleResult, Result, error, fs};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Slurp {
    src: String,
    armor: bool,
}

pub fn slurp(Slurp { src, armor }: Slurp, _: &Call) -> Result<ModuleResult> {
    let bytes = fs::read(&src).map_err(|cause| match cause.kind {
        ErrorKind::NotFound => error!("File not found: {src}"),
        ErrorKind::PermissionDenied => error!("File is not readable: {src}"),
        ErrorKind::IsADirectory => error!("Source is a directory and must be a file: {src}"),
        _ => error!("Unable to slurp file: {src}: {}", cause.message),
    })?;
    let (content, encoding) = if armor {
        (STANDARD.encode(bytes), "base64")
    } else {
        let text = String::from_utf8(bytes);
        (
            text.map_err(|_| error!("{src} is not UTF-8").hint("`armor: true` returns any file, in base64"))?,
            "utf-8",
        )
    };
    Ok(ModuleResult::new().with("content", content).with("source", src).with("encoding", encoding))
}
