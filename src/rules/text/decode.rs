//! Turns a file's bytes into text.

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and turns every line ending into `\n`.
/// The flag is false if any bytes were invalid or NUL.
pub(crate) fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    };
    let is_sound = !had_errors && !text.contains('\0');
    // `ron` refuses a last line that is a comment, unless the line is ended.
    (if text.ends_with('\n') { text } else { text + "\n" }, is_sound)
}
