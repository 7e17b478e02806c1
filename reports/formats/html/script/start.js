// Starts the other scripts.
document.documentElement.classList.add("scripted");
addThemeSwitch();
addTips();
addSeriesSwitches();
addShaderDialog();
// The table adds its own buttons and links, to one page of rows at a time.
for (const table of all("#case-table", HTMLTableElement)) new CaseTable(table);
for (const section of all("section:not(#cases)", HTMLElement)) {
  addCopyButtons(section);
  addShaderLinks(section);
}
startView();
