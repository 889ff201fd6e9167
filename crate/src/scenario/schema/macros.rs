//! Turns the rows in `tables.rs` into constants and the `FieldName` enum.

macro_rules! row {
    ($shared:ident) => {
        $shared
    };
    ($name:ident $place:ident($($argument:expr),*)) => {
        $place(FieldName::$name, $($argument),*)
    };
}

macro_rules! field_names {
    ($($name:ident $spelling:literal)*) => {
        /// Identifies a field. Statements that spell a field alike share its name, though not always its shape.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum FieldName { $($name),* }

        impl FieldName {
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$name => $spelling),* }
            }

            /// Reads a name that a person wrote. Code names a field by its variant.
            pub fn parse(spelling: &str) -> Option<Self> {
                match spelling {
                    $($spelling => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

macro_rules! schema {
    (
        shared {$(
            $constant:ident = $shared_name:ident $($shared_spelling:literal)?:
                $shared_place:ident $shared_shape:tt $(.$shared_modifier:ident $shared_arguments:tt)*;
        )*}
        $($table:ident {
            $($name:ident $($spelling:literal)? $(: $place:ident $shape:tt)? $(.$modifier:ident $arguments:tt)*),* $(,)?
        })*
    ) => {
        field_names! { $($($shared_name $shared_spelling)?)* $($($($name $spelling)?)*)* }

        $(const $constant: Field =
            row!($shared_name $shared_place $shared_shape)$(.$shared_modifier $shared_arguments)*;)*

        $(pub const $table: &[Field] = &[$(row!($name $($place $shape)?)$(.$modifier $arguments)*),*];)*
    };
}
