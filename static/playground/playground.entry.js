// The playground's page: it opens the project that the address names, and wires up the views.
import { projectAt } from "./addresses.js";
import { loadApi } from "./catalog.js";
import { checkFiles } from "./project/files.js";
import { Project } from "./project/project.js";
import { otherTabs } from "./project/store.js";
import { droppedFiles, readUploads } from "./project/uploads.js";
import { commandFor } from "./shortcuts.js";
import { choose, notify, reporting } from "./views/dialogs.js";
import { part } from "./views/dom.js";
import { showExamples, showLessons, showProjects } from "./views/gallery.js";
import { setUpDropping, setUpSeparator, setUpTheme } from "./views/layout.js";
import { showLesson } from "./views/lesson.js";
import { showDownload, showShare } from "./views/sharing.js";
import { Stage } from "./views/stage.js";
import { Workspace } from "./views/workspace.js";

const SAVE_STATUS = { untouched: "", saving: "Saving…", saved: "Saved", failed: "Not saved" };

let project = new Project("", new Map());
/** The fragment of `project`, to go back to if another cannot be opened. */
let address = "";
let navigations = 0;
let hasWarned = false;

const nameInput = /** @type {HTMLInputElement} */ (part("name"));
const picker = /** @type {HTMLInputElement} */ (part("picker"));
const workspace = new Workspace(project);
const stage = new Stage(workspace, obey);

async function run() {
  const running = project;
  // Stored first, in case the game takes the tab down with it.
  await running.settle();
  if (running === project && project.files.size) await stage.run(project);
}

/** @param {string | undefined} command */
function obey(command) {
  if (command === "run") run();
  if (command === "save") project.save();
  if (command === "stop") stage.runner.stop();
  if (command === "stop" || command === "edit") workspace.editor.focus();
}

/** Whether the project can be left: it is stored, or its author does not mind. */
async function mayLeave() {
  await project.settle();
  if (project.status !== "failed") return true;
  const text = `"${project.name}" could not be saved. Stay, and use Download to keep it.`;
  return (await choose("Lose your changes?", text, ["Stay", "Leave"])) === "Leave";
}

/** @param {Project} opened */
function show(opened) {
  stage.clear();
  project = opened;
  hasWarned = false;
  opened.addEventListener("status", () => opened === project && showStatus());
  opened.addEventListener("forked", () =>
    notify(`Another tab has changed this project, so your work here goes on as "${opened.name}".`),
  );
  workspace.setProject(opened);
  showLesson(opened.lesson);
  showStatus();
}

function showStatus() {
  part("saved").textContent = SAVE_STATUS[project.status];
  part("saved").dataset.status = project.status;
  if (document.activeElement !== nameInput) nameInput.value = project.name;
  document.title = `${project.name} · bee_web playground`;
  if (project.id) setAddress(`project=${project.id}`);
  if (project.status === "failed" && !hasWarned) {
    const advice = "Use Download to keep your work.";
    notify(`This browser could not save the project (${project.failure}). ${advice}`, "problem");
  }
  if (project.status !== "saving") hasWarned = project.status === "failed";
}

/** @param {string} fragment */
function setAddress(fragment) {
  if (fragment === address && location.hash.slice(1) === address) return;
  address = fragment;
  history.replaceState(null, "", `#${fragment}`);
}

/** @param {string} fragment */
async function navigate(fragment) {
  const navigation = ++navigations;
  const isFirst = !project.files.size;
  try {
    await project.settle();
    const opened = await projectAt(fragment);
    await opened.loadSaves();
    if (!(await mayLeave()) || navigation !== navigations) return;
    setAddress(fragment);
    show(opened);
    // A reload must be a way out of a game that freezes the tab.
    if (!isFirst || !opened.id) run();
  } catch (error) {
    notify(/** @type {Error} */ (error).message, "problem");
    if (isFirst && fragment !== "new") await navigate(fragment ? "" : "new");
  } finally {
    if (navigation === navigations) setAddress(address);
  }
}

/** @param {import("./project/uploads.js").Upload[]} uploads */
async function upload(uploads) {
  const { files, name } = await readUploads(uploads);
  if (name === undefined) return workspace.add(files);
  checkFiles(files);
  if (!(await mayLeave())) return;
  history.pushState(null, "", location.href);
  show(new Project(name, files));
  project.save();
  run();
}

setUpTheme();
setUpSeparator("stage-width");
setUpSeparator("panel-height");
setUpDropping(reporting(async (transfer) => upload(await droppedFiles(transfer))));
picker.onchange = reporting(() => {
  const chosen = [...(picker.files ?? [])];
  picker.value = "";
  return upload(chosen.map((file) => [file.name, file]));
});
nameInput.oninput = () => project.rename(nameInput.value);
nameInput.onblur = showStatus;
nameInput.onkeydown = ({ key }) => key !== "Enter" || nameInput.blur();
part("add-files").onclick = () => picker.click();
part("run").onclick = part("big-run").onclick = run;
part("show-lessons").onclick = showLessons;
part("show-examples").onclick = showExamples;
part("show-projects").onclick = () => showProjects(project);
part("share").onclick = reporting(() => showShare(project));
part("download").onclick = () => showDownload(project, stage.runner);
part("help").onclick = () => /** @type {HTMLDialogElement} */ (part("keys")).showModal();
addEventListener("keydown", (event) => obey(commandFor(event)), { capture: true });
addEventListener("hashchange", ({ newURL }) => navigate(new URL(newURL).hash.slice(1)));
otherTabs.onmessage = ({ data: { key, saves } }) => {
  if (key !== project.savesKey) return;
  project.saves = saves;
  stage.runner.refreshSaves();
};
addEventListener("beforeunload", (event) => {
  if (project.status === "saving" || project.status === "failed") event.preventDefault();
});

document.body.classList.add("started");
navigate(location.hash.slice(1));
reporting(async () => {
  workspace.api = await loadApi();
})();
