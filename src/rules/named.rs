//! Enums whose variants have a name in the rules or on the command line.

/// Declares an enum with `ALL`, `name` and `from_name`. With `=> Def`, each name is also the `id`
/// of a definition that the rules must supply.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident $(=> $def:ty)? {
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $vis enum $name {
            $($(#[$variant_meta])* #[doc = concat!("`", $text, "`")] $variant,)*
        }

        #[allow(dead_code, reason = "no one enum needs every accessor")]
        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];
            pub(crate) const NAMES: &[&str] = &[$($text,)*];

            pub(crate) fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == name)
            }

            $(pub(crate) fn id(self) -> $crate::rules::Id<$def> {
                use std::sync::LazyLock;
                static IDS: LazyLock<Vec<$crate::rules::Id<$def>>> =
                    LazyLock::new(|| $name::NAMES.iter().map(|&name| name.into()).collect());
                IDS[self as usize]
            })?
        }
    };
}

pub(crate) use named_enum;
