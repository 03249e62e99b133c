//! Declares one layer's problems.

/// Each line is `Variant { parameters } = "code",`. Codes are stored and scripts rely on them, so never change one.
macro_rules! problems {
    ($name:ident { $($variant:ident $({ $($(#[$attribute:meta])* $field:ident: $type:ty),* })? = $code:literal,)* }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[serde(tag = "code", content = "params")]
        pub enum $name {
            $(#[serde(rename = $code)] $variant $({ $($(#[$attribute])* $field: $type),* })?,)*
        }

        impl $name {
            pub const CODES: &[&str] = &[$($code),*];

            pub fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $code,)*
                }
            }
        }
    };
}
