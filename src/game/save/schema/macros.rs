//! `schema!`, which writes a type's saved form and its `Stored` impl from one list of names.

/// Declares how types are stored. A name in quotes is the one in the file.
///
/// ```text
/// struct Health { "hp" => hp: i64, "max" => max: i64 }
/// struct Luck(i64)
/// struct Hidden()
/// enum Answer { "Yes" => Yes, "Wish" => Wish(item: Item) }
/// ```
///
/// Fields after `optional` are left out while they have their defaults, and those after `unsaved` always are.
macro_rules! schema {
    () => {};

    (
        struct $live:ident { $($name:literal => $field:ident: $type:ty),* $(; optional $($opt_name:literal => $opt:ident: $opt_type:ty),*)? $(; unsaved $($unsaved:ident),*)? $(,)? }
        $($rest:tt)*
    ) => {
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            pub(crate) struct Fields {
                $(#[serde(rename = $name)] $field: <$type as Stored>::Saved,)*
                $($(
                    #[serde(rename = $opt_name, default, skip_serializing_if = "Option::is_none")]
                    $opt: Option<<$opt_type as Stored>::Saved>,
                )*)?
            }

            impl Stored for $live {
                type Saved = Fields;

                fn store(&self) -> Fields {
                    Fields {
                        $($field: self.$field.store(),)*
                        $($($opt: (self.$opt != <$opt_type>::default()).then(|| self.$opt.store()),)*)?
                    }
                }

                fn restore(saved: Fields) -> Self {
                    Self {
                        $($field: Stored::restore(saved.$field),)*
                        $($($opt: saved.$opt.map(Stored::restore).unwrap_or_default(),)*)?
                        $($($unsaved: Default::default(),)*)?
                    }
                }

                fn visit_ids(&self, visit: &mut super::stored::IdVisitor) {
                    $(self.$field.visit_ids(visit);)*
                    $($(self.$opt.visit_ids(visit);)*)?
                }
            }
        };
        schema! { $($rest)* }
    };

    (struct $live:ident() $($rest:tt)*) => {
        impl Stored for $live {
            type Saved = ();

            fn store(&self) {}

            fn restore((): ()) -> Self {
                Self
            }
        }
        schema! { $($rest)* }
    };

    (struct $live:ident($type:ty) $($rest:tt)*) => {
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            pub(crate) struct Newtype(<$type as Stored>::Saved);

            impl Stored for $live {
                type Saved = Newtype;

                fn store(&self) -> Newtype {
                    Newtype(self.0.store())
                }

                fn restore(saved: Newtype) -> Self {
                    Self(Stored::restore(saved.0))
                }

                fn visit_ids(&self, visit: &mut super::stored::IdVisitor) {
                    self.0.visit_ids(visit);
                }
            }
        };
        schema! { $($rest)* }
    };

    (
        enum $live:ident {$(
            $name:literal => $variant:ident
            $(($($item:ident: $item_type:ty),*))?
            $({ $($field_name:literal => $field:ident: $field_type:ty),* })?
        ),* $(,)?}
        $($rest:tt)*
    ) => {
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            pub(crate) enum Variants {$(
                #[serde(rename = $name)]
                $variant $(($(<$item_type as Stored>::Saved),*))? $({ $(#[serde(rename = $field_name)] $field: <$field_type as Stored>::Saved),* })?,
            )*}

            impl Stored for $live {
                type Saved = Variants;

                fn store(&self) -> Variants {
                    match self {$(
                        Self::$variant $(($($item),*))? $({ $($field),* })? => {
                            Variants::$variant $(($($item.store()),*))? $({ $($field: $field.store()),* })?
                        }
                    )*}
                }

                fn restore(saved: Variants) -> Self {
                    match saved {$(
                        Variants::$variant $(($($item),*))? $({ $($field),* })? => {
                            Self::$variant $(($(Stored::restore($item)),*))? $({ $($field: Stored::restore($field)),* })?
                        }
                    )*}
                }

                fn visit_ids(&self, _visit: &mut super::stored::IdVisitor) {
                    match self {$(
                        Self::$variant $(($($item),*))? $({ $($field),* })? => {
                            $($($item.visit_ids(_visit);)*)?
                            $($($field.visit_ids(_visit);)*)?
                        }
                    )*}
                }
            }
        };
        schema! { $($rest)* }
    };
}

pub(super) use schema;
