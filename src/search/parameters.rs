//! Named search parameters: constants in a normal build, and variables under the `tune` feature.
//!
//! Users' files from `datagen --tune` hold the names, so one that changes needs a line in `learn/spsa.rs`.

use std::{ops::RangeInclusive, sync::atomic::AtomicI32};

pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub range: RangeInclusive<i32>,
    #[cfg_attr(not(feature = "tune"), expect(dead_code))]
    pub value: AtomicI32,
}

/// Turns each `name = default, range;` into a function `name()`, and lists them in `ALL`.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:expr, $range:expr;)*) => {
        pub static ALL: [$crate::search::parameters::Parameter; [$($default),*].len()] = [$(
            $crate::search::parameters::Parameter {
                name: stringify!($name),
                default: $default,
                range: $range,
                value: std::sync::atomic::AtomicI32::new($default),
            }
        ),*];

        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Index { $($name),* }

        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return ALL[Index::$name as usize].value.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )*
    };
}

pub(crate) use parameters;
