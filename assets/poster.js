// The poster shows the default screen in English. This hides it, before it is painted, where another will open.
(() => {
  let language = navigator.languages.find((tag) => /^(en|es|pl)\b/.test(tag)) ?? "en";
  try {
    language = localStorage.getItem("holdout.language") || language;
  } catch {
    // Blocked storage holds no choice.
  }
  document.documentElement.classList.toggle("without-poster", location.hash.length > 1 || !language.startsWith("en"));
})();
