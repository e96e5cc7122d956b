//! Enums whose variants are written by name, in the rules or on the command line.

use strum::VariantArray;

/// An enum whose variants have names as text: any that derives strum's `VariantArray` and `IntoStaticStr`.
pub(crate) trait Named: VariantArray + Copy + Into<&'static str> {
    fn name(self) -> &'static str {
        self.into()
    }

    fn names() -> impl Iterator<Item = &'static str> {
        Self::VARIANTS.iter().map(|variant| variant.name())
    }
}

impl<T: VariantArray + Copy + Into<&'static str>> Named for T {}
