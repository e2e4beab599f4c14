//! `contains`. Unless the whole file is asked for, no more than a line is held in memory.

use drover_files::Encoding;
use drover_regex::Regex;
use drover_sdk::fs::File;
use drover_sdk::{Context, Result, error};
use encoding_rs::DecoderResult;

/// Python decodes this much at a time, so a bad byte further on doesn't spoil a match.
const PIECE: usize = 8192;

pub struct Contains<'a> {
    pub regex: Regex,
    pub reads_whole_file: bool,
    pub encoding: Option<&'a str>,
}

enum Decoder {
    SingleByte(Encoding),
    MultiByte(encoding_rs::Decoder),
}

/// Text that is yet to be searched. As in Python, CRLF and CR are read as LF.
#[derive(Default)]
struct Pending {
    text: String,
    follows_return: bool,
}

impl Contains<'_> {
    /// A file that can't be opened has no match.
    pub fn is_in(&self, path: &str) -> Result<bool> {
        let mut decoder = Decoder::named(self.encoding.unwrap_or("utf-8"))?;
        let Ok(file) = File::open(path) else { return Ok(false) };
        let undecodable = || {
            let encoding = self.encoding.unwrap_or("utf-8 (Python default)");
            error!("Failed to decode the file '{path}' with encoding: {encoding}")
        };
        let mut pending = Pending::default();
        while let Some(chunk) = file.read_chunk()? {
            for piece in chunk.chunks(PIECE) {
                let text = decoder.decode(piece, false).ok_or_else(undecodable)?;
                pending.add(&text);
                if !self.reads_whole_file
                    && text.contains(['\r', '\n'])
                    && self.starts_a_line(&pending.take_lines())?
                {
                    return Ok(true);
                }
            }
        }
        pending.add(&decoder.decode(&[], true).ok_or_else(undecodable)?);
        if self.reads_whole_file {
            Ok(self.regex.is_found(&pending.text)?)
        } else {
            self.starts_a_line(&pending.text)
        }
    }

    fn starts_a_line(&self, lines: &str) -> Result<bool> {
        for line in lines.split_inclusive('\n') {
            if self.regex.match_start(line)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Pending {
    fn add(&mut self, text: &str) {
        let fresh = text.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(text);
        self.text += &fresh.replace("\r\n", "\n").replace('\r', "\n");
        if !text.is_empty() {
            self.follows_return = text.ends_with('\r');
        }
    }

    /// Those that are complete.
    fn take_lines(&mut self) -> String {
        let end = self.text.rfind('\n').map_or(0, |last| last + 1);
        self.text.drain(..end).collect()
    }
}

impl Decoder {
    fn named(name: &str) -> Result<Self> {
        let (encoding, has_mark) = match Encoding::named(name) {
            Ok(Encoding::Utf8 { has_mark }) => (encoding_rs::UTF_8, has_mark),
            Ok(Encoding::Utf16 { is_big_endian: true, has_mark }) => (encoding_rs::UTF_16BE, has_mark),
            Ok(Encoding::Utf16 { has_mark, .. }) => (encoding_rs::UTF_16LE, has_mark),
            Ok(encoding) => return Ok(Self::SingleByte(encoding)),
            Err(_) => (web_encoding(name).with_context(|| format!("unknown encoding: {name}"))?, false),
        };
        Ok(Self::MultiByte(if has_mark {
            encoding.new_decoder()
        } else {
            encoding.new_decoder_without_bom_handling()
        }))
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool) -> Option<String> {
        match self {
            Self::SingleByte(encoding) => encoding.decode(bytes).ok(),
            Self::MultiByte(decoder) => {
                let mut text =
                    String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len())?);
                let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
                (result == DecoderResult::InputEmpty).then_some(text)
            }
        }
    }
}

/// By Python's name for it, where that is not one of the web's.
fn web_encoding(name: &str) -> Option<&'static encoding_rs::Encoding> {
    let label = match name.to_ascii_lowercase().replace('_', "-").as_str() {
        "cp932" => "shift_jis".to_owned(),
        "cp936" => "gbk".to_owned(),
        "cp949" => "euc-kr".to_owned(),
        "cp950" => "big5".to_owned(),
        other => other.to_owned(),
    };
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
}
