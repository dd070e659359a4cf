//! For teachers: open one's own lesson, check any lesson, hand it out, and mark a class.

use lab::i18n::{Msg, format_if, join_sentences, msg};
use lab::lesson::class_list::ClassInputKind;
use lab::lesson::marking::Marks;
use lab::t;
use lab::view_model::Table;
use leptos::prelude::*;

use super::list::{ASSIGNMENTS, COURSE, lesson_names};
use super::own::{CheckReport, PickLessonButton};
use crate::browser::download;
use crate::state::{Handout, LessonContext, OWN, OwnLesson, ViewContext, Workshop, derive_signal};
use crate::ui::dialogs::{AsText, DownloadButton};
use crate::ui::status::Progress;
use crate::ui::table::LabelledDropdown;
use crate::ui::widgets::{Alert, DataTable, Failure, Prose, When};

#[component]
pub fn WorkshopPanel() -> impl IntoView {
    let (own, playing) = (expect_context::<OwnLesson>().package, expect_context::<LessonContext>().name);
    let (indices, picked) = ([ASSIGNMENTS, COURSE].map(|index| lesson_names(index).1), RwSignal::new(None));
    let options = Memo::new(move |_| {
        let mut names: Vec<String> = indices.iter().flat_map(|index| index.get()).flatten().collect();
        names.extend(Some(playing.get()).filter(|name| !name.is_empty() && name != OWN && !names.contains(name)));
        let own = own.read().is_some().then(|| (OWN.to_owned(), t!(own_lesson)));
        own.into_iter().chain(names.into_iter().map(|name| (name.clone(), name))).collect::<Vec<_>>()
    });
    let name = Memo::new(move |_| {
        let (options, wanted) = (options.read(), picked.get().unwrap_or_else(|| playing.get()));
        options
            .iter()
            .find(|(name, _)| *name == wanted)
            .or(options.first())
            .map(|(name, _)| name.clone())
            .unwrap_or_default()
    });
    // Files that have just been opened are the lesson to work on.
    Effect::watch(move || own.track(), move |_, _, _| picked.set(Some(OWN.into())), false);
    let workshop = Workshop::new(name);
    let is_sound = move || workshop.faults.done().is_some_and(|faults| faults.iter().all(|fault| fault.is_warning));
    let platform_settings = move || {
        let is_homework = workshop.files.playable().is_some_and(|lesson| lesson.homework.is_some());
        join_sentences(&[t!(scorm_settings), format_if(is_homework, || t!(scorm_attempts))])
    };
    let button = move |action: &'static str, label: Msg, kind: Handout| view! { <DownloadButton action label on_save=move || workshop.download(kind) /> };
    view! {
        <div class="workshop">
            <p>{t!(workshop_help)}</p>
            <div class="row"><PickLessonButton /></div>
            <LabelledDropdown label=t!(work_on) name="workshop" options value=name on_pick=move |name: String| picked.set(Some(name)) />
            <When is=move || workshop.files.has_failed()>
                <Failure text=t!(lessons_failed) on_retry=move || workshop.files.retry() />
            </When>
            <CheckReport files=workshop.files faults=workshop.faults />
            <div class="row">
                {button("download-lesson", msg::download_lesson, Handout::Files)}
                <When is=is_sound>
                    {button("download-page", msg::download_page, Handout::Page)}
                    {button("download-scorm", msg::download_scorm, Handout::Scorm)}
                </When>
            </div>
            <When is=is_sound>
                <Prose class="caption platform-settings" text=platform_settings />
            </When>
            <Alert text=move || format_if(workshop.has_failed_to_pack.get(), || t!(packing_failed)) />
            <When is=move || workshop.files.playable().is_some_and(|lesson| lesson.max_points() > 0)>
                <Marking workshop />
            </When>
            <Progress />
        </div>
    }
}

#[component]
fn Marking(workshop: Workshop) -> impl IntoView {
    let start = move |pasted: ClassInputKind| move |_| workshop.pasted.set(Some(pasted));
    let marks = move || workshop.marks.done().filter(|marks| marks.rows.len() > 1);
    let csv = move || marks().map(|marks| marks.to_csv()).unwrap_or_default();
    let pages = expect_context::<ViewContext>().table_pages;
    let table = derive_signal(move || {
        let Some(Marks { rows: lines, .. }) = marks().as_deref().cloned() else { return Table::default() };
        let caption = t!(students_listed, students = lines.len() - 1);
        pages
            .read()
            .create_table(caption, lines[0].clone(), lines.len() - 1, &|row| lines[row + 1].iter().cloned().collect())
    });
    let remarks = move || workshop.marks.done().map(|marks| marks.warnings.clone()).unwrap_or_default();
    let save = move || {
        let ending = if workshop.pasted.get() == Some(ClassInputKind::Roster) { "keys" } else { "marks" };
        download::save_csv(&format!("{}-{ending}.csv", workshop.file_name()), &csv());
    };
    view! {
        <h3>{t!(marking)}</h3>
        <p class="caption">{t!(marking_help)}</p>
        <textarea name="class" rows="4" wrap="off" spellcheck="false" aria-label=t!(marking_input) placeholder=t!(marking_input) bind:value=workshop.class_text></textarea>
        <div class="row">
            <button class="primary" data-action="mark" on:click=start(ClassInputKind::Codes)>{t!(mark_codes)}</button>
            <button data-action="make-keys" on:click=start(ClassInputKind::Roster)>{t!(make_keys)}</button>
        </div>
        <super::own::FaultList lines=remarks />
        <When is=move || marks().is_some()>
            <div class="row"><DownloadButton action="download-marks" label=msg::download_csv on_save=save /></div>
            <AsText name="marks" label=msg::marking text=csv />
            <DataTable table />
        </When>
    }
}
