//! Text from outside: how its bytes are read, and how it is shown.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector takes its first guess from a domain. With none, a lone `±` or `Ÿ` would pass for Polish.
const WESTERN_EUROPE: &[u8] = b"uk";

/// From UTF-8, or from the code page that suits the bytes best.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_EUROPE), Utf8Detection::Allow).decode_without_bom_handling(bytes).0
}

/// Text from a file or another program, without the codes that would steer a terminal or start a line.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The same, and no longer than suits one message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 400;
    printable(text).chars().take(LONGEST).collect()
}
