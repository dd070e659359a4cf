//! The course platform, through SCORM 1.2. Its calls may throw or refuse, and each tells whether it worked.

use js_sys::{Array, Function, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Window;

/// Too small to change a grade, and large enough to make a score another number.
const SCORE_PERTURBATION: f64 = 1e-6;

pub struct Platform(JsValue);

#[derive(Clone, Copy, PartialEq)]
pub enum LaunchMode {
    Graded,
    Preview,
    /// A finished attempt is opened again.
    Review,
}

/// What the platform holds when the page starts.
pub struct Launch {
    pub mode: LaunchMode,
    pub student: String,
    pub step: Option<usize>,
    /// The hand-in code; empty in a new attempt.
    pub code: String,
    pub percent: Option<f64>,
    pub is_complete: bool,
}

/// What the platform is told.
#[derive(Clone, PartialEq)]
pub struct Report {
    pub step: usize,
    /// The hand-in code, which holds the answers.
    pub code: String,
    /// `None` until a lesson without points is finished.
    pub percent: Option<f64>,
    pub is_complete: bool,
}

impl Report {
    /// The SCORM elements and their values. `is_perturbed` makes each value differ, in a way that loses no answer.
    fn list_values(&self, is_perturbed: bool) -> Vec<(&'static str, String)> {
        let (suffix, is_complete) = (if is_perturbed { " " } else { "" }, self.is_complete && !is_perturbed);
        let mut values = vec![
            ("cmi.suspend_data", format!("{}{suffix}", self.code)),
            ("cmi.core.lesson_location", format!("{}{suffix}", self.step)),
            ("cmi.core.lesson_status", if is_complete { "completed" } else { "incomplete" }.into()),
            ("cmi.core.exit", if is_complete { "" } else { "suspend" }.into()),
        ];
        if let Some(percent) = self.percent.map(|percent| (100.0 * percent).round() / 100.0) {
            let score = match is_perturbed {
                true => format!("{:.6}", (percent - SCORE_PERTURBATION).abs()),
                false => format!("{percent:.2}"),
            };
            let range = [("cmi.core.score.min", "0".into()), ("cmi.core.score.max", "100".into())];
            values.extend(range.into_iter().chain([("cmi.core.score.raw", score)]));
        }
        values
    }
}

/// A frame of another origin throws, and is skipped.
fn find_api(start: Window) -> Option<JsValue> {
    let frames = std::iter::successors(Some(start), |frame| frame.parent().ok()?.filter(|parent| parent != frame));
    frames.filter_map(|frame| Reflect::get(&frame, &"API".into()).ok()).find(JsValue::is_object)
}

impl Platform {
    /// Looks up the parent frames, and then up those of the window that opened this one.
    pub fn connect() -> Option<Self> {
        let opener = || Some(window().top().ok()??.opener().ok().filter(JsValue::is_object)?.unchecked_into());
        let platform = Self(find_api(window()).or_else(|| find_api(opener()?))?);
        // After a reload of this frame alone, the session may be running already and refuse to start.
        let is_running =
            platform.call_succeeds("LMSInitialize", &[""]) || !platform.get_value("cmi.core.student_id").is_empty();
        is_running.then_some(platform)
    }

    fn call(&self, name: &str, arguments: &[&str]) -> Option<JsValue> {
        let function: Function = Reflect::get(&self.0, &name.into()).ok()?.unchecked_into();
        Reflect::apply(&function, &self.0, &arguments.iter().copied().map(JsValue::from).collect::<Array>()).ok()
    }

    fn call_succeeds(&self, name: &str, arguments: &[&str]) -> bool {
        self.call(name, arguments).is_some_and(|result| result == "true" || result == true)
    }

    fn get_value(&self, element: &str) -> String {
        let value = self.call("LMSGetValue", &[element]);
        let text = value.and_then(|value| value.as_string().or_else(|| Some(value.as_f64()?.to_string())));
        text.unwrap_or_default().trim().into()
    }

    pub fn read_launch(&self) -> Launch {
        let is_complete =
            matches!(self.get_value("cmi.core.lesson_status").as_str(), "completed" | "passed" | "failed");
        let mode = match (self.get_value("cmi.core.lesson_mode").as_str(), self.get_value("cmi.core.credit").as_str()) {
            ("browse", _) => LaunchMode::Preview,
            ("review", _) | (_, "no-credit") if is_complete => LaunchMode::Review,
            ("review", _) | (_, "no-credit") => LaunchMode::Preview,
            _ => LaunchMode::Graded,
        };
        // Moodle gives a preview the current attempt's state, whose data and answers it must not show.
        let get_state = |element| if mode == LaunchMode::Preview { String::new() } else { self.get_value(element) };
        Launch {
            mode,
            student: self.get_value("cmi.core.student_id"),
            step: get_state("cmi.core.lesson_location").parse().ok(),
            code: get_state("cmi.suspend_data"),
            percent: get_state("cmi.core.score.raw").parse().ok(),
            is_complete,
        }
    }

    /// True if the platform accepted every value and the commit. Moodle also accepts a commit while it is offline.
    ///
    /// Moodle sends only the values that changed since the last commit, even if that one failed. So `is_resend` first
    /// commits perturbed values, after which every real value counts as changed.
    pub fn commit_report(&self, report: &Report, is_resend: bool) -> bool {
        if is_resend {
            self.commit_values(report.list_values(true));
        }
        self.commit_values(report.list_values(false))
    }

    fn commit_values(&self, values: Vec<(&str, String)>) -> bool {
        let refused_count =
            values.iter().filter(|(element, value)| !self.call_succeeds("LMSSetValue", &[element, value])).count();
        self.set_session_time();
        self.call_succeeds("LMSCommit", &[""]) && refused_count == 0
    }

    /// The time since this page started loading.
    fn set_session_time(&self) {
        let seconds = window().performance().map_or(0.0, |clock| clock.now() / 1000.0).ceil() as u32;
        let timespan = format!("{:02}:{:02}:{:02}", (seconds / 3600).min(9999), seconds / 60 % 60, seconds % 60);
        self.call("LMSSetValue", &["cmi.core.session_time", &timespan]);
    }

    /// Only this call adds the session's time to the attempt's total.
    pub fn finish_session(&self) {
        self.set_session_time();
        self.call("LMSFinish", &[""]);
    }
}
