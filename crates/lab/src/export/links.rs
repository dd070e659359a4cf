//! Formats a link as a QR code or an `<iframe>`, and a table for inlining in a link.

use qrcodegen::{QrCode, QrCodeEcc};

use super::rows::format_minimal_csv;
use crate::experiment::{DataDefinition, Origin};
use crate::settings::MAX_INLINE_BYTES;

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

/// The SVG can be used in a data URL as it is. `None` if `link` exceeds the capacity of a QR code.
pub fn render_qr_svg(link: &str) -> Option<String> {
    let code = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low).ok()?;
    let modules =
        (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))).filter(|&(x, y)| code.get_module(x, y));
    let path: String = modules.map(|(x, y)| format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE)).collect();
    let side = code.size() + 2 * QUIET_ZONE;
    let paths = format!("<path fill='white' d='M0 0H{side}V{side}H0z'/><path d='{path}'/>");
    Some(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}' shape-rendering='crispEdges'>{paths}</svg>"
    ))
}

pub fn format_iframe(link: &str, height: usize) -> String {
    let link = link.replace('&', "&amp;").replace('"', "&quot;");
    format!(
        r#"<iframe src="{link}" title="Holdout" width="100%" height="{height}" style="border:0" allow="clipboard-write"></iframe>"#
    )
}

/// The selected columns of the user's file before any edit, as CSV. `None` if that exceeds `MAX_INLINE_BYTES`.
pub fn format_inline_table(definition: &DataDefinition) -> Option<String> {
    let Origin::Table(dataset) = &definition.origin else { return None };
    let cell_count = dataset.data.x.values.len() + dataset.imported_roles.as_ref().map_or(0, |given| given.held.len());
    (cell_count < MAX_INLINE_BYTES / 2)
        .then(|| format_minimal_csv(dataset))
        .filter(|text| text.len() <= MAX_INLINE_BYTES)
}

/// `text` without its fragment, or `None` unless it is an HTTP or HTTPS URL.
pub fn parse_http_url(text: &str) -> Option<String> {
    let url = text.trim().split('#').next()?;
    let rest = ["https://", "http://"].iter().find_map(|scheme| url.strip_prefix(scheme))?;
    (!rest.is_empty() && !url.contains(char::is_whitespace)).then(|| url.into())
}
