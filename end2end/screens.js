/** Links that between them show every part of the page. */
export const SCREENS = [
  "",
  "split=threeway",
  "split=kfold&seal=1&round=2&overlay=1",
  "split=loo&n=500&b=poly:15",
  "b=poly:15&n=oops",
  "view=curves&split=kfold&more=learning",
  "view=luck&more=strategies,variance,numbers",
  "view=select&open=1&refit=1&more=candidates,curse",
  "data=patients&n=80&split=kfold",
  "data=patients&n=200&rare=10&metric=f1&intervals=1&more=roc",
  "view=luck&more=coverage&metric=r2",
  "useless=5",
  "view=leaks",
  "view=leaks&leak=groups",
  "data=walk&n=60&split=forward&round=2&b=tuned:knn",
  "data=patients&n=90&visits=3",
  "view=contest&entries=poly:3&closed=1",
  "lesson=hold-back",
  "projector=1&cover=1&split=kfold",
  "homework=1&student=Ana",
  "lesson=which-model&homework=1&student=Ana&step=4",
  "data=file",
  "data=penguins&edit=1",
  "data=penguins&x=sex&x=bill_length_mm&y=year&gaps=fill",
];

export const LANGUAGES = ["en", "es", "pl"];
