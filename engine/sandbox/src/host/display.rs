use std::sync::Arc;

use drover_plugin::{Channel, Color, Console};
use drover_value::{Diagnostic, Result};

use super::Host;
use crate::bindings::wit::display;
use crate::limits;
use crate::world::Interface;

/// The console may hold back this much before it is made to flush.
const MOST_PENDING: usize = 1 << 20;

pub struct Screen {
    console: Arc<dyn Console>,
    pending: usize,
    /// In the present call.
    pub written: usize,
}

impl From<Arc<dyn Console>> for Screen {
    fn from(console: Arc<dyn Console>) -> Self {
        Self { console, pending: 0, written: 0 }
    }
}

impl Screen {
    pub fn flush(&mut self) {
        if std::mem::take(&mut self.pending) > 0 {
            self.console.flush();
        }
    }
}

/// What a callback wrote before it crashed is still shown.
impl Drop for Screen {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Host {
    fn screen(&mut self) -> Result<&mut Screen> {
        self.permit(Interface::Display)?;
        self.screen.as_mut().ok_or_else(|| {
            Diagnostic::denied("a callback in the background may not use the 'display' interface")
                .hint("remove `background` from its manifest")
        })
    }

    fn put(&mut self, bytes: usize, act: impl FnOnce(&dyn Console)) -> Result<()> {
        let most = self.gate.rights.limits.output_bytes();
        let screen = self.screen()?;
        // Even an empty text may leave its colour codes in the buffer.
        screen.written += bytes + 1;
        if screen.written > most {
            return Err(limits::too_much_output(&self.gate.rights, "what it displays"));
        }
        act(&*screen.console);
        screen.pending += bytes + 1;
        if screen.pending > MOST_PENDING {
            screen.flush();
        }
        Ok(())
    }
}

impl display::Host for Host {
    fn write(
        &mut self,
        channel: display::Channel,
        text: String,
        color: Option<display::Color>,
    ) -> wasmtime::Result<()> {
        let channel = match channel {
            display::Channel::Stdout => Channel::Stdout,
            display::Channel::Stderr => Channel::Stderr,
        };
        Ok(self.put(text.len(), |console| console.write(channel, &text, color.map(engine_color)))?)
    }

    fn annotate(&mut self, text: String) -> wasmtime::Result<()> {
        if !self.may_annotate {
            let refusal = Diagnostic::denied("only a callback that wraps another may annotate");
            return Err(refusal.hint("set `wraps` in its manifest").into());
        }
        Ok(self.put(text.len(), |console| console.annotate(Some(&text)))?)
    }

    fn columns(&mut self) -> wasmtime::Result<Option<u32>> {
        Ok(self.screen()?.console.columns())
    }

    fn colored(&mut self) -> wasmtime::Result<bool> {
        Ok(self.screen()?.console.colored())
    }
}

fn engine_color(color: display::Color) -> Color {
    match color {
        display::Color::Red => Color::Red,
        display::Color::BrightRed => Color::BrightRed,
        display::Color::Green => Color::Green,
        display::Color::Yellow => Color::Yellow,
        display::Color::Blue => Color::Blue,
        display::Color::Magenta => Color::Magenta,
        display::Color::BrightMagenta => Color::BrightMagenta,
        display::Color::Cyan => Color::Cyan,
        display::Color::White => Color::White,
        display::Color::Gray => Color::Gray,
    }
}
