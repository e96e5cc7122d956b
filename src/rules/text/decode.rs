//! Turns a file's bytes into text.

/// Reads UTF-8, or UTF-16 with a byte-order mark, with any line ends. Also tells whether all of it was text.
pub(crate) fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_sound = !had_errors && !text.contains('\0');
    // `ron` refuses a last line that is a comment, unless the line is ended.
    (if text.ends_with('\n') { text } else { text + "\n" }, is_sound)
}
