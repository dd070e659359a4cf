//! The name, link keys and scikit-learn equivalent of each estimator, splitter, data source and metric. Other code
//! queries these descriptors instead of comparing variants.

pub mod estimator;
pub mod families;
pub mod metric;
pub mod param_range;
pub mod source;
pub mod splitter;

/// Defines the list of an enum's variants and their `describe` function from the same lines, so that an unlisted
/// variant does not compile.
macro_rules! descriptors {
    ($list:ident: $enum:ident => $descriptor:ty; $($variant:ident => $value:expr,)+) => {
        pub const $list: $crate::settings::OneOf<$enum> =
            $crate::settings::OneOf { values: &[$($enum::$variant,)+], describe: |value| describe(value).choice };

        pub fn describe(value: $enum) -> &'static $descriptor {
            match value {
                $($enum::$variant => &const { $value },)+
            }
        }
    };
}
pub(crate) use descriptors;
