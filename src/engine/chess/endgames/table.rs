//! A table that is built into the program, deflated section by section.

use std::sync::OnceLock;

use miniz_oxide::inflate::decompress_to_vec;

use super::placement::SECTIONS;

const OFFSET_BYTES: usize = size_of::<u32>();

pub struct Table {
    /// Where each section starts and the last one ends, and then the sections. One that is not stored is empty.
    file: fn() -> &'static [u8],
    /// A search needs few of them.
    inflated: [OnceLock<Vec<u8>>; SECTIONS],
}

impl Table {
    pub const fn new(file: fn() -> &'static [u8]) -> Table {
        Table { file, inflated: [const { OnceLock::new() }; SECTIONS] }
    }

    /// Zero beyond what is stored.
    pub fn byte(&self, section: usize, index: usize) -> u8 {
        let inflate = || {
            let file = (self.file)();
            let offset = |section: usize| u32::from_le_bytes(file.as_chunks().0[section]) as usize;
            match &file[offset(section)..offset(section + 1)] {
                [] => Vec::new(),
                deflated => decompress_to_vec(deflated).expect("the built-in tables are whole"),
            }
        };
        self.inflated[section].get_or_init(inflate).get(index).copied().unwrap_or(0)
    }

    /// The file for all [`SECTIONS`].
    #[cfg(feature = "tools")]
    pub fn pack(sections: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
        const BEST_COMPRESSION: u8 = 10;
        let start = OFFSET_BYTES * (SECTIONS + 1);
        let (mut offsets, mut body) = ((start as u32).to_le_bytes().to_vec(), Vec::new());
        for section in sections {
            if let Some(last) = section.iter().rposition(|&byte| byte != 0) {
                body.extend(miniz_oxide::deflate::compress_to_vec(&section[..=last], BEST_COMPRESSION));
            }
            offsets.extend(((start + body.len()) as u32).to_le_bytes());
        }
        [offsets, body].concat()
    }
}
